local graze, expect = require "graze", require "expect"
local ball, quarter_turn = graze.sphere(0.5), graze.axis_angle({ 0, 1, 0 }, math.pi / 2)

describe("an attached body", function()
  local world, torso, arm, hand
  before_each(function()
    world = graze.world()
    torso = world:add { shape = ball, position = { 10, 0, 0 }, name = "torso" }
    arm = world:add { shape = ball, position = { 12, 0, 0 }, name = "arm" }:attach(torso)
    hand = world:add { shape = ball, name = "hand", tags = "hand", holds = {} }:attach(arm, 2, 0, 0)
  end)

  it("follows its parent at once", function()
    expect.vector({ 2, 0, 0 }, arm.local_position)
    torso.rotation = quarter_turn
    expect.vector({ 10, 0, -4 }, hand.position)
    arm.local_rotation = quarter_turn
    expect.vector({ 8, 0, -2 }, hand.position)
    arm.local_position = { 0, 1, 0 }
    expect.vector({ 8, 1, 0 }, hand.position)
    assert.equal(quarter_turn, arm.local_rotation)
    hand:attach(torso, { 0, 3, 0 }, quarter_turn)
    expect.vector({ -1, 0, 0 }, hand.rotation * graze.vec3(1, 0, 0))
  end)

  it("knows its family, and stays put when it leaves", function()
    assert.equal(torso, arm.parent)
    assert.equal(hand, arm:children()[1])
    assert.equal(1, #torso:children_into { 1, 2, 3 })
    hand:detach()
    arm:attach(nil)
    torso.position = { 0, 0, 0 }
    assert.same({ 0, 14 }, { #torso:children(), hand.local_position.x, hand.parent, arm.parent })
  end)

  it("is named by a hit, for as long as that is kept", function()
    local function hit_at(x) return world:raycast(x, 5, 0, 0, -1, 0) end
    local hit = hit_at(14)
    assert.is_nil(hit_at(10).part)
    assert.equal("arm", graze.raycast(arm, 12, 5, 0, 0, -1, 0).part)
    arm.name = 7
    assert.is_nil(hit_at(12).part)
    torso:remove()
    assert.equal("hand", hit.part)
  end)

  for _, steps in ipairs { 0, 1 } do
    it(("goes with its parent after %d steps"):format(steps), function()
      local exits = 0
      world:add { shape = ball, position = hand.position }
      world:add { shape = ball, friend = hand }:attach(hand)
      world:on_exit("hand", nil, function() exits = exits + 1 end)
      for _ = 1, steps do world:step(0) end
      torso:remove()
      world:step(0)
      expect.collect()
      assert.same({ 1, steps, false, "hand", {} }, { world:count(), exits, hand.alive, hand.tags, hand.holds })
      assert.same({ 14, 0, 0, 0 }, { hand.position.x, hand.local_position.y, #arm:children(), #arm:touching() })
      assert.equal(ball, hand.shape)
      assert.is_nil(hand.parent)
      assert.error_matches(function() hand.local_position = { 0, 0, 0 } end, "has been removed")
    end)
  end

  it("refuses a bad parent, and changes nothing", function()
    local gone, last = world:add { shape = ball }, hand
    gone:remove()
    expect.errors {
      { function() arm:attach(hand, 5, 5, 5) end, "its own ancestor" },
      { function() arm:attach(arm) end, "its own ancestor" },
      { function() arm:attach(gone) end, "has been removed" },
      { function() gone:attach(arm) end, "has been removed" },
      { function() arm:attach(graze.world():add { shape = ball }) end, "another world" },
      { function() arm:attach(ball) end, "expected a body" },
      { function() hand:attach(torso, { 0, 0 / 0, 0 }) end, "position" },
      { function() arm.parent = hand end, "reserves" },
      { function() for _ = 1, 300 do last = world:add { shape = ball }:attach(last) end end, "256 ancestors" },
    }
    assert.equal(arm, hand.parent)
    expect.vector({ 14, 0, 0 }, hand.position)
  end)
end)
