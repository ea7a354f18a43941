-- A side-scroller: a hero on a long road, among mobs that pace up and down it.
local marrow = require "marrow"

local length, nearEdge, farEdge = 4000, 700, 470 -- Of the road.
local runSpeed, mobSpeed = 280, 70 -- As their clips were made.
local jumpSpeed, gravity = 700, 1800

---@class Mob
---@field character marrow.Character
---@field x number
---@field y number
---@field facing -1|1
---@field dead boolean

---@class Scene
---@field world marrow.World
---@field rigs {hero: marrow.Rig, mob: marrow.Rig}
---@field hero {character: marrow.Character, x: number, y: number, rise: number, facing: -1|1, attacking: boolean}
---@field mobs Mob[]
---@field random love.RandomGenerator
---@field score integer
local Scene = {}
Scene.__index = Scene

local heroGround = (nearEdge + farEdge) / 2

---@param mob Mob
function Scene:respawn(mob)
  mob.x, mob.y = self.random:random() * length, farEdge + self.random:random() * (nearEdge - farEdge)
  mob.facing, mob.dead = self.random:random(2) * 2 - 3, false
  mob.character = self.world:spawn(self.rigs.mob, mob.x, mob.y)
  mob.character:setStyle({tint = {1, 0.7 + 0.3 * self.random:random(), 0.7 + 0.3 * self.random:random(), 1}})
  mob.character:play("walk", {loop = true, time = self.random:random()})
end

---@param count integer
function Scene:setMobCount(count)
  while #self.mobs > count do table.remove(self.mobs).character:despawn() end
  for index = #self.mobs + 1, count do
    self.mobs[index] = {}
    self:respawn(self.mobs[index])
  end
end

function Scene:jump()
  if self.hero.y == heroGround then self.hero.rise = jumpSpeed end
end

function Scene:attack()
  if self.hero.attacking then return end
  self.hero.attacking = true
  self.hero.character:play("attack")
end

--- Fells the mobs that stand near the hero's sword hand.
function Scene:strike()
  local x = self.hero.character:bonePosition("hand-front") + 50 * self.hero.facing
  for _, mob in ipairs(self.mobs) do
    if not mob.dead and math.abs(mob.x - x) < 110 and math.abs(mob.y - self.hero.y) < 70 then
      mob.dead, self.score = true, self.score + 1
      mob.character:play("die")
    end
  end
end

---@param seconds number
---@param direction -1|0|1
function Scene:moveHero(seconds, direction)
  local hero = self.hero
  if not hero.attacking then
    hero.x = math.max(0, math.min(length, hero.x + direction * runSpeed * seconds))
    hero.facing = direction ~= 0 and direction or hero.facing
    hero.character:play(direction ~= 0 and "run" or "idle", {loop = true, restart = false})
  end
  hero.y = math.min(heroGround, hero.y - hero.rise * seconds)
  hero.rise = hero.y < heroGround and hero.rise - gravity * seconds or 0
  hero.character:place(hero.x, hero.y, hero.facing)
end

---@param seconds number
---@param direction -1|0|1 Where the player steers.
function Scene:update(seconds, direction)
  self:moveHero(seconds, direction)
  for _, mob in ipairs(self.mobs) do
    if not mob.dead then
      mob.x = mob.x + mob.facing * mobSpeed * seconds
      mob.facing = mob.x < 0 and 1 or mob.x > length and -1 or mob.facing
      mob.character:place(mob.x, mob.y, mob.facing)
    end
  end

  local fallen = {}
  self.world:update(seconds, function(event)
    if event.name == "strike" then self:strike() end
    if event.kind == "complete" and event.clip == "attack" then self.hero.attacking = false end
    if event.kind == "complete" and event.clip == "die" then fallen[event.character] = true end
  end)
  for _, mob in ipairs(next(fallen) and self.mobs or {}) do
    if fallen[mob.character] then
      mob.character:despawn()
      self:respawn(mob)
    end
  end
end

--- The least x and y that the camera shows, and the greatest.
---@return number[]
function Scene:area()
  local width, height = love.graphics.getDimensions()
  local left = math.floor(math.max(0, math.min(length - width, self.hero.x - width / 2)))
  return {left, 0, left + width, height}
end

function Scene:drawBackdrop()
  local left, _, right, bottom = unpack(self:area())
  love.graphics.push("all")
  love.graphics.clear(0.62, 0.8, 0.93)
  for row, color in ipairs({{0.55, 0.68, 0.75}, {0.42, 0.62, 0.45}}) do -- Nearer hills pass faster.
    love.graphics.setColor(color)
    for hill = -1, 12 do
      love.graphics.ellipse("fill", hill * 430 - left * row / 4, farEdge, 300, 250 - 75 * row + 35 * (hill % 3))
    end
  end
  love.graphics.setColor(0.52, 0.7, 0.36)
  love.graphics.rectangle("fill", 0, farEdge - 30, right - left, bottom)
  love.graphics.pop()
end

---@return integer drawCalls
function Scene:drawCharacters()
  local area = self:area()
  love.graphics.push()
  love.graphics.translate(-area[1], -area[2])
  local drawCalls = self.world:draw({area = area, sortByY = true})
  love.graphics.pop()
  return drawCalls
end

---@return Scene
return function()
  local scene = setmetatable({world = marrow.newWorld(), rigs = {}, mobs = {}, score = 0}, Scene)
  scene.random = love.math.newRandomGenerator(1)
  for _, name in ipairs({"hero", "mob"}) do
    scene.rigs[name] = marrow.loadRig("assets/" .. name .. ".json", "assets/" .. name .. ".atlas")
    scene.world:setFade(scene.rigs[name], 0.12)
    scene.world:measureBounds(scene.rigs[name])
  end
  scene.hero = {x = length / 2, y = heroGround, rise = 0, facing = 1, attacking = false}
  scene.hero.character = scene.world:spawn(scene.rigs.hero, scene.hero.x, scene.hero.y)
  scene.hero.character:setSkins("knight")
  scene:setMobCount(50)
  return scene
end
