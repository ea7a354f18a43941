// Marrow for C99 and for bindings: a thin layer over the C++ API, whose headers give each call's full contract.
//
// - Text is UTF-8 and null-terminated. Times are seconds, angles degrees, colours straight RGBA from 0 to 1.
// - Start an options struct from its `marrow_default_` function; a null pointer means those defaults. Start an
//   override or a change from zeros.
// - Within a major version, no struct changes its size and no member moves. New members take the place of `reserved`,
//   and mean nothing new while they are zero, so leave it as it is. A struct without `reserved` never changes.
// - Any other null pointer gives MARROW_NULL_ARGUMENT, or 0, null or an empty id where there is no status.
//   Destroying null does nothing.
// - A call that fails changes nothing, and leaves its outputs alone.
// - Lists are read by index, from 0 until MARROW_ABSENT, or copied into an array whose `capacity` you give.
// - One thread at a time may use a world and its characters. Any number may use a rig.
#ifndef MARROW_MARROW_H
#define MARROW_MARROW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// The version. A program or a binding works with any library of the same major version and no lower a minor one.

#define MARROW_VERSION_MAJOR 1
#define MARROW_VERSION_MINOR 1
#define MARROW_VERSION_PATCH 0

/// That of the library itself, which may not be this header's: major * 1,000,000 + minor * 1,000 + patch.
uint32_t marrow_version(void);

// Results.

typedef int32_t marrow_status;
enum {
  MARROW_BAD_FILE = -2,  ///< The `marrow_error` says why.
  MARROW_NULL_ARGUMENT = -1,
  MARROW_OK = 0,
  MARROW_STALE_HANDLE,  ///< The character was despawned, or never existed.
  MARROW_UNKNOWN_NAME,
  MARROW_WRONG_RIG,     ///< An id is empty, or belongs to another rig.
  MARROW_BAD_ARGUMENT,  ///< A number is NaN, infinite or out of range.
  MARROW_ABSENT,        ///< There is nothing to read.
  MARROW_CYCLE,         ///< A character would be attached to itself.
  MARROW_OUTDATED,      ///< The world has changed since the draw list was prepared.
  MARROW_TOO_SMALL,     ///< A buffer is shorter than the draw list needs.
  MARROW_OVERFLOW,      ///< Everything was written, but a value did not fit in 16 bits and was clamped.
  MARROW_NO_EFFECT      ///< The part has no such value, so the command was refused.
};

/// A short English phrase of static lifetime.
const char* marrow_describe(marrow_status status);

typedef struct marrow_error marrow_error;

/// The file, the place in it and the cause. It lasts as long as the error, and may hold control characters.
const char* marrow_error_message(const marrow_error* error);
void marrow_error_destroy(marrow_error* error);

// Values.

// clang-format off
typedef struct marrow_vec2 { float x, y; } marrow_vec2;
typedef struct marrow_ivec2 { int32_t x, y; } marrow_ivec2;
typedef struct marrow_color { float r, g, b, a; } marrow_color;
typedef struct marrow_box { marrow_vec2 min, max; } marrow_box;
typedef struct marrow_transform { marrow_vec2 x_axis, y_axis, origin; } marrow_transform;

/// Ids are valid for one rig. One whose `rig` is 0 is empty. `index` is the position in the rig's list.
typedef struct marrow_bone_id { uint32_t rig, index; } marrow_bone_id;
typedef struct marrow_slot_id { uint32_t rig, index; } marrow_slot_id;
typedef struct marrow_skin_id { uint32_t rig, index; } marrow_skin_id;
typedef struct marrow_clip_id { uint32_t rig, index; } marrow_clip_id;
typedef struct marrow_event_id { uint32_t rig, index; } marrow_event_id;
typedef struct marrow_constraint_id { uint32_t rig, index; } marrow_constraint_id;
typedef struct marrow_attachment_id { uint32_t rig, index; } marrow_attachment_id;
// clang-format on

/// Whatever your renderer calls a texture.
typedef uint64_t marrow_texture;

typedef int32_t marrow_blend;
enum { MARROW_BLEND_NORMAL, MARROW_BLEND_ADDITIVE, MARROW_BLEND_MULTIPLY, MARROW_BLEND_SCREEN };

// Atlases. See atlas.hpp.

/// If `bytes` is null, the file is read from `path`. Otherwise `path` only names it in messages, and may be null.
typedef struct marrow_file {
  const char* path;
  const void* bytes;
  size_t size;
} marrow_file;

typedef struct marrow_atlas marrow_atlas;

typedef int32_t marrow_filter;
enum {
  MARROW_FILTER_NEAREST,
  MARROW_FILTER_LINEAR,
  MARROW_FILTER_NEAREST_MIPMAP_NEAREST,
  MARROW_FILTER_LINEAR_MIPMAP_NEAREST,
  MARROW_FILTER_NEAREST_MIPMAP_LINEAR,
  MARROW_FILTER_LINEAR_MIPMAP_LINEAR
};

