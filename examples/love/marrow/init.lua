-- Marrow for LÖVE 11. Copy this folder into your game, with marrow.h in it, and put the shared library beside main.lua.
local api = require "marrow.api"

return {
  loadRig = require "marrow.rig",
  newWorld = require "marrow.world",
  -- The whole C API, for what this module does not wrap. A rig, a world and a character each have a `handle` for it.
  C = api.C,
  check = api.check,
}
