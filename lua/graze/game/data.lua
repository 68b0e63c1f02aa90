-- All that this package keeps while playing, outside the world. Every other module only holds declarations.

local timers = require "graze.game.timers"

return { state = {}, timers = timers.new() }