typedef struct marrow_page {
  const char* name;  ///< Relative to the atlas's folder. It is text from the file, and may hold `..`.
  marrow_texture texture;
  marrow_ivec2 size;  ///< Old atlases leave it (0, 0).
  marrow_filter minify, magnify;
  bool repeat_x, repeat_y, premultiplied;
  uint64_t reserved[4];
} marrow_page;

typedef struct marrow_page_options {
  bool has_premultiplied, premultiplied;  ///< Whether the pixels are already premultiplied, whatever else says.
  uint64_t reserved[4];
} marrow_page_options;

/// See `PageReport`.
typedef struct marrow_page_report {
  bool was_premultiplied, alpha_differs, size_differs;
  uint64_t reserved[4];
} marrow_page_report;

/// A picture on a page, in pixels. See `Packing`.
typedef struct marrow_image {
  marrow_texture texture;
  bool premultiplied;
  marrow_ivec2 page_size, position, size, original_size, stripped;
  int32_t rotation;
} marrow_image;

/// Pixels from each edge of a picture.
typedef struct marrow_borders {
  int32_t left, right, top, bottom;
} marrow_borders;

/// See `Region`.
typedef struct marrow_region {
  const char* name;
  uint32_t page;
  marrow_image image;
  bool has_index, has_split, has_pad;
  int32_t index;
  marrow_borders split, pad;
  uint64_t reserved[4];
} marrow_region;

/// See `CustomValue`.
typedef struct marrow_custom_value {
  const char *name, *text;
  const int32_t* integers;
  size_t integer_count;
  uint64_t reserved[2];
} marrow_custom_value;

/// On MARROW_BAD_FILE, and if `error` is not null, `*error` is set to an error that you must destroy.
marrow_status marrow_load_atlas(marrow_file file, marrow_atlas** atlas, marrow_error** error);
void marrow_atlas_destroy(marrow_atlas* atlas);

/// The name lasts as long as the atlas.
marrow_status marrow_atlas_page(const marrow_atlas* atlas, size_t index, marrow_page* page);
marrow_page_options marrow_default_page_options(void);
/// Call it on each page's decoded image before uploading that. It premultiplies the pixels if they need it, and
/// updates the page. `rgba` holds `size.x * size.y` pixels of four bytes. `report` may be null.
marrow_status marrow_atlas_prepare_page(marrow_atlas* atlas, size_t page, uint8_t* rgba, marrow_ivec2 size,
                                        const marrow_page_options* options, marrow_page_report* report);
/// Call it before loading a rig, with the size of the page's image. A size that the atlas gives is kept.
marrow_status marrow_atlas_set_texture(marrow_atlas* atlas, size_t page, marrow_texture texture, marrow_ivec2 size);
marrow_status marrow_atlas_image(const marrow_atlas* atlas, const char* region, marrow_image* image);
/// What these two point to lasts as long as the atlas. `region` is a position in the list of regions.
marrow_status marrow_atlas_region(const marrow_atlas* atlas, size_t index, marrow_region* region);
marrow_status marrow_atlas_region_value(const marrow_atlas* atlas, size_t region, size_t index,
                                        marrow_custom_value* value);
/// The whole of a plain texture.
marrow_image marrow_texture_image(marrow_texture texture, bool premultiplied);

// Rigs. See load.hpp and rig.hpp. Their texts last as long as they do.

typedef struct marrow_rig marrow_rig;

typedef struct marrow_load_options {
  float scale;
  bool has_premultiplied, premultiplied;  ///< Overrides what the atlas says of pages that were not prepared.
  bool allow_missing_regions;
  bool short_keys;
  uint64_t reserved[8];
} marrow_load_options;

typedef struct marrow_bone_info {
  const char* name;
  marrow_bone_id id, parent;
  float length;
  uint64_t reserved[4];
} marrow_bone_info;

typedef struct marrow_slot_info {
  const char* name;
  marrow_slot_id id;
  marrow_bone_id bone;
  marrow_blend blend;
  uint64_t reserved[4];
} marrow_slot_info;

typedef struct marrow_skin_info {
  const char* name;
  marrow_skin_id id;
  uint64_t reserved[4];
} marrow_skin_info;

typedef struct marrow_clip_info {
  const char* name;
  marrow_clip_id id;
  float duration;
  uint64_t reserved[4];
} marrow_clip_info;

/// An event with its default values. See `EventInfo`.
typedef struct marrow_event_info {
  const char* name;
  marrow_event_id id;
  const char *audio, *text;
  int32_t integer;
  float number, volume, balance;
  uint64_t reserved[2];
} marrow_event_info;

/// See `EventKeyInfo`.
typedef struct marrow_event_key_info {
  const char* name;
  marrow_event_id id;
  float time;
  int32_t integer;
  const char* text;
  float number, volume, balance;
  uint64_t reserved[2];
} marrow_event_key_info;

