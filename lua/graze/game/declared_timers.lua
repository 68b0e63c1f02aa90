-- The timers of a top level. At a reload each takes the place of its former self, and so keeps its phase.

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
end

---As `timers.add`. One that was declared before, and has since fired or been cancelled, stays so.
---@param queue graze.TimerQueue
---@param delay number
---@param repeats boolean
---@param event string
---@param ... any
---@return integer id
function declared_timers.add(queue, delay, repeats, event, ...)
  local entry = claim(former, event, repeats, delay)
  if not entry then
    entry = { id = timers.add(queue, now, delay, repeats, event, ...), event = event, delay = delay, repeats = repeats }
    added[#added + 1] = entry
  elseif queue.by_id[entry.id] then
    queue.by_id[entry.id].arguments = table.pack(...)
  end
  queue.declared = queue.declared or {}
  table.insert(queue.declared, entry)
  return entry.id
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

return declared_timers
