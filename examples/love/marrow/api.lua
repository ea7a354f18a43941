-- Loads the shared library, and declares its functions from its own header.
local ffi = require "ffi"

local header = assert(love.filesystem.read("marrow/marrow.h"))

---@param name string
---@return integer
local function constant(name)
  return tonumber(header:match("#define " .. name .. " (%d+)"))
end

-- LuaJIT has no preprocessor.
ffi.cdef((header:gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", "\n")
  :gsub("MARROW_MAX_BATCH_TEXTURES", constant("MARROW_MAX_BATCH_TEXTURES"))))

-- A library cannot be loaded from inside a .love file, so it then lies beside that.
local file = ({Windows = "marrow_c.dll", OSX = "libmarrow_c.dylib"})[ffi.os] or "libmarrow_c.so"
local packed = love.filesystem.isFused() or love.filesystem.getSource():match("%.love$")
local C = ffi.load((packed and love.filesystem.getSourceBaseDirectory() or love.filesystem.getSource()) .. "/" .. file)

local major, minor = math.floor(C.marrow_version() / 1e6), math.floor(C.marrow_version() / 1e3) % 1e3
if major ~= constant("MARROW_VERSION_MAJOR") or minor < constant("MARROW_VERSION_MINOR") then
  error(("%s is of Marrow %d.%d, which marrow.h does not fit"):format(file, major, minor))
end

--- Raises an error unless the status is MARROW_OK.
---@param status integer
local function check(status)
  if status ~= C.MARROW_OK then error("marrow: " .. ffi.string(C.marrow_describe(status)), 3) end
end

return {C = C, check = check}
