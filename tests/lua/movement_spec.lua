local graze = require "graze"
local expect = require "expect"

local GAP = 0.005

describe("movement", function()
  local world, floor, hero

  local function wall_at(x, options)
    options = options or {}
    options.shape, options.position, options.static = graze.box(0.02, 8, 8), { x, 0, 0 }, true
    return world:add(options)
  end

  before_each(function()
    world = graze.world()
    floor = world:add { shape = graze.box(100, 1, 100), position = { 0, -0.5, 0 }, static = true, tags = "floor" }
    hero = world:add { shape = graze.capsule(0.4, 1.8), position = { 0, 0.9, 0 }, mover = {}, tags = "hero" }
  end)

  it("returns what was travelled, and reports ground, wall and ceiling", function()
    local wall = wall_at(2)
    local dx, dy, dz = hero:move(5, -1, 1)
    assert.near(1.59, dx, GAP)
    assert.near(0, dy, GAP)
    assert.near(1, dz, 1e-9)
    assert.same({ true, true, false }, { hero.grounded, hero.on_wall, hero.on_ceiling })
    assert.equal(floor, hero.ground)
    expect.vector({ 0, 1, 0 }, hero.ground_normal)
    expect.vector({ -1, 0, 0 }, hero.wall_normal)
    local hits = hero:move_hits()
    assert.same({ floor, wall }, { hits[1].body, hits[2].body })
    assert.near(1.99, hits[2].point.x, 1e-9)

    world:add { shape = graze.box(9, 1, 9), position = { 0, 3, 0 }, static = true }
    hero:move(graze.vec3(0, 5, 0))
    assert.same({ false, false, true }, { hero.grounded, hero.on_wall, hero.on_ceiling })
    assert.is_nil(hero.ground)
    assert.is_nil(hero.ground_normal)
  end)

  it("leaves a character's velocity to the script", function()
    hero.velocity = { 3, 0, 0 }
    hero:move(hero.velocity * 0.5)
    world:step(0.5)
    assert.near(1.5, hero.position.x, 1e-9)
    hero.mover = nil
    world:step(0.5)
    assert.near(3, hero.position.x, 1e-9)
  end)

  it("has settings that can be read and written in place", function()
    assert.near(0.3, hero.mover.step_height, 1e-9)
    assert.equal(math.rad(45), hero.mover.max_slope)
    world:add { shape = graze.box(4, 0.5, 4), position = { 3, 0.25, 0 }, static = true }
    hero:move(2, -0.1, 0)
    assert.near(0.9, hero.position.y, GAP)
    hero.mover.step_height = 0.6
    hero:move(2, -0.1, 0)
    assert.near(1.4, hero.position.y, GAP)
    assert.equal(0.6, world:add { shape = graze.sphere(1), mover = hero.mover }.mover.step_height)
  end)

  it("takes every kind of filter", function()
    local first, second = wall_at(2, { tags = "glass" }), wall_at(4, { open = true })
    wall_at(6)
    for _, case in ipairs {
      { nil, 1.59 },
      { "~glass", 3.59 },
      { { exclude = { first, second } }, 5.59 },
      { { tags = "~glass", test = function(body) return not body.open end }, 5.59 },
      { { exclude = first, test = function(body) return not body.open end }, 5.59 },
    } do
      hero.position = { 0, 0.9, 0 }
      assert.near(case[2], hero:move(9, -0.1, 0, case[1]), GAP)
    end
  end)

  it("gives a handler the contact at which a path met", function()
    local met = {}
    for x = 9, 3, -2 do wall_at(x, { tags = "pane", trigger = x < 9 }) end
    local shot = world:add {
      shape = graze.sphere(0.05), position = { 1, 3, 0 }, velocity = { 600, 0, 0 }, response = "stop", tags = "shot",
    }
    world:on_enter("shot", "pane", function(_, pane, contact)
      met[#met + 1] = pane.position.x
      assert.near((pane.position.x - 1.06) / 10, contact.fraction, 1e-3)
      assert.near(pane.position.x - 0.01, contact.point_b.x, 1e-9)
      expect.vector({ -1, 0, 0 }, contact.normal)
    end)
    world:step(1 / 60)
    assert.same({ 3, 5, 7, 9 }, met)
    expect.vector({ 0, 0, 0 }, shot.velocity)
  end)

  it("orders the enters of shots that ignore each other by time", function()
    local met = {}
    wall_at(9, { tags = "pane" })
    world:ignore("shot", "shot")
    for _, x in ipairs { 1, 7, 3, 5 } do
      world:add {
        shape = graze.sphere(0.05), position = { x, 3, 0 }, velocity = { 600, 0, 0 }, response = "stop", tags = "shot",
        from = x,
      }
    end
    world:on_enter("shot", "pane", function(shot) met[#met + 1] = shot.from end)
    world:step(1 / 60)
    assert.same({ 7, 5, 3, 1 }, met)
  end)

  it("bounces by its bounciness, under its acceleration", function()
    local ball = world:add {
      shape = graze.sphere(0.5), position = { 9, 4.5, 0 }, bounciness = 0.5, acceleration = { 0, -10, 0 },
    }
    ball.response = "bounce"
    local bounced, peak = false, 0
    world:on_enter(nil, "floor", function(body) bounced = bounced or body == ball end)
    for _ = 1, 480 do
      world:step(1 / 240)
      if bounced then peak = math.max(peak, ball.position.y) end
    end
    assert.near(1.5, peak, 0.02)
    ball:remove()
    assert.same({ "bounce", 0.5 }, { ball.response, ball.bounciness })
  end)

  it("makes no garbage", function()
    world:add { shape = graze.sphere(0.1), position = { 0, 3, 5 }, response = "bounce", acceleration = { 0, -10, 0 } }
    local function play(steps)
      for _ = 1, steps do
        hero:move(0.01, hero.grounded and 0.1 or -0.01, 0, "~ghost")
        world:step(1 / 60)
      end
      return collectgarbage "count"
    end
    collectgarbage "stop"
    local before, after = play(10), play(1000)
    collectgarbage "restart"
    assert.equal(before, after)
  end)

  it("names what is wrong, and changes nothing", function()
    local sheet = graze.mesh({ 0, 0, 0, 1, 0, 0, 0, 0, 1 }, { 1, 2, 3 })
    local ball = graze.sphere(1)
    expect.errors {
      { function() hero:move(0 / 0, 0, 0) end, "motion" },
      { function() hero.mover = { step_hieght = 1 } end, "step_height" },
      { function() hero.mover.max_slope = 45 end, "radians" },
      { function() hero.mover.up = { 0, 0, 0 } end, "zero length" },
      { function() hero.grounded = true end, "reserves" },
      { function() hero.shape = sheet end, "only a convex shape" },
      { function() world:add { shape = sheet, response = "stop" } end, "only a convex shape" },
      { function() world:add { shape = ball, response = "bonce" } end, "'bounce'" },
      { function() world:add { shape = ball, responce = "stop" } end, "response" },
      { function() world:add { shape = ball, bounciness = -1 } end, "bounciness" },
    }
    assert.equal(2, world:count())
    hero:remove()
    expect.errors { { function() hero:move(1, 0, 0) end, "removed" } }
  end)
end)
