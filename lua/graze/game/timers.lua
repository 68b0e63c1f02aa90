-- A queue of timers. It is plain data, with no functions in it, so that it can be copied and saved.

---@class graze.Timer
---@field id integer
---@field order integer # of its making
---@field event string
---@field arguments table # as `table.pack` gives them
---@field start number # in seconds of game time, as are `delay` and `due`
---@field delay number
---@field repeats boolean
---@field count integer # which firing is next, from 1
---@field due number
---@field place integer # in the heap

---@class graze.TimerQueue
---@field heap graze.Timer[] # a binary heap, soonest first
---@field by_id table<integer, graze.Timer>
---@field last_id integer
---@field declared graze.TimerDeclaration[]? # by the top level

local timers = {}

-- Absorbs rounding, so that a timer of 0.1 s fires on the sixth update of 1/60 s, not the seventh.
local TOLERANCE = 1e-7

---@param a graze.Timer
---@param b graze.Timer
---@return boolean
local function is_sooner(a, b)
  if math.abs(a.due - b.due) > TOLERANCE then return a.due < b.due end
  return a.order < b.order
end

---Puts a timer in the heap, starting from a vacant place.
---@param heap graze.Timer[]
---@param timer graze.Timer
---@param place integer
local function settle(heap, timer, place)
  while true do
    local parent, child = place // 2, place * 2
    if heap[child + 1] and is_sooner(heap[child + 1], heap[child]) then child = child + 1 end
    local other = parent > 0 and is_sooner(timer, heap[parent]) and parent
      or heap[child] and is_sooner(heap[child], timer) and child
    heap[place], timer.place = timer, place
    if not other then return end
    heap[place], heap[other].place = heap[other], place
    place = other
  end
end

---@return graze.TimerQueue
function timers.new()
  return { heap = {}, by_id = {}, last_id = 0 }
end

---@param queue graze.TimerQueue
---@param now number
---@param delay number
---@param repeats boolean
---@param event string
---@param ... any
---@return integer id
function timers.add(queue, now, delay, repeats, event, ...)
  local id = queue.last_id + 1
  local timer = {
    id = id, order = id, event = event, arguments = table.pack(...),
    start = now, delay = delay, repeats = repeats, count = 1, place = 0,
    due = now + math.max(delay, 10 * TOLERANCE), -- Never in the update that sets it.
  }
  queue.last_id, queue.by_id[id] = id, timer
  settle(queue.heap, timer, #queue.heap + 1)
  return id
end

---@param queue graze.TimerQueue
---@param id integer
---@param new_id integer # negative, so that `add` never gives it
function timers.rename(queue, id, new_id)
  local timer = queue.by_id[id]
  timer.id, queue.by_id[new_id], queue.by_id[id] = new_id, timer, nil
end

---@param queue graze.TimerQueue
---@param id integer?
---@return boolean was_running
function timers.cancel(queue, id)
  local timer = queue.by_id[id]
  if not timer then return false end
  queue.by_id[timer.id] = nil
  local last = table.remove(queue.heap)
  if last ~= timer then settle(queue.heap, last, timer.place) end
  return true
end

---Makes the heap anew from `by_id`, with every timer later by `shift`.
---@param queue graze.TimerQueue
---@param shift number
function timers.rebuild(queue, shift)
  queue.heap = {}
  for _, timer in pairs(queue.by_id) do
    timer.start, timer.due = timer.start + shift, timer.due + shift
    settle(queue.heap, timer, #queue.heap + 1)
  end
end

---Emits the event of every timer that is due, soonest first.
---@param queue graze.TimerQueue
---@param now number
---@param emit fun(event: string, ...: any)
function timers.run(queue, now, emit)
  local heap = queue.heap
  while heap == queue.heap and heap[1] and heap[1].due <= now + TOLERANCE do -- A restore replaces the heap.
    local timer = heap[1]
    if timer.repeats then
      timer.count = timer.count + 1
      timer.due = timer.start + timer.count * timer.delay -- A sum would drift.
      settle(heap, timer, 1)
    else
      timers.cancel(queue, timer.id)
    end
    emit(timer.event, table.unpack(timer.arguments, 1, timer.arguments.n))
  end
end

return timers
