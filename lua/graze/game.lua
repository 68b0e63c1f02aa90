local check = require "graze.game.check"
local data = require "graze.game.data"
local events = require "graze.game.events"
local kinds = require "graze.game.kinds"
local native = require "graze.game.native"
local timers = require "graze.game.timers"

---A running game. A script's top level declares; its handlers play.
---@class graze.Game
---@field camera graze.Camera # its viewport follows the window
---@field frame integer # updates so far, counting one under way
---@field time number # seconds of play: `frame` over the rate
---@field step_time number # real seconds that the world's last step took, with its handlers
---@field drawn integer # bodies in the last frame
---@field culled integer # bodies left out of the last frame
local game = {
  world = native.world,
  input = require "graze.game.input",
  ---Functions that decide how the game plays, kept here so that others can find them.
  ---@type table<string, function>
  rules = {},
  folder = native.folder,
  window_size = native.window_size,
  config = native.configure,
  quit = native.quit,
  kind = kinds.declare,
  spawn = kinds.spawn,
  on = events.on,
  emit = events.emit,
}

local SHORTEST_PERIOD = 0.001

---@param value any
---@return boolean
local function is_plain_table(value)
  return type(value) == "table" and getmetatable(value) == nil
end

---Gives `live` a copy of each default that it lacks. A list is one value: a live one is never topped up.
---@param live table
---@param defaults table
---@param twins table<table, table> # the live table for each default one, which keeps sharing and cycles
local function merge(live, defaults, twins)
  twins[defaults] = live
  for key, default in pairs(defaults) do
    local is_new = live[key] == nil
    if is_new then live[key] = is_plain_table(default) and (twins[default] or {}) or default end
    local descends = is_plain_table(default) and not twins[default] and type(live[key]) == "table"
    if descends and (is_new or default[1] == nil) then merge(live[key], default, twins) end
  end
end

---The game's state: the same table at every call, with any of `defaults` that it lacked.
---@generic T: table
---@param defaults T?
---@return T
function game.state(defaults)
  if defaults ~= nil then check.type(defaults, "table", "state", "defaults") end
  merge(data.state, defaults or {}, {})
  return data.state
end

---Calls `handler` when a body that matches `a` starts to touch one that matches `b`.
---@param a string
---@param b string
---@param handler graze.PairHandler
---@return fun() cancel
function game.on_enter(a, b, handler)
  return native.world:on_enter(a, b, handler)
end

---Calls `handler` at each later update for as long as they touch.
---@param a string
---@param b string
---@param handler graze.PairHandler
---@return fun() cancel
function game.on_stay(a, b, handler)
  return native.world:on_stay(a, b, handler)
end

---Calls `handler` when they stop touching, for any reason.
---@param a string
---@param b string
---@param handler graze.PairHandler
---@return fun() cancel
function game.on_exit(a, b, handler)
  return native.world:on_exit(a, b, handler)
end

---Emits `event` once, in the first update that is at least `seconds` of play from now.
---@param seconds number
---@param event string
---@param ... any # the event's arguments
---@return integer id # for `game.cancel`
function game.after(seconds, event, ...)
  check.type(seconds, "number", "after", "seconds")
  check.that(seconds >= 0 and seconds < math.huge, "after", "seconds", "must be finite and not negative")
  check.type(event, "string", "after", "event")
  return timers.add(data.timers, native.time(), seconds, false, event, ...)
end

---Emits `event` each time that `seconds` of play have passed, with no drift.
---@param seconds number
---@param event string
---@param ... any # the event's arguments
---@return integer id # for `game.cancel`
function game.every(seconds, event, ...)
  check.type(seconds, "number", "every", "seconds")
  check.that(seconds >= SHORTEST_PERIOD and seconds < math.huge, "every", "seconds", "must be finite, from 0.001 up")
  check.type(event, "string", "every", "event")
  return timers.add(data.timers, native.time(), seconds, true, event, ...)
end

---Stops a timer. One that has ended, or nil, is ignored.
---@param id integer?
---@return boolean was_running
function game.cancel(id)
  if id ~= nil then check.type(id, "number", "cancel", "id") end
  return timers.cancel(data.timers, id)
end

---@type table<string, fun(): any>
local getters = {
  camera = function() return native.camera end,
  frame = native.frame,
  time = native.time,
  step_time = native.step_time,
  drawn = native.drawn,
  culled = native.culled,
}

setmetatable(game, {
  __index = function(_, key) return getters[key] and getters[key]() end,
  __newindex = function(_, key, value)
    if key == "camera" then return native.set_camera(value) end
    if getters[key] then error(("game.%s is read-only"):format(key), 2) end
    error(("game has no field '%s'; keep your own in game.state"):format(key), 2)
  end,
})

return game
