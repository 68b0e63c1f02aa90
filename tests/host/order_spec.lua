local scene = require "scene"

-- The functions are captured before the game asks for order.
local PRELUDE = [[
  local pairs, next, sort = pairs, next, table.sort
  game.config { deterministic = true }
  local function keys(t, name)
    local by_pairs, by_next = {}, {}
    for key, value in pairs(t) do by_pairs[#by_pairs + 1] = tostring(name and value or key) end
    if getmetatable(t) then return table.concat(by_pairs, " ") end
    for key, value in next, t do by_next[#by_next + 1] = tostring(name and value or key) end
    assert(table.concat(by_pairs, " ") == table.concat(by_next, " "))
    return table.concat(by_next, " ")
  end
]]

local function play(cases)
  for _, case in ipairs(cases) do
    it(case[1], function()
      scene.start(PRELUDE .. 'game.on("start", function() ' .. case[2] .. " end)")
      assert.equal(case[3], scene.output())
    end)
  end
end

after_each(scene.stop)

describe("a deterministic traversal", function()
  play {
    { "takes numbers, strings, then booleans",
      'print(keys { [true] = 1, b = 1, [2.5] = 1, ab = 1, [false] = 1, a = 1, [-1] = 1, "x", [""] = 1, B = 1 })',
      "-1 1 2.5  B a ab b false true" },
    { "tells the largest numbers apart",
      "print(keys({ [2 ^ 63] = 3, [math.maxinteger] = 2, [math.maxinteger - 1] = 1, [1 / 0] = 4 }, true))", "1 2 3 4" },
    { "takes bodies by id, and then other objects oldest first", [[
      local makers = {
        function() return {} end, function(i) return function() return i end end, coroutine.create,
        function() return graze.vec3(0, 0, 0) end, function() return ("a"):gmatch "a" end,
        function() return graze.sphere(1):at(0, 0, 0) end,
      }
      local set, want = {}, {}
      for i = 1, 300 do
        set[makers[i % #makers + 1](print)], want[i], want[i + 300] = 300 + i, i, 300 + i
        set[game.world:add { shape = graze.sphere(1) }] = i
        for _ = 1, 50 do local _ = {} end
        collectgarbage "step" -- So that addresses are used again.
      end
      print(keys(set, true) == table.concat(want, " "))]], "true" },
    { "keeps the order of objects through a restore", [[
      local set, newest_first = {}, {}
      for i = 1, 40 do
        local key = i % 2 == 0 and {} or graze.vec3(0, 0, 0)
        set[key], newest_first[41 - i] = i, key
      end
      local body = game.world:add { shape = graze.sphere(1), bag = { newest_first, set } }
      game.world:restore(game.world:snapshot())
      print(body.bag[2] ~= set, keys(body.bag[2], true) == keys(set, true))]], "true true" },
    { "orders the fields of a body",
      "print(keys(game.world:add { shape = graze.sphere(1), e = 1, d = 1, c = 1, b = 1, a = 1 }))", "a b c d e" },
    { "leaves a script's __pairs alone",
      'print(keys(setmetatable({ a = 1 }, { __pairs = function() return ("zyx"):gmatch "." end })))', "z y x" },
    { "sees fields cleared and assigned on the way", [[
      for _, walk in ipairs { pairs, function(t) return next, t end } do
        local t = { a = 1, b = 2, c = 3, d = 4 }
        for key, value in walk(t) do
          print(key, value)
          t[key], t.c, t.d = nil, nil, t.d and key ~= "d" and 9 or nil
          collectgarbage()
        end
        assert(next(t) == nil)
      end]], "a 1; b 2; d 9; a 1; b 2; d 9" },
    { "nests, and sees keys added after one was abandoned", [[
      local t, count = { a = 1, c = 1, d = 1 }, 0
      for _ in next, t do for _ in next, t do count = count + 1 end end
      next(t, "a")
      t.b = 1
      print(count, keys(t))]], "9 a b c d" },
    { "goes through a large table with next", [[
      local t, count, last = {}, 0, ""
      for i = 1, 100000 do t["k" .. i] = true end
      for key in next, t do assert(key > last); count, last, t[key] = count + 1, key, nil end
      print(count)]], "100000" },
  }

  it("holds above the line that asks for it", function()
    scene.start "for key in pairs { e = 1, d = 1, c = 1, b = 1, a = 1 } do print(key) end"
    assert.equal("a; b; c; d; e", scene.output())
  end)
end)

describe("a deterministic sort", function()
  play {
    { "keeps ties in order, at every length", [[
      for count = 0, 300 do
        local list = {}
        for i = 1, count do list[i] = { rank = math.random(5), place = i } end
        sort(list, function(a, b) return a.rank < b.rank end)
        for i = 2, count do
          local a, b = list[i - 1], list[i]
          assert(a.rank < b.rank or a.rank == b.rank and a.place < b.place)
        end
      end
      local words = { "c", "a", "b" }
      sort(words)
      print(table.unpack(words))]], "a b c" },
    { "changes nothing when a comparison fails",
      'local list = { 3, 2, 1, "x" }; print(pcall(sort, list) == false, table.unpack(list))', "true 3 2 1 x" },
  }
end)

describe("math.random", function()
  it("gives what stock Lua does for a seed", function()
    local code = [[math.randomseed(42, 7)
      return ("%a %d %d %d %d"):format(math.random(), math.random(6), math.random(-5, 1000), math.random(0),
        math.random(math.mininteger, math.maxinteger))]]
    scene.start("print((function() " .. code .. " end)())")
    assert.equal(load(code)(), scene.output())
  end)

  play {
    { "refuses what stock Lua does",
      "for _, bad in ipairs { { -1 }, { 2, 1 }, { 1.5 }, { 1, 2, 3 }, { {} } } do " ..
        "assert(not pcall(math.random, table.unpack(bad))) end print 'refused'", "refused" },
  }

  it("is not moved on by draw handlers", function()
    local function after(frames)
      scene.start [[game.on("draw", function() math.random() end)
        game.on("update", function() print(math.random()) end)]]
      for _ = 1, frames do scene.draw() end
      scene.step()
      return scene.output()
    end
    assert.equal(after(0), after(3))
  end)
end)