/// See `ExportInfo`. A text that the file lacks is empty, not null.
typedef struct marrow_export_info {
  const char *version, *hash, *images, *audio;
  bool has_bounds;
  marrow_box bounds;
  float fps;
  uint64_t reserved[4];
} marrow_export_info;

typedef int32_t marrow_constraint_kind;
enum {
  MARROW_CONSTRAINT_IK,
  MARROW_CONSTRAINT_TRANSFORM,
  MARROW_CONSTRAINT_PATH,
  MARROW_CONSTRAINT_PHYSICS,
  MARROW_CONSTRAINT_SLIDER
};

typedef struct marrow_constraint_info {
  const char* name;
  marrow_constraint_id id;
  marrow_constraint_kind kind;
  uint64_t reserved[4];
} marrow_constraint_info;

typedef int32_t marrow_attachment_kind;
enum {
  MARROW_ATTACHMENT_REGION,
  MARROW_ATTACHMENT_MESH,
  MARROW_ATTACHMENT_HIT_BOX,
  MARROW_ATTACHMENT_PATH,
  MARROW_ATTACHMENT_POINT,
  MARROW_ATTACHMENT_CLIPPING
};

typedef struct marrow_attachment_info {
  const char* name;    ///< What keys and overrides call it.
  const char* region;  ///< Its region in the atlas, or "".
  marrow_attachment_id id;
  marrow_slot_id slot;
  marrow_skin_id skin;
  uint32_t vertices, triangles;
  marrow_attachment_kind kind;
  uint64_t reserved[4];
} marrow_attachment_info;

marrow_load_options marrow_default_load_options(void);

/// With a null atlas the rig draws nothing. The atlas may be destroyed afterwards. `error` is as for an atlas.
marrow_status marrow_load_rig(marrow_file skeleton, const marrow_atlas* atlas, const marrow_load_options* options,
                              marrow_rig** rig, marrow_error** error);
/// Worlds that use the rig keep it alive.
void marrow_rig_destroy(marrow_rig* rig);

marrow_status marrow_rig_warning(const marrow_rig* rig, size_t index, const char** warning);
marrow_status marrow_rig_bone(const marrow_rig* rig, size_t index, marrow_bone_info* bone);
marrow_status marrow_rig_slot(const marrow_rig* rig, size_t index, marrow_slot_info* slot);
marrow_status marrow_rig_skin(const marrow_rig* rig, size_t index, marrow_skin_info* skin);
marrow_status marrow_rig_clip(const marrow_rig* rig, size_t index, marrow_clip_info* clip);
marrow_status marrow_rig_event(const marrow_rig* rig, size_t index, marrow_event_info* event);
/// A clip's event keys, in time order.
marrow_status marrow_rig_clip_event(const marrow_rig* rig, marrow_clip_id clip, size_t index,
                                    marrow_event_key_info* key);
marrow_status marrow_rig_export_info(const marrow_rig* rig, marrow_export_info* info);
marrow_status marrow_rig_constraint(const marrow_rig* rig, size_t index, marrow_constraint_info* constraint);
marrow_status marrow_rig_attachment(const marrow_rig* rig, size_t index, marrow_attachment_info* attachment);

/// Each gives an empty id for an unknown name.
marrow_bone_id marrow_rig_find_bone(const marrow_rig* rig, const char* name);
marrow_slot_id marrow_rig_find_slot(const marrow_rig* rig, const char* name);
marrow_skin_id marrow_rig_find_skin(const marrow_rig* rig, const char* name);
marrow_clip_id marrow_rig_find_clip(const marrow_rig* rig, const char* name);
marrow_event_id marrow_rig_find_event(const marrow_rig* rig, const char* name);
marrow_constraint_id marrow_rig_find_constraint(const marrow_rig* rig, const char* name);

/// Counts the bone and all that descend from it, and writes as many as fit. `bones` may be null.
size_t marrow_rig_subtree(const marrow_rig* rig, marrow_bone_id bone, marrow_bone_id* bones, size_t capacity);

// Worlds. See world.hpp and threads.hpp.

typedef struct marrow_world marrow_world;

/// A handle: copy it freely. It is stale once the character or its world is gone. Zeros name no character.
typedef struct marrow_character {
  void* world;  ///< Tells worlds apart. It is not an address.
  uint32_t index, generation;
} marrow_character;

typedef void (*marrow_task)(void* task_context, uint32_t index);

typedef struct marrow_world_options {
  bool y_down;
  uint32_t threads;  ///< Counting the caller's. Unless `run` is set, the world starts the others.
  /// Your job system. It calls `task` for each index below `count`, on any threads, and returns when all are done.
  void (*run)(void* context, uint32_t count, marrow_task task, void* task_context);
  void* context;
  uint64_t reserved[8];
} marrow_world_options;

typedef struct marrow_placement {
  marrow_vec2 position, scale;
  float rotation;
} marrow_placement;

