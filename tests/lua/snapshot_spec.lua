local graze = require "graze"

local ball = graze.sphere(0.5)

describe("a world's snapshot", function()
  it("brings removed bodies back and removes later ones", function()
    local world = graze.world()
    local a = world:add { shape = ball, hp = 3, name = "a", bag = { gold = 1 } }
    local b = world:add { shape = ball, position = { 5, 0, 0 }, foe = a }
    local snapshot, hash = world:snapshot(), world:hash()
    a.hp, a.name, a.bag.gold, b.foe, b.extra = 0, "gone", 9, nil, true
    a:remove()
    local late = world:add { shape = ball, note = "late" }
    world:step(1)
    collectgarbage()
    for _ = 1, 2 do
      world:restore(snapshot)
      assert.same({ true, 3, "a", { gold = 1 }, false }, { a.alive, a.hp, a.name, a.bag, late.alive })
      assert.is_true(b.foe == a and b.extra == nil and world:bodies()[1] == a and late.note == "late")
      assert.equal(hash, world:hash())
      a:set_position(1, 1, 1)
      a.bag.gold = 7
    end
  end)

  it("gives the same events and hashes again", function()
    local world, log = graze.world(), nil
    local function spawn() world:add { shape = ball, position = { math.random() * 9, 0, 0 }, seen = {},
      velocity = { math.random(-3, 3), 0, 0 }, hits = 0 } end
    world:on_enter(nil, nil, function(a, b)
      log[#log + 1], a.hits, a.seen[b], b.last = a.id .. "+" .. b.id, a.hits + 1, true, a
      if a.hits > 3 then a:remove() end
    end)
    world:on_exit(nil, nil, function(a, b) log[#log + 1] = a.id .. "-" .. b.id end)
    local function play()
      math.randomseed(5)
      log = {}
      for _ = 1, 40 do
        spawn()
        world:step(0.1)
        collectgarbage "step"
        log[#log + 1] = world:hash()
      end
      return log
    end
    play()
    local snapshot = world:snapshot()
    local first = play()
    world:restore(snapshot)
    assert.same(first, play())
  end)

  it("copies deep and cyclic tables, and keeps functions and metatables", function()
    local world, class, list = graze.world(), {}, nil
    for i = 1, 100000 do list = { next = list, i } end
    local ring = setmetatable({ think = print }, class)
    ring[ring] = ring
    local body = world:add { shape = ball, list = list, ring = ring, again = ring }
    world:restore(world:snapshot())
    assert.is_true(body.ring ~= ring and body.ring == body.again and body.ring[body.ring] == body.ring)
    assert.is_true(getmetatable(body.ring) == class and body.ring.think == print)
    local length = 0
    list = body.list
    while list do length, list = length + 1, list.next end
    assert.equal(100000, length)
  end)

  it("keeps the order of a tree's answers", function()
    local world, tree = graze.world(), graze.octree { min = { 0, 0, 0 }, max = { 64, 64, 64 } }
    math.randomseed(1)
    for i = 1, 500 do
      local corner = graze.vec3(math.random(60), math.random(60), math.random(60))
      tree:insert(i, corner, corner + graze.vec3(3, 3, 3))
    end
    for _ = 1, 400 do tree:remove(math.random(500)) end
    local body = world:add { shape = ball, tree = tree }
    world:restore(world:snapshot())
    assert.same(tree:query(0, 0, 0, 64, 64, 64), body.tree:query(0, 0, 0, 64, 64, 64))
  end)

  it("hashes what tables hold, not how they were built", function()
    local function hash_of(from, to, by)
      local world, set = graze.world(), {}
      for i = from, to, by do set[{ i }], set["k" .. i], set[i + 0.5] = true, i, i end
      world:add { shape = ball, set = set }
      return world:hash()
    end
    assert.equal(hash_of(1, 50, 1), hash_of(50, 1, -1))
    assert.not_equal(hash_of(1, 50, 1), hash_of(2, 51, 1))
  end)

  it("is refused in a handler and by another world", function()
    local world = graze.world()
    local snapshot = world:snapshot()
    assert.error_matches(function() graze.world():restore(snapshot) end, "another world")
    for _ = 1, 2 do world:add { shape = ball } end
    world:on_enter(nil, nil, function() world:restore(snapshot) end)
    assert.error_matches(function() world:step(0) end, "one of its own handlers")
  end)
end)
