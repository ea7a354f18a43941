-- Connects the scene to LÖVE's window and keyboard.
local newScene = require "scene"

---@type Scene
local scene
local mobCounts = {["1"] = 50, ["2"] = 500, ["3"] = 5000}

function love.load()
  scene = newScene()
end

---@param key string
function love.keypressed(key)
  if mobCounts[key] then scene:setMobCount(mobCounts[key]) end
  if key == "up" then scene:jump() end
  if key == "space" then scene:attack() end
  if key == "escape" then love.event.quit() end
end

---@param seconds number
function love.update(seconds)
  local direction = (love.keyboard.isDown("right") and 1 or 0) - (love.keyboard.isDown("left") and 1 or 0)
  scene:update(math.min(seconds, 0.1), direction)
end

function love.draw()
  scene:drawBackdrop()
  local drawCalls = scene:drawCharacters()
  local status = "Arrows run and jump, space attacks, and 1, 2 and 3 set the mobs.\n"
    .. "%d mobs, %d felled, %d draw calls, %d frames a second"
  love.graphics.print({{0, 0, 0}, status:format(#scene.mobs, scene.score, drawCalls, love.timer.getFPS())}, 12, 12)
end
