-- Draws a world through one LÖVE mesh. Marrow writes the mesh's bytes itself, so Lua touches no vertex.
local ffi = require "ffi"
local api = require "marrow.api"
local textures = require "marrow.textures"
local C, check = api.C, api.check

-- As marrow_packed_layout gives it for two colours.
local vertexFormat = {
  {"VertexPosition", "float", 2}, {"VertexTexCoord", "float", 2}, {"VertexColor", "byte", 4}, {"VertexDark", "byte", 4},
}

local shaderSource = [[
varying vec3 dark;
#ifdef VERTEX
attribute vec4 VertexDark;
vec4 position(mat4 toClip, vec4 vertex) {
  // LOVE's current colour tints everything. The vertices' colours are premultiplied, so it must be too.
  VaryingColor.rgb *= ConstantColor.a;
  dark = VertexDark.rgb * ConstantColor.rgb * ConstantColor.a;
  return toClip * vertex;
}
#else
uniform float multiplies;
vec4 effect(vec4 light, Image page, vec2 uv, vec2 pixel) {
  vec4 texel = Texel(page, uv);
  vec4 color = texel * light + vec4((texel.a - texel.rgb) * dark, 0.0);
  // LOVE's multiply mode ignores alpha, so what the fragment leaves uncovered becomes white.
  return color + multiplies * (1.0 - color.a);
}
#endif
]]

local blendModes = {[0] = "alpha", "add", "multiply", "screen"} -- By marrow_blend.

---@class marrow.Renderer
---@field list ffi.cdata*
---@field options ffi.cdata*
---@field shader love.Shader
---@field mesh? love.Mesh
---@field vertices? love.ByteData
---@field indices? love.ByteData
local Renderer = {}
Renderer.__index = Renderer

local sizes, batch = ffi.new("marrow_draw_data"), ffi.new("marrow_batch")

--- Fills the mesh with what the list was prepared for.
---@param world ffi.cdata*
function Renderer:fill(world)
  local vertexCount, indexCount = tonumber(sizes.vertex_count), tonumber(sizes.index_count)
  if not self.mesh or self.mesh:getVertexCount() < vertexCount then
    self.mesh = love.graphics.newMesh(vertexFormat, 2 * vertexCount, "triangles", "stream")
    self.vertices = love.data.newByteData(2 * tonumber(sizes.vertex_bytes))
  end
  if not self.indices or self.indices:getSize() < sizes.index_bytes then
    self.indices = love.data.newByteData(2 * tonumber(sizes.index_bytes))
  end
  check(C.marrow_world_write(world, self.list, self.vertices:getFFIPointer(), self.vertices:getSize(),
    self.indices:getFFIPointer(), self.indices:getSize()))
  self.mesh:setVertices(self.vertices, 1, vertexCount)
  self.mesh:setVertexMap(self.indices, "uint32", indexCount)
end

---@param world ffi.cdata*
---@param view marrow.View
---@return integer drawCalls
function Renderer:draw(world, view)
  self.options.has_area = view.area ~= nil
  if view.area then self.options.area = {{view.area[1], view.area[2]}, {view.area[3], view.area[4]}} end
  self.options.y_sorted_layers = view.sortByY and 0xFFFFFFFF or 0
  self.options.layers = view.layers or 0xFFFFFFFF
  check(C.marrow_world_prepare(world, self.list, self.options))
  check(C.marrow_draw_list_data(self.list, sizes))
  if sizes.index_count == 0 then return 0 end
  self:fill(world)

  love.graphics.push("all")
  love.graphics.setShader(self.shader)
  love.graphics.setMeshCullMode("none")
  for index = 0, tonumber(sizes.batch_count) - 1 do
    check(C.marrow_draw_list_batch(self.list, index, batch))
    love.graphics.setBlendMode(blendModes[batch.blend], "premultiplied")
    self.shader:send("multiplies", batch.blend == C.MARROW_BLEND_MULTIPLY and 1 or 0)
    self.mesh:setTexture(textures.images[tonumber(batch.textures[0])])
    self.mesh:setDrawRange(batch.first_index + 1, batch.index_count)
    love.graphics.draw(self.mesh)
  end
  love.graphics.pop()
  return tonumber(sizes.batch_count)
end

---@return marrow.Renderer
return function()
  local options = C.marrow_default_draw_options()
  options.layout = C.marrow_packed_layout({colors = 2})
  options.long_indices, options.absolute_indices = true, true -- LÖVE has no base vertex.
  options.merge_additive = true
  local list = ffi.gc(C.marrow_draw_list_create(), C.marrow_draw_list_destroy)
  return setmetatable({list = list, options = options, shader = love.graphics.newShader(shaderSource)}, Renderer)
end