typedef struct marrow_style {
  marrow_color tint;
  uint32_t layer;
  int32_t order;
  uint32_t material;
  bool visible;
  marrow_color flash;  ///< A flat colour to blend toward, and in `a` how far. It needs two colours in the vertex.
  float depth;         ///< The z of its vertices, if they have one.
  uint64_t reserved[2];
} marrow_style;

typedef struct marrow_spawn_options {
  marrow_placement placement;
  marrow_style style;
  uint64_t user;
  uint64_t reserved[4];
} marrow_spawn_options;

typedef int32_t marrow_event_kind;
enum {
  MARROW_EVENT_START,
  MARROW_EVENT_INTERRUPT,
  MARROW_EVENT_END,
  MARROW_EVENT_COMPLETE,
  MARROW_EVENT_KEYED,
  MARROW_EVENT_DISCARD  ///< A tagged clip will never start.
};

/// Your own number for one call that plays or queues a clip. 0 is no tag.
typedef uint64_t marrow_tag;

typedef struct marrow_event {
  marrow_character character;
  uint64_t user;
  marrow_event_kind kind;
  uint32_t track;
  marrow_clip_id clip;
  marrow_event_id id;               ///< From here to `time`, members are for keyed events.
  const char *name, *audio, *text;  ///< Never null. They belong to the rig.
  int32_t integer;
  float number, volume, balance, time;
  marrow_tag tag;  ///< Of the clip that raised it.
  uint64_t reserved[2];
} marrow_event;

marrow_world_options marrow_default_world_options(void);
marrow_spawn_options marrow_default_spawn_options(void);

marrow_world* marrow_world_create(const marrow_world_options* options);
void marrow_world_destroy(marrow_world* world);

/// The number of characters.
size_t marrow_world_size(const marrow_world* world);
/// Counts the characters, and writes as many as fit, in the order spawned. `characters` may be null.
size_t marrow_world_characters(marrow_world* world, marrow_character* characters, size_t capacity);
marrow_status marrow_world_spawn(marrow_world* world, const marrow_rig* rig, const marrow_spawn_options* options,
                                 marrow_character* character);
/// Despawns the rig's characters, and lets go of the rig after the next update.
marrow_status marrow_world_release(marrow_world* world, const marrow_rig* rig);

/// The length of crossfades between a rig's clips, and the exception for one pair.
marrow_status marrow_world_set_fade(marrow_world* world, const marrow_rig* rig, double seconds);
marrow_status marrow_world_set_pair_fade(marrow_world* world, const marrow_rig* rig, marrow_clip_id from,
                                         marrow_clip_id to, double seconds);

/// Lets a draw's `area` cull the rig's characters. It calls `measure_bounds`, which takes far longer than loading.
marrow_status marrow_world_measure_bounds(marrow_world* world, const marrow_rig* rig);

marrow_status marrow_world_update(marrow_world* world, double seconds);
/// The events of the latest update. Any command is safe while reading them.
marrow_status marrow_world_event(const marrow_world* world, size_t index, marrow_event* event);

// Characters. See character.hpp.

bool marrow_character_exists(marrow_character character);
/// Whether it exists and is one of that rig's.
bool marrow_character_has_rig(marrow_character character, const marrow_rig* rig);
marrow_status marrow_character_despawn(marrow_character character);
marrow_status marrow_character_user(marrow_character character, uint64_t* user);
marrow_status marrow_character_set_user(marrow_character character, uint64_t user);

/// Physics feels a move, unless it is a teleport.
marrow_status marrow_character_set_position(marrow_character character, marrow_vec2 position, bool teleport);
marrow_status marrow_character_set_placement(marrow_character character, const marrow_placement* placement,
                                             bool teleport);
marrow_status marrow_character_placement(marrow_character character, marrow_placement* placement);
marrow_status marrow_character_set_style(marrow_character character, const marrow_style* style);
marrow_status marrow_character_style(marrow_character character, marrow_style* style);
/// Later ones win. `skins` may be null if `count` is 0.
marrow_status marrow_character_set_skins(marrow_character character, const marrow_skin_id* skins, size_t count);

typedef struct marrow_attach_options {
  bool has_draw_at;
  marrow_slot_id draw_at;  ///< A slot of the parent. The character is drawn just in front of it.
  uint64_t reserved[4];
} marrow_attach_options;

marrow_attach_options marrow_default_attach_options(void);
marrow_status marrow_character_attach(marrow_character character, marrow_character parent, marrow_bone_id bone);
marrow_status marrow_character_attach_with(marrow_character character, marrow_character parent, marrow_bone_id bone,
                                           const marrow_attach_options* options);
marrow_status marrow_character_detach(marrow_character character);

marrow_status marrow_character_set_root_motion(marrow_character character, marrow_bone_id bone, bool x, bool y);
marrow_status marrow_character_root_motion(marrow_character character, marrow_vec2* motion);
marrow_status marrow_character_reset_physics(marrow_character character);
marrow_status marrow_character_set_forces(marrow_character character, marrow_vec2 wind, marrow_vec2 gravity);
/// Scales the time that its physics sees, as `marrow_character_set_speed` does for its clips.
marrow_status marrow_character_set_physics_speed(marrow_character character, double speed);
marrow_status marrow_character_physics_speed(marrow_character character, double* speed);

