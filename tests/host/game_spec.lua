local driver, scene = require "driver", require "scene"

local BALL = 'local Ball = game.kind("ball", { shape = graze.sphere(1), speed = 2 }); '

local function play(cases)
  for _, case in ipairs(cases) do
    it(case[1], function()
      scene.start(case[2], case.modules)
      scene.step(case.steps or 1)
      assert.equal(case[3], scene.output())
    end)
  end
end

after_each(scene.stop)

describe("an update", function()
  play {
    { "has its phases in order", BALL .. [[
      function Ball:update() print "kind" end
      game.on_enter("ball", "ball", function() print "enter" end)
      for _, event in ipairs { "after_step", "update", "timer" } do game.on(event, function() print(event) end) end
      game.on("start", function() game.spawn "ball"; game.spawn "ball"; game.after(0, "timer") end)]],
      "timer; kind; kind; update; enter; after_step" },
    { "counts frames and time", [[game.config { rate = 4 }
      game.on("start", function() print(game.frame) end)
      game.on("update", function(dt) print(game.frame, game.time, dt) end)]],
      "0; 1 0.25 0.25; 2 0.5 0.25", steps = 2 },
    { "gives enter, stay and exit", BALL .. [[
      game.kind("gate", { shape = graze.sphere(1), trigger = true })
      for _, name in ipairs { "enter", "stay", "exit" } do
        game["on_" .. name]("ball", "gate", function(a, b) print(name, a.kind, b.kind, game.frame) end)
      end
      game.on("start", function()
        game.spawn("gate")
        game.spawn("ball", { position = { -4, 0, 0 }, velocity = { 150, 0, 0 } })
      end)]],
      "enter ball gate 1; stay ball gate 2; exit ball gate 3", steps = 4 },
  }

  it("allocates nothing for thousands of bodies that update and draw", function()
    scene.start(BALL .. [[
      function Ball:update(dt)
        local x, y, z = self:xyz()
        self:set_position(x, y + input.axis("down", "up") * self.speed * dt, z)
      end
      game.on("draw", function(draw) draw:text(0, 0, "steady", "red"); assert(game.drawn == 2000) end)
      game.on("start", function()
        game.camera.position = { 0, 0, 500 }
        for i = 0, 1999 do game.spawn("ball", { position = { i % 50 * 3, i // 50 * 3, 0 } }) end
        game.every(0.02, "tick", 1)
      end)]])
    local function allocations_after(frames)
      for _ = 1, frames do
        scene.step()
        scene.text()
      end
      return scene.allocations()
    end
    assert.equal(allocations_after(10), allocations_after(10))
  end)
end)

describe("state", function()
  play {
    { "merges defaults deeply and keeps live values", [[
      local state = game.state { score = 1, off = false, deep = { a = 1 }, list = { 1, 2, 3 }, shape = {} }
      state.score, state.shape, state.list[3] = 7, 5, nil
      local again = game.state { score = 0, off = true, deep = { a = 0, b = 2 }, list = { 1, 2, 3 }, shape = { x = 1 } }
      print(again == state, state.score, state.off, state.deep.a, state.deep.b, #state.list, state.shape)]],
      "true 7 false 1 2 2 5" },
    { "copies defaults, with their sharing and cycles", [[
      local shared = { n = 1 }
      shared.self = shared
      local state = game.state { a = shared, b = shared }
      print(state.a == state.b, state.a.self == state.a, state.a == shared)]],
      "true true false" },
  }
end)

describe("a kind", function()
  play {
    { "gives fields, methods and a tag", BALL .. [[
      function Ball:double() return self.speed * 2 end
      game.on("start", function()
        local plain, fast = game.spawn "ball", game.spawn("ball", { speed = 5, tags = "fast" })
        print(plain:double(), fast:double(), game.world:count "ball", game.world:count "ball fast")
      end)]],
      "4 10 2 1" },
    { "passes an edit on to bodies with no value of their own", BALL .. [[
      game.on("start", function()
        local plain, fast = game.spawn "ball", game.spawn("ball", { speed = 5 })
        Ball.speed = 3
        print(pcall(function() Ball.color = "no such" end) == false, Ball.color, plain.speed, fast.speed)
      end)]],
      "true nil 3 5" },
    { "updates each of its bodies once, and no body that only shares its tag", BALL .. [[
      local Cube = game.kind("cube", { shape = graze.box(1, 1, 1), tags = "ball" })
      function Ball:update() print("ball", self.id) end
      function Cube:update() print("cube", self.id) end
      game.on("start", function()
        game.spawn "cube"
        game.spawn "ball"
        game.world:add { shape = graze.sphere(1), tags = "ball" }
      end)]],
      "cube 1; ball 2" },
    { "keeps its update apart from those of many other kinds, and from a body's own", [[
      local calls = 0
      local function expecting(n) return function(self) assert(self.n == n); calls = calls + 1 end end
      for n = 1, 70 do game.kind("k" .. n, { shape = graze.sphere(1), n = n, update = expecting(n) }) end
      game.on("start", function()
        for i = 1, 300 do
          game.spawn("k" .. math.random(70), i % 3 == 0 and { n = -i, update = expecting(-i) } or nil)
        end
        game.spawn("k1", { update = false })
      end)
      game.on("update", function() print(calls) end)]],
      "300" },
    { "skips bodies removed in this update, and starts new ones in the next", BALL .. [[
      local second
      function Ball:update()
        print(game.frame, self.id)
        if second.alive then second:remove(); game.spawn "ball" end
      end
      game.on("start", function() game.spawn "ball"; second = game.spawn "ball" end)]],
      "1 1; 2 1; 2 3", steps = 2 },
  }
end)

describe("events", function()
  play {
    { "pass their arguments to each handler in order", [[
      game.on("ping", function(...) print("a", ...) end)
      game.on("ping", function(...) print("b", select("#", ...)) end)
      game.emit("ping", 1, nil)
      game.emit "unheard"]],
      "a 1 nil; b 2" },
    { "survive handlers that cancel and add handlers", [[
      local first, second
      first = game.on("ping", function() print "a"; first(); second(); game.on("ping", function() print "d" end) end)
      second = game.on("ping", function() print "b" end)
      game.on("ping", function() print "c" end)
      game.emit "ping"
      game.emit "ping"]],
      "a; c; c; d" },
  }
end)

describe("timers", function()
  local TICK = 'game.on("tick", function(...) print(game.frame, ...) end); '
  play {
    { "fire on the exact update", TICK .. 'for _, s in ipairs { 1, 0.1, 0.11, 0 } do game.after(s, "tick", s) end',
      "1 0; 6 0.1; 7 0.11; 60 1", steps = 100 },
    { "follow a rate that is set after them", TICK .. 'game.every(1, "tick"); game.config { rate = 10 }',
      "10; 20", steps = 25 },
    { "fire oldest first when due together", TICK .. 'game.every(0.1, "tick", "a"); game.after(0.3, "tick", "b")',
      "6 a; 12 a; 18 a; 18 b", steps = 18 },
    { "wait for the next update when set by a timer", TICK .. [[
      game.on("tick", function() game.after(0, "tick") end)
      game.after(0, "tick")]],
      "1; 2; 3", steps = 3 },
    { "can cancel themselves", TICK .. [[
      local id = game.every(0.05, "tick")
      game.on("tick", function() print(game.cancel(id), game.cancel(id), game.cancel(nil)) end)]],
      "3; true false false", steps = 10 },
    { "do not drift, even when faster than updates", [[
      local counts = { [0.1] = 0, [0.007] = 0, [1 / 3] = 0 }
      for period in pairs(counts) do game.every(period, "tick", period) end
      game.on("tick", function(period) counts[period] = counts[period] + 1 end)
      game.on("update", function()
        if game.frame == 42000 then print(counts[0.1], counts[0.007], counts[1 / 3]) end
      end)]],
      "7000 100000 2100", steps = 42000 },
    { "match a plain list under random adds and cancels", [[
      local due, fired = {}, 0
      game.on("tick", function(key) assert(due[key.id] == game.frame); due[key.id], fired = nil, fired + 1 end)
      game.on("update", function()
        for _, frame in pairs(due) do assert(frame > game.frame) end
        for _ = 1, 5 do
          local key, wait = {}, math.random(50)
          key.id = game.after(wait / 60, "tick", key)
          due[key.id] = game.frame + wait
          local victim = key.id - math.random(200)
          assert(game.cancel(victim) == (due[victim] ~= nil))
          due[victim] = nil
        end
        if game.frame == 400 then print(fired > 500) end
      end)]],
      "true", steps = 400 },
  }
end)

describe("require", function()
  play {
    { "finds the game's modules, once each", 'print(require "near" == require "near", (require "LOUD"))', "true 2",
      modules = { ["near.lua"] = "return {}", ["LOUD.LUA"] = "\xEF\xBB\xBFreturn 2\r\n" } },
    { "does not look in the current folder", 'print((pcall(require, "tests.host.scene")))', "false" },
  }
end)

describe("F5", function()
  it("starts again from the files as they are now", function()
    local code = BALL .. [[
      local state = game.state { starts = 0 }
      game.every(0.05, "tick")
      game.on("tick", function() print("tick", game.frame) end)
      game.on("start", function()
        state.starts = state.starts + 1
        game.spawn "ball"
        print("%s", state.starts, game.world:count(), game.window_size())
      end)]]
    scene.start(code:format "old")
    scene.step(2)
    scene.rewrite(code:format "new")
    scene.tap "f5"
    scene.step(4)
    assert.equal("old 1 1 800 600; new 1 1 800 600; tick 3", scene.output())
  end)

  it("recovers from an error", function()
    scene.start "this is not Lua"
    assert.truthy(driver.error())
    scene.rewrite 'print "mended"'
    scene.tap "f5"
    scene.step()
    assert.equal("mended", scene.output())
  end)
end)
