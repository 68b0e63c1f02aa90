local scene = require "scene"

-- Each script's saves go in its own folder.
local function start(code)
  return scene.start([[
    local native = require "graze.game.native"
    native.save_place = function() return game.folder .. "saves" end
    local function at(frame, action)
      local done
      game.on("update", function() if game.frame == frame and not done then done = true; action() end end)
    end ]] .. code)
end

local function play(code, frames)
  start(code)
  scene.step(frames)
  return scene.output()
end

local EVERYTHING = [[
  local Brain = game.class("Brain", {})
  local state = game.state { score = 1, sword = true }
  game.kind("foe", { shape = graze.capsule(0.4, 1.7), speed = 2 })
  game.on("start", function()
    local mesh = graze.mesh({ 0, 0, 0, 1, 0, 0, 0, 0, 1 }, { 1, 2, 3 })
    local foe = game.spawn("foe", { position = { 0, 3, 0 }, hp = 3, brain = setmetatable({ home = state }, Brain) })
    local floor = game.world:add { shape = mesh, static = true, color = { 1, 0, 0 } }
    local dead = game.spawn("foe", { position = { 7, 0, 0 }, loot = { 5 } })
    dead:remove()
    local arena, tree = graze.world(), graze.quadtree { min = { 0, 0, 0 }, max = { 8, 8, 8 } }
    tree:insert(foe, { 1, 1, 1 }, { 2, 2, 2 })
    state.all = { foe = foe, floor = floor, dead = dead, mesh = mesh, tree = tree, bsp = graze.bsp(mesh),
      guest = arena:add { shape = graze.box(1, 2, 3), bag = { foe } }, list = game.world:bodies(),
      hit = game.world:raycast({ 0.2, 1, 0.2 }, { 0, -1, 0 }), contact = graze.contact(foe, dead),
      placed = graze.sphere(2):at { 1, 2, 3 }, frustum = game.camera:frustum(), camera = game.camera,
      land = graze.terrain { columns = 2, rows = 2, spacing = 1, heights = { 1, 1, 1, 1 } },
      figure = graze.compound { { name = "head", shape = graze.sphere(1):scaled { 1, 2, 1 } },
        { shape = graze.cylinder(1, 2), position = { 5, 0, 0 } },
        { shape = graze.hull { 0, 0, 9, 1, 0, 9, 0, 1, 9, 0, 0, 8 } } }, sea = graze.plane { 0, 1, 0 },
      [graze.euler(1, 2, 3)] = math.mininteger, [0.5] = -0.0, [true] = "a\0b" }
    state.sword = nil
    game.after(1, "ring", foe)
  end)
  local function describe()
    local all = state.all
    local hit = graze.raycast(all.figure, { 0, 5, 0 }, { 0, -1, 0 })
    assert(hit.part == "head" and math.abs(hit.distance - 3) < 1e-6 and all.sea.kind == "plane")
    assert(select(2, all.figure:bounding_box()) == graze.vec3(6, 2, 9))
    print(state.score, state.sword, all.foe.hp, all.foe.speed, all.foe.brain.home == state,
      getmetatable(all.foe.brain) == Brain, all.floor.shape == all.mesh, all.dead.alive, all.dead.loot[1],
      all.dead.position.x, all.tree:query(0, 0, 0, 8, 8, 8)[1] == all.foe, all.guest.bag[1] == all.foe,
      all.guest.world:count(), all.hit.body == all.floor, all.placed.position.z, all.camera == game.camera,
      all.land:height_at(0, 0), all[0.5], #all[true], all.list() == all.foe, game.world:count(), game.frame)
  end
]]
local DESCRIBED = "1 nil 3 2 true true true false 5 7.0 true true 1 true 3.0 true 1.0 -0.0 3 true 2 2"

local function contents(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

describe("the whole game", function()
  after_each(scene.stop)

  for name, calls in pairs { snapshot = { "s = game.snapshot()", "game.restore(s)" },
    save = { "assert(game.save '첫 번째/../x')", "assert(game.load '첫 번째/../x')" } } do
    it("comes back from a " .. name, function()
      assert.equal(DESCRIBED, play(EVERYTHING .. ([[ local s
        at(2, function() %s; state.score, state.all.foe.hp = 9, 0; state.all.foe:remove(); game.spawn "foe" end)
        at(5, function() %s; describe() end)]]):format(calls[1], calls[2]), 5))
    end)

    it("repeats itself after a " .. name .. " made and used in pair handlers", function()
      local first, second = play(([[ local s, done
        game.kind("ball", { shape = graze.sphere(1) })
        game.on("start", function() for x = 1, 3 do game.spawn("ball", { position = { x, 0, 0 } }) end end)
        game.on_enter("ball", "ball", function() %s end)
        game.every(0.02, "tick")
        game.on("tick", function() print(game.frame, math.random(1000), game.world:hash()) end)
        game.on_stay("ball", "ball", function() if game.frame == 5 and not done then done = true; print "|"; %s end end)
      ]]):format(calls[1], calls[2]), 9):match "(.*); |; (.*)"
      assert.equal(first, second)
    end)
  end

  it("loads a file of format 1, with the defaults that the code has gained", function()
    local load = ("local f <close> = io.open('tests/host/format-1.save', 'rb'); "
      .. "native.replace_file(game.folder .. 'saves/old.save', f:read 'a'); assert(game.load 'old')")
    assert.equal(DESCRIBED .. "; 4", play(EVERYTHING .. [[game.state { lives = 4 }; game.kind("new", {})
      at(1, function() game.spawn "foe"; state.all.foe:remove()
      ]] .. load .. "; describe(); print(state.lives) end)", 1))
  end)

  it("writes the same bytes in every run", function()
    local function saved()
      local folder = start(EVERYTHING .. "at(2, function() game.save(1) end)")
      scene.step(2)
      return contents(folder .. "/saves/1.save")
    end
    assert.is_true(saved() == saved())
  end)

  it("names a value that cannot be saved", function()
    assert.matches("state.foes[2].think is a function", play([[at(1, function()
      game.state().foes = { {}, { think = print } }
      print(select(2, pcall(game.save, "a")), game.has_save "a") end)]], 1), 1, true)
  end)

  for cause, spoil in pairs { ["checksum is wrong"] = "b:sub(1, 40) .. '?' .. b:sub(42)", ["cut short"] = "b:sub(1, 9)",
    ["newer version"] = "b:sub(1, 8) .. '\\2' .. b:sub(10)", ["not a saved game"] = "'return 1'" } do
    it("refuses a file: " .. cause, function()
      assert.matches(cause .. ".* 2$", play([[at(1, function()
        game.save "a"
        game.state().score = 2
        local path = game.folder .. "saves/a.save"
        local b = io.open(path, "rb"):read "a"
        native.replace_file(path, ]] .. spoil .. [[)
        print(select(2, game.load "a"), game.state().score) end)]], 1))
    end)
  end

  it("keeps the earlier save when a write fails, and lists and deletes slots", function()
    assert.equal("nil true; ../b,a; true false nil", play([[at(1, function()
      game.save "a"; game.save "../b"
      native.replace_file(game.folder .. "saves/a.save.part/in the way", "")
      print((game.save "a"), game.load "a")
      print(table.concat(game.saves(), ","))
      print(game.delete_save "a", game.has_save "a", (game.load "a")) end)]], 1))
  end)
end)
