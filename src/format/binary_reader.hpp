// What the parts of the binary reader share.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "format/assemble.hpp"
#include "format/binary_stream.hpp"
#include "format/description.hpp"
#include "marrow/load.hpp"

namespace marrow::format::binary {

/// A stream that knows the file's header, its string table and all that has been read from it.
class Reader : public Stream {
 public:
  Reader(std::span<const std::byte> bytes, const LoadOptions& options, Description& description)
      : Stream(bytes), file(description), traits(description.traits), limits(options.limits), scale(options.scale) {}

  float length() { return number() * scale; }
  glm::vec2 point() { return pair() * scale; }
  Inherit inherit() { return decode(u8(), Inherit::no_scale_or_reflection, "inherit mode"); }
  /// The direction as a signed byte, where flags do not hold it.
  bool bend_positive() { return static_cast<std::int8_t>(u8()) > 0; }
  /// A mix that two flags can give as 0 or 1 without storing it.
  float packed_mix(Flags flags, std::size_t first_bit) {
    return flags[first_bit] ? number_if(flags[first_bit + 1], 1) : 0;
  }
  /// The mixes of a transform or path constraint, in the order of `Property`.
  void mixes(std::span<float> values);

  /// UTF-8, or nothing for null.
  std::optional<std::string_view> string();
  /// For a text that no pose depends on: empty if it is null or not UTF-8.
  std::string_view string_or_empty();
  void read_string_table();
  /// An entry of the string table if the file has one, and otherwise a `string`.
  std::optional<std::string_view> shared_string();
  [[nodiscard]] std::string_view required(std::optional<std::string_view> name) const;
  /// Counts one more use of a text that is stored once. Without a bound on these, a small file could have a long
  /// name compared or copied millions of times.
  std::string_view reuse(std::string_view text);

  /// Starts a record with its name, which is stored in place or is in the string table.
  std::string_view enter_named(std::string_view kind, std::size_t index, bool shared = false);

  Index bone() { return index(file.bones.size(), "bone"); }
  Index slot() { return index(file.slots.size(), "slot"); }
  /// From the file's number for a constraint to its index in the description.
  [[nodiscard]] Index constraint(ConstraintKind kind, std::uint32_t number) const;
  /// A list of positions in a list of `size` things.
  std::span<const Index> indices(std::size_t size, std::string_view thing);
  /// The count of a list of keys, counted towards `Limits::keys`.
  std::size_t key_count();

  /// Calls `read_item` for each item of a list.
  template <class Read>
  void each(const Read& read_item) {
    for (std::size_t items = count(); items > 0; --items) read_item();
  }

  /// Keeps what each call of `read_item` gives. `size` must be bounded by the bytes left, as `count` does.
  template <class Read>
  auto array(std::size_t size, const Read& read_item) {
    const auto items = allocate_unset<decltype(read_item())>(file, size);
    for (auto& item : items) std::construct_at(&item, read_item());
    return items;
  }

  /// A copy that lasts as long as the description.
  template <class T>
  std::span<const T> keep(const std::vector<T>& items) {
    const std::span<T> copy = allocate_unset<T>(file, items.size());
    std::uninitialized_copy(items.begin(), items.end(), copy.begin());
    return copy;
  }

  Description& file;
  const Traits& traits;
  const Limits& limits;
  const float scale;
  /// Whether the file holds what only the editor needs.
  bool nonessential = false;
  /// Without `Traits::one_constraint_list`, each kind is numbered by itself. These are their indices in the
  /// description.
  std::array<std::vector<Index>, 4> constraints_by_kind;

 private:
  std::optional<std::string_view> to_utf8(std::string_view stored);

  std::vector<std::string_view> strings_;
  std::size_t reused_bytes_ = 0;
  std::size_t keys_ = 0;
};

/// What an event key holds unless it says otherwise.
struct EventDefaults {
  std::string_view text;
  bool has_audio = false;
};

// The parts of a file that follow its bones and slots.
void read_constraints(Reader& in);
AttachmentIndex read_skins(Reader& in);
void read_animations(Reader& in, const AttachmentIndex& attachments, std::span<const EventDefaults> events);

}  // namespace marrow::format::binary
