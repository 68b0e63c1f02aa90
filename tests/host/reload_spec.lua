local driver, scene = require "driver", require "scene"

after_each(scene.stop)

local code

local function play(text, modules)
  code = "local state, world = game.state(), game.world; " .. text
  scene.start(code, modules)
  scene.step()
  return scene.output()
end

-- Takes pairs of old and new text, and gives what the reload reported.
local function try(...)
  for i = 1, select("#", ...), 2 do
    local old, new = select(i, ...)
    local first, last = code:find(old, 1, true)
    code = code:sub(1, assert(first, old) - 1) .. new .. code:sub(last + 1)
  end
  scene.rewrite(code)
  return driver.reload()
end

local function after(updates)
  scene.step(updates)
  return scene.output()
end

-- Gives what the reload and one update print.
local function edit(...)
  assert.is_nil((try(...)))
  return after(1)
end

local function each_update(values) return (' game.on("update", function() print(%s) end) '):format(values) end

describe("state", function()
  for _, case in ipairs {
    { "gains a nested table", "{ a = 1 }", "state.a = 2", "{ a = 1, b = { c = 3 } }", "state.a, state.b.c", "2 3" },
    { "gains a deep key", "{ a = { b = 1 } }", "state.a.b = 2", "{ a = { c = 3 } }", "state.a.b, state.a.c", "2 3" },
    { "takes a table that became a number", "{ a = {} }", "state.a.b = 2", "{ a = 5 }", "state.a", "5" },
    { "takes a number that became a table", "{ a = { b = 1 } }", "", "{ a = { b = { 4 } } }", "state.a.b[1]", "4" },
    { "keeps a value unlike its default", "{ a = false }", "state.a = 3", "{ a = false }", "state.a", "3" },
    { "keeps a list that has been emptied", "{ a = { 1 } }", "state.a[1] = nil", "{ a = { 1, 2 } }", "#state.a", "0" },
    { "keeps what has no default now", "{ a = 1 }", "", "{}", "state.a", "1" },
    { "keeps the camera itself", "{}", "state.eye = game.camera", "{ }", "rawequal(state.eye, game.camera)", "true" },
  } do
    it(case[1], function()
      play(("game.state %s; game.on('start', function() %s end) --"):format(case[2], case[3]))
      assert.equal(case[6], edit("game.state " .. case[2], "game.state " .. case[4], "--", each_update(case[5])))
      assert.equal(case[6], edit())
    end)
  end

  it("is live at the top level, so a local may stand for a part of it", function()
    play [[local bag = game.state { bag = { n = 0 } }.bag; print(bag.n)
      game.on("update", function() bag.n = bag.n + 1; print(state.bag.n) end)]]
    assert.equal("1; 2", edit())
  end)

  it("shares tables with bodies, and keeps a removed body", function()
    play([[game.on("start", function()
      state.team = { n = 0 }
      state.a = world:add { shape = graze.box(1), team = state.team }
      state.gone = world:add { shape = graze.box(1), team = state.team }
      state.gone:remove()
    end)]] .. each_update "state.a.team == state.team, state.gone.team == state.team, world:bodies()[1] == state.a")
    for _ = 1, 2 do assert.equal("true true true", edit()) end
  end)

  it("goes on with its random numbers, whatever the top level draws", function()
    local text = "local _ = math.random()" .. each_update "math.random(1e9)"
    play(text)
    local unbroken = after(1)
    play(text)
    assert.equal(unbroken, edit())
  end)
end)

describe("classes", function()
  local brains = [[local Brain = game.class("Brain", {}); Brain.__index = Brain
    function Brain:think() return self.n + 1 end
    if state.brain then print(state.brain:think()) end
    game.on("start", function()
      state.brain, state.by_class = setmetatable({ n = 10 }, Brain), { [Brain] = Brain }
      state.body = world:add { shape = graze.box(1), brain = setmetatable({ n = 20 }, Brain), class = Brain }
    end)]] .. each_update "state.body.brain:think(), state.by_class[Brain] == Brain, state.body.class == Brain"

  it("give their instances the new methods", function()
    play(brains)
    assert.equal("12; 22 true true", edit("+ 1", "+ 2"))
  end)

  it("are missed by name", function()
    play(brains)
    assert.matches("class 'Brain'", try('game.class("Brain", {})', "{}", "if state.brain then", "if false then"))
    assert.equal("21 true true", after(1))
  end)
end)

describe("a value that cannot be carried refuses the reload, by its path:", function()
  for path, setting in pairs {
    ["state.enemies[3].think"] = "state.enemies = { 1, 2, { think = function() end } }",
    ["state.task"] = "state.task = coroutine.create(print)",
    [".on_hit"] = "world:add { shape = graze.box(1), on_hit = function() end }",
  } do
    it(path, function()
      play(('game.on("start", function() %s end)'):format(setting) .. each_update "'old'")
      assert.matches(path, try("'old'", "'new'"), 1, true)
      assert.equal("old", after(1))
    end)
  end
end)

