local scene = require "scene"

-- The camera is above x = 0, so an instance's x is the world's.
local STAGE = [[
  game.camera.position = { 0, 0, 100 }
  game.kind("ball", { shape = graze.sphere(0.5) })
]]

local function start_with(code, more)
  scene.start(STAGE .. 'local ball; game.on("start", function() ' .. code .. " end); " .. (more or ""))
end

local function only_instance(blend)
  local instances = scene.draw(blend)
  scene.output()
  assert.equal(1, #instances)
  return instances[1]
end

after_each(scene.stop)

describe("a body is drawn", function()
  for _, case in ipairs {
    { "in a named color", 'color = "gold"', "^#ffd700ff$" },
    { "in a hex color", 'color = "#102030"', "^#102030ff$" },
    { "in a listed color", "color = { 1, 0, 0, 0.2 }", "^#ff000033$" },
    { "in a keyed color", "color = { r = 0, g = 1, b = 0 }", "^#00ff00ff$" },
    { "opaque with no color", "", "ff$" },
    { "transparent if it is a trigger", 'color = "gold", trigger = true', "^#ffd700[4-9]%x$" },
    { "as wire", 'color = "gold", wireframe = true', "^#ffd700ff$", wire = true },
  } do
    it(case[1], function()
      start_with('game.spawn("ball", { ' .. case[2] .. " })")
      local instance = only_instance()
      assert.matches(case[3], instance.color)
      assert.equal(case.wire or false, instance.wire)
    end)
  end

  it("only if it is visible, enabled and in view, and the counts say so", function()
    start_with([[
      for _, options in ipairs { {}, { visible = false }, { enabled = false }, { position = { 500, 0, 0 } } } do
        game.spawn("ball", options)
      end]], 'game.on("draw", function() print(game.drawn, game.culled) end)')
    assert.equal(1, #scene.draw())
    assert.equal("1 3", scene.output())
  end)

  it("only inside a frustum that a script culls by", function()
    start_with('game.spawn "ball"; game.spawn("ball", { position = { 20, 0, 0 } })',
      'game.on("draw", function(draw) draw:cull(game.camera:frustum(450, 0, 800, 600)) end)')
    assert.equal(20, only_instance().x)
  end)

  it("unless a draw handler removes it", function()
    start_with('ball = game.spawn "ball"', 'game.on("draw", function() print(game.drawn); ball:remove() end)')
    assert.equal(0, #scene.draw())
  end)
end)

describe("a quarter of the way through an update, a frame shows", function()
  local function each_update(code) return 'game.on("update", function() ' .. code .. " end)" end
  for _, case in ipairs {
    { "a body that moves by its velocity", 'game.spawn("ball", { velocity = { 30, 0, 0 } })', nil, 0.625 },
    { "a fast one", 'game.spawn("ball", { velocity = { 600, 0, 0 } })', nil, 12.5 },
    { "one that a script moves", 'ball = game.spawn "ball"',
      each_update "ball:set_position(game.frame / 2, 0, 0)", 0.625 },
    { "a teleport at its end", 'ball = game.spawn "ball"',
      each_update "if game.frame == 2 then ball:set_position(9, 0, 0) end", 9 },
    { "a new body where it is, though it took another's slot", 'ball = game.spawn "ball"',
      each_update 'ball:remove(); ball = game.spawn("ball", { position = { game.frame / 4, 0, 0 } })', 0.5 },
    { "draw:shape of a body with the body", 'ball = game.spawn("ball", { velocity = { 30, 0, 0 }, visible = false })',
      'game.on("draw", function(draw) draw:shape(ball) end)', 0.625 },
    { "a body of another world where it is", 'game.spawn("ball", { velocity = { 30, 0, 0 }, visible = false })', [[
      local other = graze.world():add { shape = graze.sphere(1), position = { 0.25, 0, 0 } }
      game.on("draw", function(draw) draw:shape(other) end)]], 0.25 },
    { "the view from a moving camera", 'game.spawn "ball"',
      each_update "game.camera.position = { game.frame, 0, 100 }", -1.25 },
    { "a camera's cut at its end", 'game.spawn "ball"',
      each_update "if game.frame == 2 then game.camera.position = { 80, 0, 100 } end", -80 },
  } do
    it(case[1], function()
      start_with(case[2], case[3])
      scene.step(2)
      assert.near(case[4], only_instance(0.25).x, 1e-5)
    end)
  end
end)

describe("the draw methods", function()
  it("fill the overlay in order, and the scene", function()
    scene.start(STAGE .. [[game.on("draw", function(draw)
      draw:rect(30, 40, -10, -10, "red")
      draw:text(1, 2, 42)
      draw:line({ 0, 0, 0 }, graze.vec3(1, 1, 1), "red")
      draw:box(0, 0, 0, 1, 1, 1)
    end)]])
    local _, overlay, lines = scene.draw()
    assert.same({ x = 20, y = 30, color = "#ff0000ff", text = "" }, overlay[1])
    assert.same({ x = 1, y = 2, color = "#ffffffff", text = "42" }, overlay[2])
    assert.equal(13, lines)
  end)
end)
