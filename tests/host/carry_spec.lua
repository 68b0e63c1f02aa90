-- What must come through a save, a snapshot and a reload unchanged.
local driver, scene = require "driver", require "scene"

after_each(scene.stop)

local PRELUDE = [[
  require("graze.game.native").save_place = function() return game.folder .. "saves" end
  local state, world, keys = game.state(), game.world, {}
  game.on("press", function(name) keys[name]() end)
  function keys.s() assert(game.save "a") end
  function keys.l() assert(game.load "a") end
  function keys.t() state.mark = game.snapshot() end
  function keys.r() game.restore(state.mark) end
]]

local function press(key, frames)
  scene.tap(key)
  scene.step(frames)
  return scene.output()
end

local function reload(code)
  scene.rewrite(PRELUDE .. code)
  assert.is_nil((driver.reload()))
end

local SHAPES = [[
  local function shapes()
    local cloud, list = {}, {}
    for i = 1, 90 do cloud[i] = math.random() - 0.5 end
    local turn = graze.euler(0.3, 0.7, 1.1)
    local figure = graze.compound { { name = "head", shape = graze.sphere(0.3), position = { 0, 0.5, 0 } },
      { name = "arm", shape = graze.capsule(0.1, 0.9), rotation = turn },
      { shape = graze.compound { { name = "toe", shape = graze.cylinder(0.2, 0.7), rotation = turn } } } }
    for i = 1, 20 do list[i] = graze.capsule(math.random() / 3, 0.7 + math.random()) end
    for _, shape in ipairs { graze.hull(cloud), graze.hull { 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1 },
      graze.hull { 0, 0, 0, 1, 1, 1, 0.5, 0.5, 0.5 }, graze.hull { 0.1, 0.2, 0.3 }, graze.cylinder(0.3, 0.9),
      graze.box(0.3, 0.7, 1.1), graze.sphere(0.37), graze.triangle({ 0, 0, 0 }, { 1, 0, 0.1 }, { 0, 0.3, 1 }),
      figure, graze.plane { 0.1, 1, 0.2 }, graze.mesh({ 0, 0, 0, 1, 0, 0, 0, 0, 1 }, { 1, 2, 3 }),
      graze.terrain { columns = 2, rows = 2, spacing = 0.7, heights = { 0, 0.1, 0.2, 0.1 } } } do
      list[#list + 1] = shape
      list[#list + 1] = shape:scaled { 1.3, -0.7, 2.1 }
    end
    return list, figure
  end
  game.on("start", function()
    local list, figure = shapes()
    state.shapes, state.hit = list, graze.raycast(figure, { 0, 5, 0 }, { 0, -1, 0 })
    world:add { shape = graze.plane { 0, 1, 0 }, static = true }
    state.hero = world:add { shape = graze.capsule(0.4, 1.7), position = { 0, 0.9, 3 }, mover = { snap = 0.2 } }
    world:add { shape = figure, position = { 0, 3, 3 }, trigger = true }:attach(state.hero)
    for i = 21, 34 do
      world:add { shape = list[i], position = { i * 4, 2.5, 0 }, velocity = { 1, -9, 0 }, response = "bounce" }
    end
  end)
  game.on("update", function() state.hero:move(0.05, -0.1, 0) end)
  local function show(...) for _, n in ipairs { ... } do print(("%a"):format(n)) end end
  function keys.q()
    for _, shape in ipairs(state.shapes) do
      local contact = graze.contact(graze.box(0.2, 0.3, 0.4):at({ 0.1, 0.2, 0.1 }, graze.euler(1, 2, 3)), shape)
      local hit = graze.raycast(shape, { 0.11, 5, 0.13 }, { 0.01, -1, 0.01 })
      show(contact.distance, contact.normal:unpack())
      if hit then print(hit.part, hit.triangle); show(hit.distance, hit.normal:unpack()) end
    end
    print(state.hit.part, state.hero.grounded, world:hash())
  end
]]

describe("every kind of shape and movement", function()
  for name, way in pairs { save = { "s", "l" }, snapshot = { "t", "r" } } do
    it("gives the same bits after a reload and a " .. name, function()
      scene.start(PRELUDE .. SHAPES)
      scene.step(3)
      press(way[1], 30)
      local expected = press "q"
      assert.matches("head true %-?%d+$", expected)
      reload(SHAPES)
      press(way[2], 30)
      assert.equal(expected, press "q")
    end)
  end
end)

it("a load follows the top-level timers of newer code", function()
  local code = [[game.on("tick", print); game.every(0.5, "tick", "kept"); ]]
  scene.start(PRELUDE .. code .. [[game.every(0.5, "old"); game.on("old", error)]])
  press("s", 10)
  code = code .. [[local id = game.every(0.25, "new"); game.on("new", function() print "new" end)
    function keys.c() game.cancel(id) end]]
  reload(code)
  assert.equal("new; kept; new", press("l", 35))
  assert.equal("kept", press("c", 30))
end)

it("a kind in the state is linked again by name", function()
  local code = [[local Foe = game.kind("foe", { hp = %d })
    game.on("start", function() state.next = Foe end)
    function keys.q() print(state.next == Foe, state.next.hp) end]]
  scene.start(PRELUDE .. code:format(1))
  press "s"
  reload(code:format(2))
  assert.equal("true 2", press "q")
  press "l"
  assert.equal("true 2", press "q")
end)

it("a rewind buffer in the state survives a reload, lets go of old snapshots, and expires in a save", function()
  local code = [[game.state { past = {} }
    game.on("start", function() state.ball = world:add { shape = graze.sphere(1), bag = { 7 } } end)
    local seen = setmetatable({}, { __mode = "v" })
    game.on("update", function()
      if game.frame > 20 then return end
      if game.frame == 20 then state.ball:remove() end
      table.insert(state.past, game.snapshot())
      seen[game.frame] = state.past[#state.past].taken
      if #state.past > 5 then table.remove(state.past, 1) end
    end)
    function keys.c() collectgarbage(); local n = 0; for _ in pairs(seen) do n = n + 1 end; print(n) end
    function keys.b() print((pcall(game.restore, state.past[1])), state.ball.alive, state.ball.bag[1]) end]]
  scene.start(PRELUDE .. code)
  scene.step(21)
  press "s"
  assert.equal("5", press "c")
  reload(code)
  assert.equal("true true 7", press "b")
  press "l"
  assert.equal("false false 7", press "b")
end)

it("a snapshot from before a reload follows the new code", function()
  local code = [[game.kind("foe", { shape = graze.sphere(%d), speed = %d })
    game.on("start", function() state.foe = game.spawn "foe" end)]]
  scene.start(PRELUDE .. code:format(1, 1))
  press "t"
  reload(code:format(2, 2) .. [[game.state { lives = 3 }; game.every(0.1, "tick")
    game.on("tick", function() print(state.lives, state.foe.speed, select(2, state.foe.shape:bounding_sphere())) end)]])
  assert.equal("3 2 2.0", press("r", 8))
end)
