-- The timers of a top level. At a reload each takes the place of its former self, and so keeps its phase.

local native = require "graze.game.native"
local timers = require "graze.game.timers"

---@class graze.TimerDeclaration
---@field id integer
---@field event string
---@field delay number
---@field repeats boolean

local declared_timers = {}

---Those of the code before a reload that have no successor yet, and those of this code that had no predecessor.
---@type graze.TimerDeclaration[], graze.TimerDeclaration[]
local former, added = {}, {}

---The time at the reload, by the former code's rate.
local now = 0

---The arguments of each `add` of this code's top level.
---@type table[]
local calls = {}

---How many have been declared of each description.
---@type table<string, integer>
local counts = {}

---The same in every version of the code, so that an id in a local still holds after a load.
---@param delay number
---@param repeats boolean
---@param event string
---@return integer
local function next_id(delay, repeats, event)
  local description = ("<dB"):pack(delay, repeats and 1 or 0) .. event
  counts[description] = (counts[description] or 0) + 1
  return -1 - (native.checksum(counts[description] .. " " .. description) >> 12)
end

---Takes the first that fits out of a list.
---@param list graze.TimerDeclaration[]
---@param event string
---@param repeats boolean
---@param delay number? # nil for any
---@return graze.TimerDeclaration?
local function claim(list, event, repeats, delay)
  for i, entry in ipairs(list) do
    if entry.event == event and entry.repeats == repeats and (delay or entry.delay) == entry.delay then
      return table.remove(list, i)
    end
  end
end

---Comes before the top level of a reload.
---@param queue graze.TimerQueue
---@param time number
function declared_timers.inherit(queue, time)
  former, now, queue.declared = queue.declared or {}, time, nil
  added, counts = {}, {}
end

---@param queue graze.TimerQueue
---@param delay number
---@param repeats boolean
---@param event string
---@param ... any
---@return integer id
local function declare(queue, delay, repeats, event, ...)
  local entry, id = claim(former, event, repeats, delay), next_id(delay, repeats, event)
  if not entry then
    entry = { id = id, event = event, delay = delay, repeats = repeats }
    timers.rename(queue, timers.add(queue, now, delay, repeats, event, ...), id)
    added[#added + 1] = entry
  end
  queue.declared = queue.declared or {}
  table.insert(queue.declared, entry)
  return entry.id
end

---As `timers.add`. One that was declared before, and has since fired or been cancelled, stays so.
---@param queue graze.TimerQueue
---@param delay number
---@param repeats boolean
---@param event string
---@param ... any
---@return integer id
function declared_timers.add(queue, delay, repeats, event, ...)
  calls[#calls + 1] = table.pack(delay, repeats, event, ...)
  local id = declare(queue, delay, repeats, event, ...)
  if queue.by_id[id] then queue.by_id[id].arguments = table.pack(...) end
  return id
end

---Comes after the top level of a reload. A timer whose delay was edited counts it from where the old one did.
---@param queue graze.TimerQueue
---@param time number # differs from that at `inherit` if the rate has changed
function declared_timers.finish(queue, time)
  for _, entry in ipairs(former) do
    local old = queue.by_id[entry.id]
    local edited = claim(added, entry.event, entry.repeats)
    local new = edited and queue.by_id[edited.id]
    if old and new then
      new.start = math.max(old.due - old.delay, now - new.delay)
      new.due = new.start + new.delay
    end
    queue.by_id[entry.id] = nil
  end
  timers.rebuild(queue, time - now)
end

---Brings the top-level timers of a loaded game into line with this code, as a reload would.
---@param queue graze.TimerQueue
---@param time number
function declared_timers.redeclare(queue, time)
  declared_timers.inherit(queue, time)
  for _, call in ipairs(calls) do declare(queue, table.unpack(call, 1, call.n)) end
  if former[1] then declared_timers.finish(queue, time) end
end

return declared_timers