#define MARROW_MAX_POSE_INTERVAL 1000

/// Poses it in only one of every `updates`, as for a distant character. Its clocks and events stay exact.
marrow_status marrow_character_set_pose_interval(marrow_character character, uint32_t updates);
marrow_status marrow_character_pose_interval(marrow_character character, uint32_t* updates);

// Tracks. See tracks.hpp. An optional member counts only if its `has_` flag is set.

#define MARROW_ALL_TRACKS UINT32_MAX

typedef int32_t marrow_ease;
enum { MARROW_EASE_LINEAR, MARROW_EASE_IN, MARROW_EASE_OUT, MARROW_EASE_IN_OUT };

typedef struct marrow_play_options {
  uint32_t track;
  marrow_ease ease;
  bool loop, restart, fade_in, additive, reverse, plain_rotation;
  bool has_fade, has_to, has_stop_at;
  double fade, weight, speed, time, delay, from, to, stop_at;
  const marrow_bone_id* mask;  ///< It is copied, and may be null if `mask_count` is 0.
  size_t mask_count;
  double event_threshold, attachment_threshold, draw_order_threshold, attachment_min_weight;
  marrow_tag tag;
  uint64_t reserved[7];
} marrow_play_options;

typedef struct marrow_fade_out_options {
  uint32_t track;
  marrow_ease ease;
  bool queued;
  double delay;
  uint64_t reserved[4];
} marrow_fade_out_options;

typedef struct marrow_track_state {
  marrow_clip_id clip;
  double time, duration, progress, weight, speed, fade_progress;
  uint32_t queued;
  bool loop, finished;
  marrow_tag tag;
  uint32_t track;
  bool started;  ///< False while it is queued.
  double delay, fade;
  uint64_t reserved[4];
} marrow_track_state;

typedef struct marrow_track_change {
  bool has_time, has_progress, has_weight, has_speed, has_loop;
  bool loop, fire_skipped_events;
  double time, progress, weight, speed;
  bool has_fade, has_delay;
  double fade, delay;
  uint64_t reserved[1];
} marrow_track_change;

marrow_play_options marrow_default_play_options(void);
marrow_fade_out_options marrow_default_fade_out_options(void);

marrow_status marrow_character_play(marrow_character character, marrow_clip_id clip,
                                    const marrow_play_options* options);
marrow_status marrow_character_queue(marrow_character character, marrow_clip_id clip,
                                     const marrow_play_options* options);
marrow_status marrow_character_fade_out(marrow_character character, double seconds,
                                        const marrow_fade_out_options* options);
marrow_status marrow_character_clear_tracks(marrow_character character, uint32_t track);
marrow_status marrow_character_track(marrow_character character, uint32_t track, marrow_track_state* state);
marrow_status marrow_character_set_track(marrow_character character, uint32_t track, const marrow_track_change* change);
/// A clip that waits on a track, counted from 0 for the next.
marrow_status marrow_character_queued(marrow_character character, uint32_t track, uint32_t position,
                                      marrow_track_state* state);
/// The clip with that tag, be it playing, fading out or queued.
marrow_status marrow_character_tagged(marrow_character character, marrow_tag tag, marrow_track_state* state);
marrow_status marrow_character_set_tagged(marrow_character character, marrow_tag tag,
                                          const marrow_track_change* change);
/// Removes every queued clip with that tag. MARROW_ABSENT if none is queued.
marrow_status marrow_character_cancel(marrow_character character, marrow_tag tag);
marrow_status marrow_character_speed(marrow_character character, double* speed);
marrow_status marrow_character_set_speed(marrow_character character, double speed);

// Overrides. See overrides.hpp. Each replaces the previous override of the same part and priority. One that sets
// nothing removes that, and null stands for zeros.

typedef struct marrow_bone_override {
  bool has_position, has_rotation, has_scale, has_shear, has_world_position, has_aim_at;
  float rotation;
  marrow_vec2 position, scale, shear, world_position, aim_at;
  bool additive, has_weight;
  float weight;
  int32_t priority;
  uint64_t reserved[3];
} marrow_bone_override;

/// Where a rectangular image lies in the space of its slot's bone. A pivot of (0.5, 0.5) is the image's centre.
typedef struct marrow_quad {
  marrow_vec2 size, pivot;
  float rotation;
  marrow_vec2 position;
} marrow_quad;

typedef struct marrow_slot_override {
  bool has_color, has_dark;
  marrow_color color, dark;   ///< The dark colour's alpha is ignored.
  const char* attachment;     ///< Null leaves it to the clips. "" shows nothing.
  const marrow_image* image;  ///< Null keeps the attachment's own. It is copied.
  bool has_tint, has_material, has_quad, hidden;
  marrow_color tint;  ///< Multiplies the colour.
  uint32_t material;
  marrow_attachment_id attachment_id;  ///< Unless it is empty, the slot shows this, whichever skins are worn.
  marrow_quad quad;                    ///< With `image`: shown in place of any attachment.
  const char* image_for;               ///< With `image`: unless it is null, only attachments of this name get it.
  int32_t priority;
  uint64_t reserved[4];
} marrow_slot_override;

