-- A world of characters, in LÖVE's coordinates, where y grows downward.
local ffi = require "ffi"
local api = require "marrow.api"
local Character = require "marrow.character"
local newRenderer = require "marrow.renderer"
local C, check = api.C, api.check

---@class marrow.World
---@field handle ffi.cdata*
---@field characters table<integer, marrow.Character> By `id`.
---@field spawned integer
---@field renderer marrow.Renderer
local World = {}
World.__index = World

---@class marrow.View
---@field area? number[] The least x and y to draw, and the greatest. It culls rigs that had `measureBounds`.
---@field sortByY? boolean
---@field layers? integer Bit n picks layer n.

---@class marrow.Event
---@field character marrow.Character
---@field kind "start"|"interrupt"|"end"|"complete"|"keyed"|"discard"
---@field track integer
---@field clip? string
---@field name string With the next three, for keyed events.
---@field integer integer
---@field number number
---@field text string

local event = ffi.new("marrow_event")
local eventKinds = {[0] = "start", "interrupt", "end", "complete", "keyed", "discard"} -- By marrow_event_kind.

---@param rig marrow.Rig
---@param x number
---@param y number
---@return marrow.Character
function World:spawn(rig, x, y)
  self.spawned = self.spawned + 1
  local options, handle = C.marrow_default_spawn_options(), ffi.new("marrow_character")
  options.placement.position, options.user = {x, y}, self.spawned
  check(C.marrow_world_spawn(self.handle, rig.handle, options, handle))
  self.characters[self.spawned] = setmetatable({handle = handle, rig = rig, world = self, id = self.spawned}, Character)
  return self.characters[self.spawned]
end

--- Sets the length of crossfades between the rig's clips.
---@param rig marrow.Rig
---@param seconds number
function World:setFade(rig, seconds)
  check(C.marrow_world_set_fade(self.handle, rig.handle, seconds))
end

--- Lets `draw` leave out those of the rig's characters that are outside its area.
---@param rig marrow.Rig
function World:measureBounds(rig)
  check(C.marrow_world_measure_bounds(self.handle, rig.handle))
end

--- Advances every character, and then reports each event of those that have not been despawned.
---@param seconds number
---@param onEvent? fun(event: marrow.Event)
function World:update(seconds, onEvent)
  check(C.marrow_world_update(self.handle, seconds))
  local index = 0
  while onEvent and C.marrow_world_event(self.handle, index, event) == C.MARROW_OK do
    local character = self.characters[tonumber(event.user)]
    if character then
      onEvent({
        character = character, kind = eventKinds[event.kind], track = event.track,
        clip = event.clip.rig ~= 0 and character.rig.clips[event.clip.index] or nil,
        name = ffi.string(event.name), integer = event.integer, number = event.number, text = ffi.string(event.text),
      })
    end
    index = index + 1
  end
end

--- Draws with LÖVE's current transform, colour and canvas.
---@param view? marrow.View
---@return integer drawCalls
function World:draw(view)
  return self.renderer:draw(self.handle, view or {})
end

---@return marrow.World
return function()
  local options = C.marrow_default_world_options()
  options.y_down = true
  local handle = ffi.gc(C.marrow_world_create(options), C.marrow_world_destroy)
  return setmetatable({handle = handle, characters = {}, spawned = 0, renderer = newRenderer()}, World)
end
