local driver, scene = require "driver", require "scene"

local EVENTS = [[
  for _, event in ipairs { "press", "release", "text", "wheel", "resize" } do
    game.on(event, function(...) print(event, ...) end)
  end
]]

-- Prints a word each update: P for pressed, D for down and R for released.
local function watch(name)
  return ([[
    input.bind { jump = { "space", "pad_a" } }
    game.on("update", function()
      local function flag(test, letter) return input[test] %q and letter or "-" end
      print(flag("pressed", "P") .. flag("down", "D") .. flag("released", "R"))
    end)]]):format(name)
end

after_each(scene.stop)

describe("a button", function()
  -- "+name" pushes, "-name" lets go, and "." is an update.
  for _, case in ipairs {
    { "held", "space", "+space . . -space . .", "PD-; -D-; --R; ---" },
    { "tapped between two updates", "space", "+space -space . . .", "PD-; --R; ---" },
    { "tapped twice between two updates", "space", "+space -space +space -space . . . . .", "PD-; --R; PD-; --R; ---" },
    { "repeated by the keyboard", "space", "+space +space . +space .", "PD-; -D-" },
    { "released without a press", "space", "-space .", "---" },
    { "bound with another", "jump", "+space . +pad_a . -space . -pad_a .", "PD-; -D-; -D-; --R" },
    { "known by a shorter name", "shift", "+right_shift . -right_shift .", "PD-; --R" },
  } do
    it("is seen rightly when " .. case[1], function()
      scene.start(watch(case[2]))
      for sign, name in case[3]:gmatch "(%S)(%S*)" do
        if sign == "." then scene.step() else scene.push(name, sign == "+" and 1 or 0) end
        scene.draw()
      end
      assert.equal(case[4], scene.output())
    end)
  end

  it("is announced once, and then its action is", function()
    scene.start(EVENTS .. 'input.bind { jump = { "space", "pad_a" }, left = { "left", "a" } }')
    for _, name in ipairs { "space", "pad_a", "left", "a" } do scene.push(name) end
    for _, name in ipairs { "space", "pad_a" } do scene.let_go(name) end
    scene.step(2)
    assert.equal("press space; press jump; press pad_a; press left; press a; " ..
      "release space; release pad_a; release jump", scene.output())
  end)
end)

describe("input", function()
  it("gives an axis from keys and sticks", function()
    scene.start [[
      input.bind { right = { "right", "pad_left_stick_right" } }
      game.on("update", function() print(input.axis("left", "right"), input.down "right") end)]]
    for _, push in ipairs { { "pad_left_stick_right", 0.25 }, { "right", 1 }, { "left", 1 }, { "right", 0 } } do
      scene.push(push[1], push[2])
      scene.step()
    end
    assert.equal("0.25 false; 1.0 true; 0.0 true; -0.75 false", scene.output())
  end)

  it("finds the pointer where a click was, however soon it moves on", function()
    scene.start 'game.on("update", function() print(input.pressed "mouse_left", input.mouse()) end)'
    scene.mouse(1, 1)
    scene.mouse(10, 20.5)
    scene.push "mouse_left"
    scene.mouse(300, 400)
    scene.step(2)
    assert.equal("true 10 20.5; false 300 400", scene.output())
  end)

  it("passes on text, the wheel and resizes in order", function()
    scene.start(EVENTS)
    driver.input("text", 0, 0, "충돌")
    driver.input("wheel", 0, -1)
    driver.input("resize", 800, 600)
    driver.input("resize", 640, 480)
    scene.step()
    assert.equal("text 충돌; wheel 0 -1; resize 640 480", scene.output())
  end)

  it("moves the viewport in the frame of a resize, with no update between", function()
    scene.start [[
      local wall = graze.box(100, 100, 0)
      game.camera = graze.camera { position = { 0, 0, 10 }, fov = math.rad(90) }
      game.on("draw", function() print(("%.4f"):format(graze.raycast(wall, game.camera:ray(900, 300)).point.x)) end)]]
    driver.input("resize", 1200, 600)
    scene.draw()
    assert.equal("10.0000", scene.output())
  end)
end)