typedef struct marrow_constraint_override {
  bool has_mix;
  float mix;
  bool has_weight;
  bool has_bend_positive, has_softness, has_stretch, has_compress;
  bool has_position, has_spacing, has_time;
  bool has_inertia, has_strength, has_damping, has_mass, has_wind, has_gravity;
  float weight;  ///< Multiplies the mixes.
  bool bend_positive, stretch, compress;
  float softness;
  float position, spacing, time;
  float inertia, strength, damping, mass, wind, gravity;
  int32_t priority;
  uint64_t reserved[4];
} marrow_constraint_override;

marrow_status marrow_character_override_bone(marrow_character character, marrow_bone_id bone,
                                             const marrow_bone_override* values);
marrow_status marrow_character_override_slot(marrow_character character, marrow_slot_id slot,
                                             const marrow_slot_override* values);
marrow_status marrow_character_override_constraint(marrow_character character, marrow_constraint_id constraint,
                                                   const marrow_constraint_override* values);
marrow_status marrow_character_clear_overrides(marrow_character character);

/// The overrides in force, sorted by part and then by priority. Each can be edited and given back.
marrow_status marrow_character_bone_override(marrow_character character, size_t index, marrow_bone_id* bone,
                                             marrow_bone_override* values);
/// If the override has an image, that is copied to `image`, and `values->image` points there.
/// The texts belong to the rig or a skin.
marrow_status marrow_character_slot_override(marrow_character character, size_t index, marrow_slot_id* slot,
                                             marrow_slot_override* values, marrow_image* image);
marrow_status marrow_character_constraint_override(marrow_character character, size_t index,
                                                   marrow_constraint_id* constraint,
                                                   marrow_constraint_override* values);

// Equipment. See skin.hpp and load.hpp. A call that takes `error` and gives MARROW_BAD_ARGUMENT sets `*error`, unless
// that is null, to an error that you must destroy.

typedef struct marrow_skin marrow_skin;

/// One of a rig's skins, given by `id` with the rest zero, or else what `marrow_skin_ref_of` returns. It owns nothing.
typedef struct marrow_skin_ref {
  marrow_skin_id id;
  const void* made;  ///< Tells `marrow_skin`s apart. Null for a rig's skin.
  const char* name;  ///< Only for reading.
} marrow_skin_ref;

/// Start from zeros. Null texts and empty ids have the meaning of the empty ones in `SkinEntry`.
typedef struct marrow_skin_entry {
  marrow_slot_id slot;
  const char* name;
  marrow_skin_ref skin;
  const char* attachment;
  marrow_attachment_id attachment_id;
  const marrow_image* image;
  bool has_quad, has_tint;
  marrow_quad quad;
  marrow_color tint;
  uint64_t reserved[4];
} marrow_skin_entry;

/// Whole `skins` with `entries` over them. An array whose count is 0 may be null.
marrow_status marrow_make_skin(const marrow_rig* rig, const char* name, const marrow_skin_ref* skins, size_t skin_count,
                               const marrow_skin_entry* entries, size_t entry_count, marrow_skin** skin,
                               marrow_error** error);
/// Writes one skin for each of `other`'s, and their number. Destroy each. MARROW_TOO_SMALL if they do not fit.
marrow_status marrow_adopt_skins(const marrow_rig* rig, const marrow_rig* other, marrow_skin** skins, size_t capacity,
                                 size_t* count, marrow_error** error);
/// Characters that wear the skin keep it alive.
void marrow_skin_destroy(marrow_skin* skin);
/// The result is valid until the skin is destroyed and no character wears it.
marrow_skin_ref marrow_skin_ref_of(const marrow_skin* skin);

/// `marrow_character_set_skins` for skins of both kinds.
marrow_status marrow_character_wear(marrow_character character, const marrow_skin_ref* skins, size_t count);
marrow_status marrow_character_worn_skin(marrow_character character, size_t index, marrow_skin_ref* skin);

/// Of `options`, only `premultiplied` and `allow_missing_regions` count. The two rigs can be destroyed in any order.
marrow_status marrow_rig_with_atlas(const marrow_rig* rig, const marrow_atlas* atlas,
                                    const marrow_load_options* options, marrow_rig** result, marrow_error** error);

// The animated values. See overrides.hpp.

typedef struct marrow_local_transform {
  marrow_vec2 position;
  float rotation;
  marrow_vec2 scale, shear;
} marrow_local_transform;

typedef struct marrow_slot_values {
  marrow_color color, dark;         ///< The dark colour's alpha is 1.
  marrow_attachment_id attachment;  ///< Empty for nothing, and for what is not in the rig's list.
  const char* name;                 ///< The attachment's. "" for nothing and for a quad.
  bool hidden;
  uint64_t reserved[4];
} marrow_slot_values;

