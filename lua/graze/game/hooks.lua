-- What the host calls.

local actions = require "graze.game.actions"
local data = require "graze.game.data"
local events = require "graze.game.events"
local kinds = require "graze.game.kinds"
local native = require "graze.game.native"
local reload = require "graze.game.reload"
local timers = require "graze.game.timers"

local hooks = {
  emit = events.emit,
  button = actions.announce,
  close_declarations = reload.close_declarations,
  ---What the copy of a root is to be the same object as.
  fixtures = { camera = native.camera },
  pack = reload.pack,
  unpack = reload.unpack,
  take_over = reload.finish,
  define_kinds = kinds.define_all,
  announce_reload = reload.announce,
}

---@param dt number
function hooks.update(dt)
  timers.run(data.timers, native.time(), events.emit)
  kinds.update(dt)
  events.emit("update", dt)
end

function hooks.draw()
  events.emit("draw", native.draw)
end

return hooks
