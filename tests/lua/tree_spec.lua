local graze = require "graze"

local function sorted(array)
  table.sort(array)
  return array
end

for _, kind in ipairs { "quadtree", "octree" } do
  describe(kind, function()
    local function new_tree()
      return graze[kind] { min = { 0, 0, 0 }, max = { 64, 64, 64 }, capacity = 2 }
    end

    -- Item i is a unit box at x = 3 * i, so the last ones lie outside the bounds.
    local function row_of(count)
      local tree = new_tree()
      for i = 1, count do tree:insert(i, 3 * i, 0, 0, 3 * i + 1, 1, 1) end
      return tree
    end

    it("holds any value, and only until it is removed", function()
      local tree, weak = new_tree(), setmetatable({ {} }, { __mode = "v" })
      for i, item in ipairs { false, "text", 2.5, print, weak[1] } do
        tree:insert(item, { i, 0, 0 }, graze.vec3(i, 1, 1))
      end
      collectgarbage()
      assert.same({ false, "text", 2.5, print, {} }, tree:query_ray({ 0, 0, 0 }, { 1, 0, 0 }))
      assert.is_true(tree:remove(weak[1]))
      assert.is_false(tree:remove "absent")
      collectgarbage()
      assert.same({ 4 }, { #tree, weak[1] })
    end)

    it("answers box, ray and camera queries", function()
      local tree = row_of(30)
      local camera = graze.camera { position = { 75, 0, 10 }, target = { 75, 0, 0 }, ortho_height = 6 }
      assert.same({ 2, 3 }, sorted(tree:query({ 7, 1, 1 }, { 9, 5, 5 })))
      assert.same({ 30, 29, 28 }, tree:query_ray({ 95, 0.5, 0.5 }, { -2, 0, 0 }, 10))
      assert.same({ 24, 25, 26 }, sorted(tree:visible(camera)))
      assert.same({ 26 }, tree:visible(camera:frustum(600, 0, 800, 600)))
      tree:update(2, { 75, 0, 0 }, { 75, 0, 0 })
      assert.same({ 2, 24, 25, 26 }, sorted(tree:visible(camera)))
      assert.equal(graze.vec3(75, 0, 0), (tree:bounds(2)))
      assert.is_nil(tree:bounds(31))
    end)

    it("refills an array without garbage", function()
      local tree, array, camera = row_of(30), {}, graze.camera()
      local function churn()
        for i = 1, 100 do
          tree:update(30, i, 9, 9, i, 9, 9)
          tree:query_ray_into(array, 0, 0, 0, 1, 0, 0)
          tree:visible_into(array, camera)
          tree:query_into(array, 3, 0, 0, 3, 0, 0)
        end
      end
      collectgarbage "stop"
      finally(function() collectgarbage "restart" end)
      churn()
      local before = collectgarbage "count"
      churn()
      local after = collectgarbage "count"
      assert.equal(before, after)
      assert.same({ 1 }, array)
    end)

    it("lists nodes down to a depth, with each item once", function()
      local tree, items, depths = row_of(30), {}, {}
      for node in tree:nodes() do
        assert.equal(64 / 2 ^ node.depth, node.max.x - node.min.x)
        table.move(node.items, 1, #node.items, #items + 1, items)
      end
      assert.same(tree:query(0, 0, 0, 100, 1, 1), items)
      assert.equal(30, #items)
      for node in tree:nodes(1) do depths[#depths + 1] = node.depth end
      assert.equal(kind == "octree" and "011111111" or "01111", table.concat(depths))
      local root = tree:nodes(0)()
      assert.same({ false, 30 }, { root.leaf, root.total })
    end)

    it("does not visit items removed or added during an iteration", function()
      local tree, later = row_of(20), 0
      for node in tree:nodes() do
        if node.depth > 0 then later = later + #node.items end
        for i = 1, 20 do
          tree:remove(i)
          tree:insert({}, i, i, i, i, i, i)
        end
      end
      assert.equal(0, later)
    end)

    it("raises an error when a finalizer uses it after collection", function()
      local message
      do
        local holder = setmetatable({}, { __gc = function(self) message = select(2, pcall(self.next_node)) end })
        holder.next_node = row_of(5):nodes()
      end
      collectgarbage()
      collectgarbage()
      assert.matches("collected", message)
    end)

    for message, call in pairs {
      ["already"] = function(tree) tree:insert(1, 0, 0, 0, 1, 1, 1) end,
      ["not in the tree"] = function(tree) tree:update(9, 0, 0, 0, 1, 1, 1) end,
      ["'item'.*got nil"] = function(tree) tree:insert(nil, 0, 0, 0, 1, 1, 1) end,
      ["'item'.*NaN"] = function(tree) tree:insert(0 / 0, 0, 0, 0, 1, 1, 1) end,
      ["'max'.*infinite"] = function(tree) tree:update(1, { 0, 0, 0 }, { math.huge, 1, 1 }) end,
      ["less than min"] = function(tree) tree:insert(9, { 2, 0, 0 }, { 1, 1, 1 }) end,
      ["'direction'"] = function(tree) tree:query_ray(0, 0, 0, 0, 0, 0) end,
      ["'max_distance'"] = function(tree) tree:query_ray(0, 0, 0, 1, 0, 0, "far") end,
      ["a camera or a frustum"] = function(tree) tree:visible {} end,
      ["'depth'"] = function(tree) tree:nodes(-1) end,
      ["did you mean 'capacity'"] = function() graze[kind] { capacty = 1 } end,
      ["must exceed min"] = function() graze[kind] { min = { 0, 0, 0 }, max = { 9, 9, 0 } } end,
    } do
      it("changes nothing on the error " .. message, function()
        local tree = row_of(3)
        assert.error_matches(function() call(tree) end, message)
        assert.same({ 1, 2, 3 }, tree:query_ray(0, 0, 0, 1, 0, 0))
      end)
    end
  end)
end
