-- Calls every function with wrong, stale and extreme arguments. Each must work or raise an error.
local graze, specimens = require "graze", require "specimens"

local function pick(list) return list[math.random(#list)] end

local function kill(object)
  local finalizer = debug.getmetatable(object).__gc
  if finalizer then finalizer(object) end
end

-- Each entry is a function, and the object that it is a method of.
local function list_calls(objects)
  local calls = {}
  local function add(members, object)
    for _, name in ipairs(specimens.functions_in(members)) do
      if name ~= "__gc" then calls[#calls + 1] = { members[name], object } end
    end
  end
  add(graze)
  for _, object in ipairs(objects) do
    add(specimens.members_of(object), object)
    add(debug.getmetatable(object), object)
  end
  return calls
end

-- A table whose length is enormous although it holds almost nothing.
local function sparse()
  local items = {}
  for bit = 40, 0, -1 do items[3 << bit] = 1; items[1 << bit] = 1 end
  return items
end

local function list_values(made, meddle)
  local removed = made.World:add { shape = made.Shape }
  removed:remove()
  return {
    0, 1, 1, 2, -1, 0.5, 1e15, 1e-320, 0 / 0, math.huge, math.maxinteger, math.mininteger, true, false,
    "", "a", "~a | b", "a\0", "%s", "position", "shape", "tags", "data", "x", "point", io.stdout, removed,
    {}, { 0, 1, 0 }, { 0, 0, 0, 1 }, { 1, 1, 1 }, { 0, 5, 0, 0, -1, 0, 9 }, sparse(), meddle, graze.sphere(0),
    { test = meddle }, { exclude = { removed, made.Body } }, { exclude = sparse() }, { scale = 0 },
    { shape = made.Shape, tags = "a", friend = made.Body }, { columns = 2, rows = 2, heights = meddle },
    setmetatable({}, { __index = meddle }),
  }
end

local function run_round()
  local made, objects = specimens.make(), {}
  for class in pairs(made) do objects[#objects + 1] = class end
  table.sort(objects)
  for i, class in ipairs(objects) do objects[i] = made[class] end

  local function meddle()
    local choice = math.random(30)
    if choice == 1 then kill(pick(objects)) end
    pcall(function()
      local body = pick(made.World:bodies())
      if choice % 3 == 0 then body:remove() else body.shape = graze.box(choice) end
      made.World:add { shape = graze.sphere(1), tags = "a b" }
      made.World:step(0)
    end)
    return 1
  end

  local calls, values, worked = list_calls(objects), list_values(made, meddle), 0
  table.move(objects, 1, #objects, #values + 1, values)
  made.World:on_enter("a", "b", function(_, _, _) meddle() end)
  for _ = 1, 2000 do
    local call, arguments = pick(calls), {}
    for i = 1, math.random(0, 4) do arguments[i] = pick(values) end
    if call[2] and math.random(8) > 1 then table.insert(arguments, 1, call[2]) end
    if math.random(50) == 1 then setmetatable({}, { __gc = meddle }) end
    local ok, result = pcall(call[1], table.unpack(arguments))
    assert(ok or type(result) == "string")
    if ok then worked = worked + 1 end
    if ok and type(result) == "function" then pcall(result) end
  end
  return worked
end

describe("misuse", function()
  it("never crashes", function()
    math.randomseed(tonumber(os.getenv "GRAZE_TEST_SEED") or 1)
    collectgarbage("incremental", 100, 400, 8) -- Finalizers then run in the middle of calls.
    local worked = 0
    for _ = 1, 20 do worked = worked + run_round() end
    assert(worked > 1500)
  end)
end)
