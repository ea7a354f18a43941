---@param settings table
function love.conf(settings)
  settings.version = "11.3"
  settings.window.title, settings.window.width, settings.window.height = "Marrow", 1280, 720
  settings.modules.audio, settings.modules.sound = false, false
end
