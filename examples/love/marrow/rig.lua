-- A skeleton with its atlas and images, read through love.filesystem.
local ffi = require "ffi"
local api = require "marrow.api"
local textures = require "marrow.textures"
local C, check = api.C, api.check

---@class marrow.Rig
---@field handle ffi.cdata*
---@field images love.Image[]
---@field clips table<integer, string> Names, by the index in a clip's id.
local Rig = {}
Rig.__index = Rig

--- Calls `load` with a marrow_file and its two outputs, and returns a handle that `destroy` will collect.
---@param path string
---@param kind "atlas"|"rig"
---@param load fun(file: ffi.cdata*, handle: ffi.cdata*, failure: ffi.cdata*): integer
---@return ffi.cdata*
local function loadFile(path, kind, load)
  local bytes = assert(love.filesystem.read(path))
  local handle, failure = ffi.new("marrow_" .. kind .. "*[1]"), ffi.new("marrow_error*[1]")
  local status = load(ffi.new("marrow_file", path, bytes, #bytes), handle, failure)
  if status == C.MARROW_BAD_FILE then
    local message = ffi.string(C.marrow_error_message(failure[0]))
    C.marrow_error_destroy(failure[0])
    error(message, 0)
  end
  check(status)
  return ffi.gc(handle[0], C["marrow_" .. kind .. "_destroy"])
end

--- The id of a part, or an error if the rig has none of that name.
---@param kind "bone"|"slot"|"skin"|"clip"|"constraint"
---@param name string
---@return ffi.cdata*
function Rig:find(kind, name)
  local id = C["marrow_rig_find_" .. kind](self.handle, name)
  if id.rig == 0 then error(("marrow: there is no %s %q"):format(kind, name), 3) end
  return id
end

---@param skeletonPath string
---@param atlasPath string
---@param scale? number
---@return marrow.Rig
return function(skeletonPath, atlasPath, scale)
  local rig = setmetatable({images = {}, clips = {}}, Rig)
  local atlas = loadFile(atlasPath, "atlas", C.marrow_load_atlas)
  local page = ffi.new("marrow_page")
  while C.marrow_atlas_page(atlas, #rig.images, page) == C.MARROW_OK do
    table.insert(rig.images, textures.upload(atlas, #rig.images, page, atlasPath:match(".*/") or ""))
  end

  local options = C.marrow_default_load_options()
  options.scale = scale or 1
  rig.handle = loadFile(skeletonPath, "rig", function(file, handle, failure)
    return C.marrow_load_rig(file, atlas, options, handle, failure)
  end)

  local clip, index = ffi.new("marrow_clip_info"), 0
  while C.marrow_rig_clip(rig.handle, index, clip) == C.MARROW_OK do
    rig.clips[index], index = ffi.string(clip.name), index + 1
  end
  return rig
end
