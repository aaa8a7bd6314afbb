-- With --script, a fixed fight is printed and nothing is shown, so no display is needed.
SCRIPTED = arg[#arg] == "--script"

function love.conf(settings)
    settings.window.title, settings.window.width, settings.window.height = "Duel", 640, 360
    settings.modules.window, settings.modules.graphics = not SCRIPTED, not SCRIPTED
    settings.modules.audio, settings.modules.sound, settings.modules.joystick = false, false, false
    if SCRIPTED then settings.modules.keyboard, settings.modules.mouse, settings.modules.touch = false, false, false end
end
