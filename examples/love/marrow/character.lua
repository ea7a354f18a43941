-- One character in a world. Once it is despawned, every call but `exists` raises an error.
local ffi = require "ffi"
local api = require "marrow.api"
local C, check = api.C, api.check

---@class marrow.Character
---@field handle ffi.cdata*
---@field rig marrow.Rig
---@field world marrow.World
---@field id integer Its `user` value in C, by which events find it.
local Character = {}
Character.__index = Character

local placement, style = ffi.new("marrow_placement"), ffi.new("marrow_style")
local transform, slot = ffi.new("marrow_transform"), ffi.new("marrow_slot_id")

---@alias marrow.PlayOptions table Members of marrow_play_options, such as track, loop, fade, speed and restart.

---@param given? marrow.PlayOptions
---@return ffi.cdata*
local function playOptions(given)
  local options = C.marrow_default_play_options()
  for key, value in pairs(given or {}) do
    options[key] = value
    if key == "fade" or key == "to" or key == "stop_at" then options["has_" .. key] = true end
  end
  return options
end

---@param clip string
---@param options? marrow.PlayOptions
function Character:play(clip, options)
  check(C.marrow_character_play(self.handle, self.rig:find("clip", clip), playOptions(options)))
end

---@param clip string
---@param options? marrow.PlayOptions
function Character:queue(clip, options)
  check(C.marrow_character_queue(self.handle, self.rig:find("clip", clip), playOptions(options)))
end

--- A negative scale flips it.
---@param x number
---@param y number
---@param scaleX? number
---@param scaleY? number
---@param degrees? number
function Character:place(x, y, scaleX, scaleY, degrees)
  placement.position.x, placement.position.y = x, y
  placement.scale.x, placement.scale.y, placement.rotation = scaleX or 1, scaleY or 1, degrees or 0
  check(C.marrow_character_set_placement(self.handle, placement, false))
end

---@param changes table Members of marrow_style, such as tint, flash, layer, order and visible. A colour is a list.
function Character:setStyle(changes)
  check(C.marrow_character_style(self.handle, style))
  for key, value in pairs(changes) do style[key] = value end
  check(C.marrow_character_set_style(self.handle, style))
end

---@param ... string Later ones win.
function Character:setSkins(...)
  local ids = {}
  for i, name in ipairs({...}) do ids[i] = self.rig:find("skin", name) end
  check(C.marrow_character_set_skins(self.handle, ffi.new("marrow_skin_id[?]", #ids, ids), #ids))
end

---@param bone string
---@return number x, number y
function Character:bonePosition(bone)
  check(C.marrow_character_bone(self.handle, self.rig:find("bone", bone), transform))
  return transform.origin.x, transform.origin.y
end

--- Whether one of its hit boxes holds the point.
---@param x number
---@param y number
---@return boolean
function Character:isHit(x, y)
  local status = C.marrow_character_hit_point(self.handle, {x, y}, slot)
  if status ~= C.MARROW_ABSENT then check(status) end
  return status == C.MARROW_OK
end

---@return boolean
function Character:exists()
  return C.marrow_character_exists(self.handle)
end

function Character:despawn()
  check(C.marrow_character_despawn(self.handle))
  self.world.characters[self.id] = nil
end

return Character
