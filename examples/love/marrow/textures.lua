-- Turns an atlas's pages into LÖVE images, and finds them again by the numbers that batches carry.
local ffi = require "ffi"
local api = require "marrow.api"
local C, check = api.C, api.check

local textures = {}

--- By number. Each lasts as long as the rig that holds it.
---@type table<integer, love.Image>
textures.images = setmetatable({}, {__mode = "v"})
local count = 0

-- For each marrow_filter: the filter within a mipmap, and the one between mipmaps.
local filters = {
  [0] = {"nearest"}, {"linear"},
  {"nearest", "nearest"}, {"linear", "nearest"}, {"nearest", "linear"}, {"linear", "linear"},
}

--- Uploads one page, premultiplied, and gives the atlas its number.
---@param atlas ffi.cdata*
---@param index integer
---@param page ffi.cdata*
---@param folder string
---@return love.Image
function textures.upload(atlas, index, page, folder)
  local pixels = love.image.newImageData(folder .. ffi.string(page.name))
  if pixels:getFormat() ~= "rgba8" then -- A PNG of 16 bits to a channel.
    local wide = pixels
    pixels = love.image.newImageData(wide:getDimensions())
    pixels:paste(wide, 0, 0, 0, 0, wide:getDimensions())
  end
  local size = ffi.new("marrow_ivec2", pixels:getDimensions())
  check(C.marrow_atlas_prepare_page(atlas, index, pixels:getFFIPointer(), size, nil, nil))

  local minify, between = unpack(filters[page.minify])
  local image = love.graphics.newImage(pixels, {mipmaps = between ~= nil})
  image:setFilter(minify, filters[page.magnify][1])
  image:setMipmapFilter(between)
  image:setWrap(page.repeat_x and "repeat" or "clamp", page.repeat_y and "repeat" or "clamp")
  count = count + 1
  textures.images[count] = image
  check(C.marrow_atlas_set_texture(atlas, index, count, size))
  return image
end

return textures
