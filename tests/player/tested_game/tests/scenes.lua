local graze, test = require "graze", require "graze.test"

local function heard(scene) return (table.concat(scene:printed(), "; "):gsub("\t", " ")) end

for _, case in ipairs {
  { "an action", function(s) s:press "jump" end,
    "1 press space 0 0; 1 press jump 0 0; 2 release space 0 0; 2 release jump 0 0" },
  { "a click", function(s) s:click(3, 4, "mouse_right") end, "1 press mouse_right 3 4; 2 release mouse_right 3 4" },
  { "a drag, and what follows it", function(s) s:drag(1, 2, 3, 4); s:hold "a" end,
    "1 press mouse_left 1 2; 3 release mouse_left 3 4; 3 press a 3 4" },
  { "text, the wheel and a resize", function(s) s:type "a충"; s:wheel(0, -1); s:resize(64, 48) end,
    "a; 충; 0 -1; 64 48" },
} do
  test("input waits for a step: " .. case[1], function(t)
    local scene = t:start()
    case[2](scene)
    t:equal({ scene.frame, scene:printed() }, { 0, {} })
    scene:step(4)
    t:equal(heard(scene), case[3])
  end)
end

test("each scene is a fresh game, with its own seed", function(t)
  local a, b, c = t:start(), t:start { seed = 1, mods = {} }, t:start { seed = 2, size = { 30, 20 } }
  a.state.bag.coins = 5
  t:equal({ b.state.roll, b.state.bag.coins }, { a.state.roll, 1 })
  t:not_equal(c.state.roll, a.state.roll)
  t:equal({ c.game.window_size() }, { 30, 20 })
  t:errors(function() a.state.ball = b.state.ball end, "another scene")
end)

test("a test's own pairs has a fixed order", function(t)
  local seen = {}
  for _, value in pairs { e = 5, d = 4, c = 3, b = 2, a = 1, [{}] = 6, [{}] = 7 } do seen[#seen + 1] = value end
  t:equal(seen, { 1, 2, 3, 4, 5, 6, 7 })
end)

test("the game's tables work as tables", function(t)
  local state = t:start().state
  table.insert(state.list, 0)
  table.sort(state.list)
  t:equal({ table.concat(state.list), #state.list, next(state.bag) }, { "012", 3, "coins", 1 })
  local ring = { [state.ball] = true, at = graze.vec3(1, 2, 3) }
  ring.self = ring
  state.ring = ring
  t:truthy(state.ring.self == state.ring and state.ring[state.ball])
  t:equal(state.ring, ring)
end)

test("bodies have their methods and tables, and go into queries", function(t)
  local scene = t:start()
  local ball = scene.state.ball
  ball:kick(60)
  ball.pocket[2] = "map"
  local wall = scene.world:add { shape = graze.box(2, 2, 2), position = { 5, 0, 0 } }
  scene:step()
  t:near(graze.distance(ball, wall), 2)
  t:equal(ball.pocket, { "key", "map" })
  t:equal(scene.world:overlap(graze.sphere(9):at(0, 0, 0), { test = function(body) return body ~= ball end }), { wall })
end)

test("the game can call a test's function", function(t)
  local scene = t:start()
  local seen
  scene.game.on_enter("ball", "ball", function(_, other) seen = other.id end)
  local id = scene.game.spawn("ball").id
  scene:step()
  t:equal(seen, id)
  scene.game.on("update", function() scene:step() end)
  t:errors(function() scene:step() end, "cannot drive the scene")
end)

test("the camera can be moved, and the pixels follow", function(t)
  local scene = t:start()
  t:matches(scene:picture():pixel(80, 60), "^#[89a-f].[0-3].[0-3].$")
  local red = scene:picture():pixel(80, 60)
  scene.camera.target = { 9, 0, 0 }
  t:not_equal(scene:picture():pixel(80, 60), red)
  scene.camera = graze.camera { position = { 0, 5, 20 } }
  t:equal(scene:picture():pixel(80, 60), red)
end)

test("a snapshot can be taken and restored", function(t)
  local scene = t:start()
  scene.state.ball:kick(6)
  local snapshot = scene.game.snapshot()
  scene:step(10)
  scene.game.restore(snapshot)
  t:equal({ scene.frame, scene.state.ball.position }, { 0, { 0, 0, 0 } })
end)

test("a restart leaves old values behind", function(t)
  local scene = t:start()
  local ball = scene.state.ball
  scene:press "f5"
  scene:step()
  t:truthy(scene.state.ball.alive)
  t:errors(function() return ball.alive end, "restarted")
end)

test("a game that has quit stands still", function(t)
  local scene = t:start()
  scene:press "escape"
  scene:step(5)
  t:equal({ scene.frame, scene.exit_status }, { 1, 3 })
  scene:stop()
  t:errors(function() return scene.frame end, "ended")
end)