/// See `ConstraintValues`.
typedef struct marrow_constraint_values {
  marrow_constraint_kind kind;
  bool active;
  float mixes[6];
  bool bend_positive, stretch, compress;
  float softness;
  float position, spacing, time;
  float inertia, strength, damping, mass, wind, gravity;
  uint64_t reserved[4];
} marrow_constraint_values;

/// A bone in its parent's space as its clips leave it, before overrides and constraints.
marrow_status marrow_character_local(marrow_character character, marrow_bone_id bone, marrow_local_transform* local);
/// A slot or a constraint as its clips and overrides leave it.
marrow_status marrow_character_slot(marrow_character character, marrow_slot_id slot, marrow_slot_values* values);
marrow_status marrow_character_constraint(marrow_character character, marrow_constraint_id constraint,
                                          marrow_constraint_values* values);
/// Counts the slots, and writes as many as fit, back to front. `slots` may be null.
marrow_status marrow_character_draw_order(marrow_character character, marrow_slot_id* slots, size_t capacity,
                                          size_t* count);

// The pose, in world space.

/// The arrays last until the next call on the same world or its characters.
typedef struct marrow_shape {
  marrow_attachment_kind kind;
  const marrow_vec2* points;
  size_t point_count;
  const uint16_t* indices;  ///< Three for each triangle.
  size_t index_count;
  float rotation;
  bool closed;
  marrow_attachment_id attachment;  ///< Empty for what is not in the rig's list.
  uint64_t reserved[4];
} marrow_shape;

/// Shows the commands given since the last update. No time passes.
marrow_status marrow_character_pose(marrow_character character);
marrow_status marrow_character_bone(marrow_character character, marrow_bone_id bone, marrow_transform* transform);
/// A null `attachment` means the one that the slot shows.
marrow_status marrow_character_shape(marrow_character character, marrow_slot_id slot, const char* attachment,
                                     marrow_shape* shape);
marrow_status marrow_character_image_bounds(marrow_character character, marrow_box* bounds);
marrow_status marrow_character_hit_bounds(marrow_character character, marrow_box* bounds);
/// The slot of the first hit box that holds the point, or whose outline the segment meets. A miss is MARROW_ABSENT.
marrow_status marrow_character_hit_point(marrow_character character, marrow_vec2 point, marrow_slot_id* slot);
marrow_status marrow_character_hit_segment(marrow_character character, marrow_vec2 from, marrow_vec2 to,
                                           marrow_slot_id* slot);

marrow_vec2 marrow_to_world(marrow_transform bone, marrow_vec2 local);
marrow_vec2 marrow_to_local(marrow_transform bone, marrow_vec2 world);

// Drawing. See draw.hpp and view.hpp.

#define MARROW_MAX_BATCH_TEXTURES 16
#define MARROW_GPU_TEXTURE_WIDTH 2048
#define MARROW_GPU_TEXEL_BYTES 16

typedef struct marrow_draw_list marrow_draw_list;

/// The default vertex.
typedef struct marrow_vertex {
  marrow_vec2 position, uv;
  uint8_t color[4];
} marrow_vertex;

typedef struct marrow_vertex_format {
  uint32_t colors;  ///< 0, 1 or 2.
  bool short_position, short_uv, texture_index;
  bool z;  ///< One float: the style's `depth`, plus `z_step` for each slot of the character that is drawn before.
} marrow_vertex_format;

typedef struct marrow_vertex_layout {
  marrow_vertex_format format;
  uint32_t stride, position, uv, color, dark, texture_index, z;  ///< In bytes.
  uint64_t reserved[2];
} marrow_vertex_layout;

typedef struct marrow_draw_options {
  uint32_t layers;  ///< Bit n picks layer n.
  marrow_vertex_layout layout;
  bool long_indices;  ///< 32 bits instead of 16.
  bool merge_additive;
  uint32_t textures_per_batch;
  marrow_vec2 origin;  ///< With `unit`, for short positions.
  float unit;
  float z_step;
  bool absolute_indices;  ///< They count from the start of the buffer. With 16 bits, that limits it to 65,535 vertices.
  bool has_area;
  marrow_box area;           ///< Leaves out what lies outside, for rigs that had `marrow_world_measure_bounds`.
  uint32_t y_sorted_layers;  ///< Bit n draws layer n from the top of the screen down.
  bool gpu_skinning;  ///< The vertices' place is taken by texels for `marrow_gpu_skinning_glsl`. See docs/renderers.md.
  uint64_t reserved[8];
} marrow_draw_options;

/// One draw call. Its indices count from its first vertex, unless they are absolute.
typedef struct marrow_batch {
  uint32_t first_vertex, vertex_count, first_index, index_count, material;
  marrow_blend blend;
  bool premultiplied;
  uint32_t texture_count;
  marrow_texture textures[MARROW_MAX_BATCH_TEXTURES];
  uint64_t reserved[2];
} marrow_batch;

