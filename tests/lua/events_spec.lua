local graze, expect = require "graze", require "expect"
local ball = graze.sphere(0.5)

describe("events", function()
  local world, log, player, zone

  local function step()
    log = {}
    world:step(1)
    return table.concat(log, ", ")
  end

  before_each(function()
    world = graze.world()
    for _, kind in ipairs { "enter", "exit" } do
      world["on_" .. kind](world, "player", "zone", function(a, b)
        log[#log + 1] = ("%s %s %s"):format(kind, a.data.name, b.name)
      end)
    end
    zone = world:add { shape = graze.box(4), tags = "zone", trigger = true, name = "z" }
    player = world:add { shape = ball, tags = "player", data = { name = "p" } }
  end)

  for name, change in pairs {
    ["removing one"] = function() player, zone = player:remove(), nil end,
    ["removing the other"] = function() zone:remove() end,
    disabling = function() player.enabled = false end,
    retagging = function() zone.tags = "" end,
    moving = function() player.velocity = { 10, 0, 0 } end,
    ignoring = function() world:ignore("player", "zone") end,
  } do
    it("give one exit after " .. name, function()
      assert.equal("enter p z", step())
      assert.equal("", step())
      change()
      expect.collect()
      assert.equal("exit p z", step())
      assert.equal("", step())
    end)
  end

  it("give exits before enters", function()
    world:add { shape = ball, tags = "zone", position = { 9, 0, 0 }, name = "far" }
    step()
    player:set_position(9, 0, 0)
    assert.equal("exit p z, enter p far", step())
  end)

  it("say nothing of where a body was between steps", function()
    player:set_position(50, 0, 0)
    assert.equal("", step())
  end)

  it("stop when cancelled, as ignoring does", function()
    local stays = 0
    local cancel = world:on_stay(nil, "zone", function() stays = stays + 1 end)
    step()
    step()
    local before = stays
    assert(before > 0)
    cancel()
    cancel()
    step()
    assert.equal(before, stays)
    local undo = world:ignore("player", "zone")
    step()
    undo()
    undo()
    assert.equal("enter p z", step())
  end)

  it("give a contact to a handler that takes one", function()
    local found
    player:set_position(2.25, 0, 0)
    world:on_enter("player", "zone", function(_, _, contact) found = contact end)
    step()
    assert.near(-0.25, found.distance, 1e-6)
    expect.vector({ 1, 0, 0 }, found.normal)
  end)

  it("stop for a bullet that its first handler removes", function()
    for _ = 1, 3 do world:add { shape = ball, tags = "enemy" } end
    world:add { shape = ball, tags = "bullet" }
    local enters, exits = 0, 0
    world:on_enter("bullet", "enemy", function(bullet) enters = enters + 1; bullet:remove() end)
    world:on_exit("bullet", "enemy", function(bullet) exits = exits + 1; bullet:remove() end)
    step()
    step()
    assert.same({ 1, 1 }, { enters, exits })
  end)

  it("let a handler move, add and query", function()
    local hit
    world:on_enter("player", "zone", function(body)
      body:set_position(30, 0, 0)
      world:add { shape = ball, position = { 60, 0, 0 } }
      hit = world:raycast(30, 9, 0, 0, -1, 0)
    end)
    assert.equal("enter p z", step())
    assert.equal(player, hit.body)
    assert.equal("exit p z", step())
  end)

  it("go on after an error, then raise the first with its traceback", function()
    world:add { shape = ball, tags = "zone", name = "y" }
    world:on_enter("player", "zone", function(_, b) error("broke at " .. b.name) end)
    assert.error_matches(step, "broke at z\nstack traceback:")
    assert.same({ "enter p z", "enter p y" }, log)
    player:remove()
    assert.equal("exit p z, exit p y", step())
  end)

  it("refuse a step from a handler", function()
    world:on_enter("player", "zone", function() world:step(0) end)
    expect.errors { { step, "from one of its own handlers" } }
    assert.equal("", step())
  end)

  it("reach handlers from a coroutine's step", function()
    assert.equal("enter p z", coroutine.wrap(step)())
  end)

  it("alternate for each pair through random edits, some made by handlers", function()
    math.randomseed(1)
    local inside, entered = {}, 0
    local function edit()
      local bodies, choice = world:bodies(), math.random(8)
      local body, tags = bodies[math.random(#bodies)], math.random(2) == 1 and "a" or "b"
      if #bodies < 12 then world:add { shape = ball, tags = tags }
      elseif choice == 1 then body:remove()
      elseif choice == 2 then body.enabled = not body.enabled
      elseif choice == 3 then body.tags = tags
      elseif choice == 4 then body.shape = graze.box(math.random(3))
      else body:set_position(math.random() * 4, math.random(), 0) end
    end
    local function handler(entering)
      return function(a, b)
        local pair = math.min(a.id, b.id) .. " " .. math.max(a.id, b.id)
        assert(inside[pair] ~= entering, pair)
        inside[pair], entered = entering, entered + 1
        if math.random(10) == 1 then edit() end
      end
    end
    player:remove()
    world:on_enter("a", "b", handler(true))
    local cancel = world:on_exit("a", "b", handler(nil))
    for i = 1, 10000 do
      edit()
      if i % 3 == 0 then step() end
    end
    cancel()
    world:on_exit("a", "b", function(a, b) inside[math.min(a.id, b.id) .. " " .. math.max(a.id, b.id)] = nil end)
    for body in world:bodies() do body:remove() end
    step()
    assert(entered > 1000)
    assert.same({}, inside)
  end)
end)