describe("kinds", function()
  it("update their bodies, except for what a body has of its own", function()
    play([[local Ball = game.kind("ball", { shape = graze.sphere(1), speed = 5, loot = { 1 }, old = true })
      function Ball:name() return "a" end
      game.on("start", function() game.spawn "ball"; game.spawn("ball", { speed = 1, shape = graze.sphere(3) }) end)
      game.on("update", function()
        for _, b in ipairs(world:bodies()) do print(b.speed, b.shape.radius, b.loot[1], b:name(), b.old, b.trigger) end
      end)]])
    assert.equal("8 2.0 7 b nil true; 1 3.0 7 b nil true",
      edit("sphere(1), speed = 5, loot = { 1 }, old =", "sphere(2), speed = 8, loot = { 7 }, trigger =", '"a"', '"b"'))
  end)

  it("leave a character standing, and no pair entering or leaving", function()
    play [[local Hero = game.kind("hero", { shape = graze.capsule(0.4, 1.8), mover = {} })
      game.kind("floor", { shape = graze.box(9, 1, 9), static = true })
      game.kind("zone", { shape = graze.box(3), trigger = true })
      game.on("start", function()
        game.spawn "floor"; game.spawn "zone"; state.hero = game.spawn("hero", { position = { 0, 1.5, 0 } })
        state.hero:move(0, -1, 0)
      end)
      game.on_enter("hero", nil, function() print "enter" end)
      game.on_exit("hero", nil, function() print "exit" end)
      function Hero:update() print(self.grounded); self:move(0, -0.1, 0) end]]
    assert.equal("true", edit())
    assert.equal("true; true", after(2))
    assert.equal("exit; exit", edit("print(self.grounded); self:move(0, -0.1, 0)", "self.position = { 0, 9, 0 }"))
  end)
end)

describe("a reload that fails changes nothing:", function()
  local before = [[game.config { rate = 60 }; game.camera.fov = 1; input.bind { go = "a" }; game.every(1, "tick")
    local Ball = game.kind("ball", { shape = graze.sphere(1), speed = 5, mover = {} })
    function Ball:name() return "a" end
    game.on_enter("ball", "ball", function() print "enter" end)
    game.on_exit("ball", "ball", function() print "exit" end)
    game.on_stay("ball", "ball", function() print "stay" end)
    game.on("start", function() state.bag = {}; state.a = game.spawn("ball", { bag = state.bag }) end)
    game.on("start", function() game.spawn "ball" end)
    game.on("update", function(dt)
      local a = state.a
      print(dt, game.camera.fov, input.down "go", a.speed, a.shape.kind, a:name(), a.bag == state.bag, state.bag.n)
    end) ]]
  for name, ending in pairs {
    ["a syntax error"] = "x = = 1",
    ["an error at the end of the top level"] = "error 'boom'",
    ["a bad kind"] = "game.kind('z', { color = 'blurple' })",
    ["a kind that its bodies cannot take"] = "Ball.shape = graze.mesh({ 0, 0, 0, 1, 0, 0, 0, 1, 0 }, { 1, 2, 3 })",
    ["changing a body"] = "state.a.speed = 1",
  } do
    it(name, function()
      play(before)
      scene.push "a"
      local unbroken = after(1)
      assert.is_string(try("rate = 60", "rate = 30", "fov = 1", "fov = 2", '"a" }', '"b" }', "speed = 5", "speed = 8",
        'return "a"', 'return "b"', "n)\n    end) ",
        "n)\n    end) world:ignore('ball', 'ball'); state.bag.n = 1; game.quit(); " .. ending))
      assert.equal(unbroken, after(1))
      assert.matches("old code", scene.text())
      code = "local state, world = game.state(), game.world; " .. before
      assert.equal(unbroken, edit())
      assert.equal("", scene.text())
    end)
  end

  it("running out of memory at any point", function()
    play(before)
    local unbroken, start = after(1), scene.allocations()
    edit()
    local total, refused = scene.allocations() - start, 0
    for request = 1, total do
      if request < 150 or request > total - 250 or request % 23 == 0 then
        refused = refused + (driver.reload(request) and 1 or 0)
        assert.equal(unbroken, after(1))
      end
    end
    assert.is_true(refused > 0)
  end)
end)