typedef struct marrow_draw_data {
  size_t batch_count, vertex_count, index_count, vertex_bytes, index_bytes;
  const void *vertices, *indices;  ///< Only after `marrow_world_draw`. They last until the list is filled again.
  bool lost_tint;
  /// See `GpuGeometry`. The bytes last until the list is filled again.
  uint32_t geometry_generation;
  const void* geometry;
  size_t geometry_bytes;
  uint64_t reserved[8];
} marrow_draw_data;

marrow_draw_options marrow_default_draw_options(void);
marrow_vertex_layout marrow_packed_layout(marrow_vertex_format format);
/// The GLSL function `marrow_vertex`, of static lifetime.
const char* marrow_gpu_skinning_glsl(void);

marrow_draw_list* marrow_draw_list_create(void);
void marrow_draw_list_destroy(marrow_draw_list* list);
marrow_status marrow_draw_list_data(const marrow_draw_list* list, marrow_draw_data* data);
marrow_status marrow_draw_list_batch(const marrow_draw_list* list, size_t index, marrow_batch* batch);

/// Fills the list's batches and its own buffers.
marrow_status marrow_world_draw(marrow_world* world, marrow_draw_list* list, const marrow_draw_options* options);
/// Or in two steps: work out the batches and sizes, then fill your buffers. A buffer of size 0 may be null.
marrow_status marrow_world_prepare(marrow_world* world, marrow_draw_list* list, const marrow_draw_options* options);
marrow_status marrow_world_write(marrow_world* world, marrow_draw_list* list, void* vertices, size_t vertex_bytes,
                                 void* indices, size_t index_bytes);

// Saved state. See docs/saving.md.

/// Your names for the rigs, textures and skins that saved state refers to. Where it is an argument, null means none.
typedef struct marrow_save_names marrow_save_names;

marrow_save_names* marrow_save_names_create(void);
void marrow_save_names_destroy(marrow_save_names* names);
/// Each copies the name. A rig is kept alive.
marrow_status marrow_save_names_add_rig(marrow_save_names* names, const char* name, const marrow_rig* rig);
marrow_status marrow_save_names_add_texture(marrow_save_names* names, const char* name, uint64_t texture);
/// For restoring. The skin has its own name, and is kept alive.
marrow_status marrow_save_names_add_skin(marrow_save_names* names, const marrow_skin* skin);

typedef struct marrow_bytes marrow_bytes;

const void* marrow_bytes_data(const marrow_bytes* bytes);
size_t marrow_bytes_size(const marrow_bytes* bytes);
void marrow_bytes_destroy(marrow_bytes* bytes);

/// On MARROW_BAD_ARGUMENT, and if `error` is not null, `*error` is set to an error that you must destroy.
marrow_status marrow_character_save_state(marrow_character character, const marrow_save_names* names,
                                          marrow_bytes** bytes, marrow_error** error);
marrow_status marrow_world_save_state(marrow_world* world, const marrow_save_names* names, marrow_bytes** bytes,
                                      marrow_error** error);

typedef struct marrow_restored marrow_restored;

typedef struct marrow_load_state_options {
  size_t max_characters;
  uint64_t reserved[4];
} marrow_load_state_options;

marrow_load_state_options marrow_default_load_state_options(void);

/// The first replaces a character's state, and the second spawns the saved characters. `restored` may be null.
/// On MARROW_BAD_FILE, `error` is as for an atlas.
marrow_status marrow_character_restore_state(marrow_character character, const void* bytes, size_t size,
                                             const marrow_save_names* names, marrow_restored** restored,
                                             marrow_error** error);
marrow_status marrow_world_load_state(marrow_world* world, const void* bytes, size_t size,
                                      const marrow_save_names* names, const marrow_load_state_options* options,
                                      marrow_restored** restored, marrow_error** error);

typedef int32_t marrow_missing_kind;
enum {
  MARROW_MISSING_RIG,
  MARROW_MISSING_BONE,
  MARROW_MISSING_SLOT,
  MARROW_MISSING_CONSTRAINT,
  MARROW_MISSING_CLIP,
  MARROW_MISSING_SKIN,
  MARROW_MISSING_ATTACHMENT,
  MARROW_MISSING_TEXTURE,
  MARROW_MISSING_EASE
};

typedef struct marrow_missing {
  marrow_missing_kind kind;
  const char* name;  ///< It lasts as long as the `marrow_restored`, and may hold any bytes of the file.
  uint64_t reserved[2];
} marrow_missing;

/// In the order in which the saved ones were spawned. The handle of one whose rig is missing is stale.
marrow_status marrow_restored_character(const marrow_restored* restored, size_t index, marrow_character* character);
/// What the file names and is no longer there.
marrow_status marrow_restored_missing(const marrow_restored* restored, size_t index, marrow_missing* missing);
void marrow_restored_destroy(marrow_restored* restored);

#ifdef __cplusplus
}
#endif

#endif
