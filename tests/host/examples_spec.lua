local scene = require "scene"

local function hold(name, updates)
  scene.push(name)
  scene.step(updates)
  scene.let_go(name)
  scene.step()
end

local function count_color(color)
  local count = 0
  for _, instance in ipairs((scene.draw())) do
    if instance.color == color and not instance.wire then count = count + 1 end
  end
  return count
end

after_each(scene.stop)

describe("spheres", function()
  it("says in yellow when the small one, at 3 units a second, has reached the large", function()
    scene.start_example "spheres"
    hold("right", 39) -- They touch at x = 2.
    local spheres, overlay = scene.draw()
    assert.same({ x = 10, y = 10, color = "#ffff00ff", text = "비충돌 No collision" }, overlay[1])
    assert.same({ 2, true, true }, { #spheres, spheres[1].wire, spheres[2].wire })
    hold("right", 2)
    assert.matches("^충돌 Collision", scene.text())
    hold("up", 20)
    assert.matches("^비충돌 No collision", scene.text())
  end)
end)

describe("boxes", function()
  it("collide face to face", function()
    scene.start_example "boxes"
    hold("left", 69) -- They touch at x = 1.5.
    assert.matches("^비충돌 No collision\n.*apart", scene.text())
    hold("left", 2)
    assert.matches("^충돌 Collision\n.*touching", scene.text())
  end)

  it("have bounds that touch before the turned cube does", function()
    scene.start_example "boxes"
    hold("space", 45)
    hold("up", 35)
    hold("left", 59)
    assert.matches("^비충돌 No collision\n.*touching", scene.text())
    hold("left", 30)
    assert.matches("^충돌 Collision", scene.text())
  end)
end)

describe("terrain", function()
  local function shown(label) return tonumber(scene.text():match(label .. " (%d+)")) end

  local function drag(x0, y0, x1, y1)
    scene.mouse(x0, y0)
    scene.push "mouse_left"
    scene.mouse(x1, y1)
    scene.let_go "mouse_left"
    scene.step(2)
  end

  it("selects one object with a click, many with a drag, and none with a click on the sky", function()
    scene.start_example("terrain", [[game.on("update", function()
      if game.frame == 2 then
        print(game.camera:project(game.world:nearest(game.world:pick(game.camera, 400, 500).point, "prop").position))
      end
    end)]])
    scene.step(2)
    local x, y = scene.output():match "(%S+) (%S+)"
    drag(x, y, x, y)
    assert.same({ 1, 1 }, { shown "Selected", count_color "#ffa500ff" })
    drag(600, 500, 200, 300)
    assert.is_true(shown "Selected" > 50)
    assert.equal(shown "Selected", count_color "#ffa500ff")
    drag(400, 1, 400, 1)
    assert.same({ 0, 0 }, { shown "Selected", count_color "#ffa500ff" })
  end)

  it("lights the tile under the mouse, and draws the depth chosen", function()
    scene.start_example "terrain"
    scene.mouse(410, 400)
    scene.tap "1"
    scene.step()
    assert.equal(65, (shown "Tile" - 1) % 128 + 1) -- Just right of the middle of 128 columns.
    assert.equal(2, count_color "#ffff00ff")
    assert.equal(12 * (4 + 1), select(3, scene.draw()))
  end)

  it("culls by the frozen frustum while the camera turns away", function()
    scene.start_example "terrain"
    scene.step()
    local drawn = shown "Drawn"
    assert.same({ true, 4001 }, { drawn > 500 and drawn < 3500, drawn + shown "Culled" })
    scene.tap "f"
    hold("left", 180)
    assert.equal(drawn, shown "Drawn")
    scene.tap "f"
    scene.step()
    assert.is_true(shown "Drawn" < 10)
  end)
end)

describe("swarm", function()
  it("colours just the bodies that touch, and shows the step time", function()
    scene.start_example("swarm", [[game.on("after_step", function()
      if game.frame < 20 then return end
      local touching = 0
      for _, body in ipairs(game.world:bodies()) do
        local touches = #body:touching() > 0
        assert(touches == (body.color == "orange") and math.abs(body.position.y) < 15.2)
        touching = touching + (touches and 1 or 0)
      end
      print(game.world:count(), touching > 500, state.step_time > 0)
    end)]])
    scene.step(20)
    assert.equal("10000 true true", scene.output())
    assert.matches("^Step %d+%.%d%d ms", scene.text())
  end)
end)

describe("hitboxes", function()
  it("names the part under a click, wherever the animation has taken it", function()
    scene.start_example("hitboxes", [[game.on("press", function(name)
      for body in game.world:bodies() do
        if body.name == name then print(game.camera:project(body.position)) end
      end
    end)
    game.on("press", function(name) if name == "h" then game.emit("press", "head") end end)
    game.on("press", function(name) if name == "s" then game.emit("press", "right shin") end end)]])
    for _, shot in ipairs { { "h", "^Hit: head\nDamage 100" }, { "s", "^Hit: right shin\nDamage 110" } } do
      scene.step(20)
      scene.tap(shot[1])
      scene.step(2)
      local x, y = scene.output():match "(%S+) (%S+)"
      scene.mouse(tonumber(x), tonumber(y))
      scene.tap "mouse_left"
      scene.step(2)
      assert.matches(shot[2], scene.text())
    end
    scene.mouse(5, 5)
    scene.tap "mouse_left"
    scene.step(2)
    assert.matches("^Hit: nothing\nDamage 110", scene.text())
  end)
end)

describe("partitions", function()
  it("lights the same blocks under each tree", function()
    scene.start_example "partitions"
    scene.tap "space"
    scene.step(2)
    scene.tap "2"
    local seen = {}
    for i, name in ipairs { "Quadtree", "Octree", "BSP" } do
      scene.step(2)
      seen[i] = tonumber(scene.text():match("^" .. name .. " to depth 2\nVisible (%d+)"))
      assert.equal(seen[i], count_color "#ffd700ff")
      scene.tap "tab"
    end
    assert.equal(seen[1], seen[2])
    assert.is_true(seen[1] > 5 and seen[3] > seen[1] and seen[3] <= 12 * seen[1])
  end)
end)