describe("timers", function()
  local ticks = ' game.on("tick", function(label) print(label or game.frame) end)'
  for _, case in ipairs { -- The reload comes after update 45, and 135 more follow.
    { "keep their phase", 'game.every(1, "tick")', 'game.every(1, "tick")', "60; 120; 180" },
    { "take new arguments", 'game.after(1, "tick", "a")', 'game.after(1, "tick", "b")', "b" },
    { "do not fire twice", 'game.after(0.5, "tick")', 'game.after(0.5, "tick")', "" },
    { "count a longer period from the last firing", 'game.every(0.5, "tick")', 'game.every(1, "tick")', "90; 150" },
    { "fire once for a shorter one", 'game.every(9, "tick")', 'game.every(0.7, "tick")', "46; 87; 129; 171" },
    { "start when they are added", "local _", 'game.after(1, "tick")', "105" },
    { "end when they are deleted", 'game.every(1, "tick")', "", "" },
    { "keep their phase when another comes before", 'game.every(2, "tick")',
      'game.every(1.5, "tick"); game.every(2, "tick")', "120; 135" },
    { "from play run on", 'game.on("start", function() game.after(1, "tick") end)', "", "60" },
    { "that play cancelled stay so", 'local t = game.every(1, "tick"); game.on("start", function() game.cancel(t) end)',
      'game.every(1, "tick")', "" },
    { "hold at a new rate", 'game.after(1, "tick")', 'game.config { rate = 120 } game.after(1, "tick")', "75" },
  } do
    it(case[1], function()
      play(case[2] .. ticks)
      after(44)
      assert.is_nil((try(case[2], case[3])))
      assert.is_nil((try()))
      assert.equal(case[4], after(135))
    end)
  end
end)

describe("what play set up:", function()
  it("the camera stays, except for a part whose line was edited", function()
    play([[game.camera.fov = 1; game.camera.position = { 1, 2, 3 }
      game.on("start", function() game.camera.fov, game.camera.position = 0.5, { 7, 8, 9 } end)]] ..
      each_update "game.camera.fov, game.camera.position.x, game.camera.viewport[3] // 1 | 0")
    assert.equal("0.5 7.0 800", edit())
    assert.equal("0.5 4.0 800", edit("1, 2, 3", "4, 2, 3"))
  end)

  it("ignores and bindings stay", function()
    play([[input.bind { go = "a" }; game.on("start", function()
      input.bind { go = "b" }; world:ignore("x", "x"); world:ignore("x", "y")()
      for _, tag in ipairs { "x", "x", "y" } do world:add { shape = graze.box(1), tags = tag } end
    end)]] .. each_update "input.down 'go', world:pair_count()")
    scene.push "b"
    for _ = 1, 3 do assert.equal("true 2", edit()) end
  end)

  it("a handler ends, and is named unless \"reload\" adds it again", function()
    play 'local function add()\ngame.on("update", function() print "here" end) end game.on("start", add) --'
    assert.equal("here", edit("--", 'game.on("reload", add)'))
    assert.matches("^main.lua:2: this handler was added during play", try('game.on("reload", add)', ""))
    assert.equal("", after(1))
  end)

  it("a module is checked before play needs it", function()
    play(each_update "(require 'late')", { ["late.lua"] = "return 1" })
    scene.write("late.lua", "\nreturn = 2")
    assert.matches("^late.lua:2:", try())
    assert.equal("1", after(1))
    scene.write("late.lua", "return 2")
    assert.equal("2", edit())
  end)
end)

describe("after an error, a good save", function()
  it("goes on from the same frame, with the state", function()
    play([[game.on("update", function() state.n = (state.n or 0) + 1; assert(game.frame < 2) end)]] ..
      each_update "game.frame, state.n")
    scene.step(100)
    assert.is_string(try("assert(", "assert(("))
    assert.is_string((driver.error()))
    assert.equal("3 3", edit("assert((game.frame < 2)", ""))
  end)

  it("goes on even if the memory was full", function()
    play([[game.config { memory = 4 }; state.n = state.n or 7
      game.on("update", function() while game.frame > 1 do _G.list = { _G.list } end end)]] .. each_update "state.n")
    scene.step()
    assert.equal("7", edit("game.frame > 1", "false", "or 7", "or 8"))
  end)

  for name, fault in pairs { ["the top level"] = "error 'x'", start = "game.on('start', function() error 'x' end)" } do
    it("starts afresh if the error was in " .. name, function()
      code = "game.on('start', function() game.world:add { shape = graze.box(1) } end) " .. fault ..
        each_update "game.frame, game.world:count()"
      scene.start(code)
      scene.step(5)
      assert.equal("1 1", edit(fault, ""))
    end)
  end
end)

it("1,000 reloads leak nothing, good or bad", function()
  play [[local Ball = game.kind("ball", { shape = graze.sphere(1), loot = {} }); local Bag = game.class("Bag", {})
    function Ball:update() self.age = game.frame end
    game.every(0.1, "tick"); world:ignore("a", "b"); game.on_stay("ball", "ball", function() end)
    game.on("reload", function() world:ignore("c", "d") end)
    game.on("start", function() for i = 1, 3 do state[i] = game.spawn("ball", { bag = setmetatable({}, Bag) }) end end)
    --error()]]
  local function least_memory_of(rounds)
    local least = math.huge
    for _ = 1, rounds do
      assert.is_string(try("--error", "error"))
      edit("error", "--error")
      least = math.min(least, (select(2, scene.allocations())))
    end
    return least
  end
  least_memory_of(40)
  local early = least_memory_of(20)
  least_memory_of(420)
  assert.is_true(least_memory_of(20) - early < 1000) -- Less than the smallest block for each round.
end)
