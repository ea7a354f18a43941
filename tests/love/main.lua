-- Plays the example without a player, and writes pictures with the saved state that each should show. See run.sh.
local ffi = require "ffi"
local marrow = require "marrow"
local newScene = require "scene"
local C, check = marrow.C, marrow.check

local function write(path, bytes)
  local file = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  file:close()
end

local function photograph(path, draw)
  local canvas = love.graphics.newCanvas()
  canvas:renderTo(draw)
  write(path, canvas:newImageData():encode("png"):getString())
end

local function record(scene, name)
  photograph(name .. ".png", function()
    love.graphics.clear(0.3, 0.5, 0.6)
    assert(scene:drawCharacters() > 0)
  end)
  local names, saved = C.marrow_save_names_create(), ffi.new("marrow_bytes*[1]")
  for rigName, rig in pairs(scene.rigs) do check(C.marrow_save_names_add_rig(names, rigName, rig.handle)) end
  check(C.marrow_world_save_state(scene.world.handle, names, saved, nil))
  write(name .. ".state", ffi.string(C.marrow_bytes_data(saved[0]), C.marrow_bytes_size(saved[0])))
  write(name .. ".area", table.concat(scene:area(), " ") .. "\n")
end

local function fails(text, ...)
  local succeeded, message = pcall(...)
  assert(not succeeded and message:find(text, 1, true), message)
end

local function testModule()
  fails("assets/mob.atlas", marrow.loadRig, "assets/mob.atlas", "assets/mob.atlas")
  fails("nothing.json", marrow.loadRig, "nothing.json", "assets/mob.atlas")

  local world = marrow.newWorld()
  assert(world:draw() == 0)
  local hero = world:spawn(marrow.loadRig("assets/hero.json", "assets/hero.atlas"), 100, 400)
  collectgarbage()
  assert(hero:isHit(100, 300) and not hero:isHit(100, 500))
  assert(select(2, hero:bonePosition("head")) < 300)
  fails('no clip "fly"', hero.play, hero, "fly")

  local heard = {}
  hero:play("attack")
  hero:queue("idle", {fade = 0})
  for _ = 1, 20 do
    world:update(0.1, function(event)
      assert(event.character == hero)
      heard[event.kind .. " " .. (event.kind == "keyed" and event.name or event.clip)] = true
    end)
  end
  assert(heard["keyed strike"] and heard["complete attack"] and heard["start idle"])
  assert(world:draw() == 1)

  hero:despawn()
  assert(not hero:exists())
  fails("marrow: ", hero.place, hero, 0, 0)
end

local function testScene()
  local scene = newScene()
  scene.rigs.effects = marrow.loadRig("assets/effects.json", "assets/mob.atlas")
  scene.world:spawn(scene.rigs.effects, 2300, 300):play("sway", {loop = true})
  scene.mobs[1].character:setStyle({flash = {1, 1, 1, 0.5}})
  for _ = 1, 40 do scene:update(1 / 60, 1) end
  collectgarbage()
  record(scene, "fifty")

  scene:setMobCount(5000)
  scene:attack()
  for _ = 1, 180 do scene:update(1 / 60, 0) end
  assert(scene.score > 0 and C.marrow_world_size(scene.world.handle) == 5002)
  record(scene, "crowd")
end

local function testWindow()
  require "example"
  love.load()
  for _, key in ipairs({"3", "1", "up"}) do love.keypressed(key) end
  for _ = 1, 10 do love.update(1 / 60) end
  photograph("window.png", love.draw)
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

function love.run()
  testModule()
  testScene()
  testWindow()
  return function() return 0 end
end
