// One world, shared by several Lua states as a host shares it.
#include "support.h"

#include "bind/bind.h"

#include <lualib.h>

static const char prelude[] = "ball = graze.sphere(1)\n"
                              "function fails(words, f)\n"
                              "  local ok, message = pcall(f)\n"
                              "  assert(not ok and message:find(words, 1, true), message)\n"
                              "end";

static uint32_t read_color(lua_State *L, int index) {
    return (uint32_t)gz_lua_check_integer(L, index, "color", 0, 255);
}

static gz_lua_world *new_world(void) {
    gz_lua_world *world;
    ASSERT_OK(gz_lua_world_create(&test_allocator, NULL, read_color, &world));
    return world;
}

static void run(lua_State *L, const char *code) {
    if (luaL_dostring(L, code)) fail_msg("%s", lua_tostring(L, -1));
}

static lua_State *new_state(gz_lua_world *world) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    luaL_requiref(L, "graze", luaopen_graze, true);
    gz_lua_push_world(L, world);
    lua_setglobal(L, "world");
    lua_register(L, "define", gz_lua_define_kind);
    lua_register(L, "spawn", gz_lua_spawn);
    run(L, prelude);
    return L;
}

// Two states that hold the only references to a world, whose first body each knows as `body`.
static void share_body(lua_State *states[2], const char *making) {
    gz_lua_world *world = new_world();
    for (int i = 0; i < 2; i++) states[i] = new_state(world);
    gz_lua_world_release(world);
    run(states[0], making);
    run(states[1], "body = world:bodies()[1]");
}

static void states_close_in_any_order(void) {
    static const int orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                    {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    for (size_t i = 0; i < GZ_COUNT_OF(orders); i++) {
        gz_lua_world *world = new_world();
        lua_State *states[3];
        for (int k = 0; k < 3; k++) {
            states[k] = new_state(world);
            run(states[k],
                "local body = world:add{ shape = ball, n = 1, f = 1.0, s = 'text', t = {},\n"
                "  v = graze.vec3(1, 2, 3), spare = graze.box(2) }\n"
                "body.first = world:bodies()[1]\n"
                "world:on_stay(nil, nil, function(a) a.calls = (a.calls or 0) + 1 end)");
        }
        gz_lua_world_release(world);
        for (int k = 0; k < 3; k++) {
            lua_State *L = states[orders[i][k]];
            lua_pushinteger(L, 3 - k);
            lua_setglobal(L, "open");
            run(L,
                "world:step(0)\n"
                "local bodies, tables = world:bodies(), 0\n"
                "bodies[2].calls = 0\n"
                "world:step(0)\n"
                "assert(bodies[2].calls == open)\n"
                "for b in bodies do\n"
                "  assert(b.n .. b.f .. b.s == '11.0text' and b.v.z == 3 and b.spare.size.x == 2)\n"
                "  assert(b.first == bodies[1])\n"
                "  if b.t then tables = tables + 1 end\n"
                "end\n"
                "assert(tables == open)");
            lua_close(L);
        }
        EXPECT_EQ("freed with the last state", test_memory.bytes, 0);
    }
}

static void another_states_table_is_read_only(void) {
    lua_State *L[2];
    share_body(
        L, "body = world:add{ shape = ball, bag = { 'a', 'b', inner = { n = 1 }, f = print } }\n"
           "body.bag[body] = true");
    run(L[1], "bag = body.bag\n"
              "assert(#bag == 2 and table.concat(bag) == 'ab' and bag.inner.n == 1 and bag[body])\n"
              "assert(bag == body.bag and bag ~= bag.inner)\n"
              "local count = 0\n"
              "for key, value in pairs(bag) do assert(bag[key] == value); count = count + 1 end\n"
              "assert(count == 5)\n"
              "fails('another package', function() bag.inner.n = 2 end)\n"
              "fails('another package', function() table.insert(bag, 'c') end)\n"
              "fails('another package', function() bag.f() end)\n"
              "inner = bag.inner");
    run(L[0], "body.bag.inner.n = 5");
    run(L[1], "assert(inner.n == 5); body.bag = { mine = true }; body.bag.more = 1");
    run(L[0], "bag = body.bag; assert(bag.mine and bag.more == 1)");
    lua_close(L[1]);
    run(L[0], "assert(body.bag == nil); fails('no longer', function() return bag.mine end)");
    lua_close(L[0]);
}

static void declarations_go_with_their_state(void) {
    lua_State *L[2];
    share_body(L, "world:add{ shape = ball }; world:add{ shape = ball }\n"
                  "world:on_enter(nil, nil, function() error('from afar') end)");
    run(L[1], "fails('from afar', coroutine.wrap(function() world:step(0) end))");
    run(L[0], "world:ignore(nil, nil)");
    run(L[1], "world:step(0); assert(world:pair_count() == 0)");
    lua_close(L[0]);
    run(L[1], "world:step(0); assert(world:pair_count() == 1)");
    lua_close(L[1]);
}

static void kinds_show_through(void) {
    lua_State *L[2];
    share_body(
        L,
        "Coin = { shape = ball, worth = 1, tags = 'shiny', color = 7, list = { 4 } }\n"
        "define(world, 'coin', Coin)\n"
        "function Coin:double() return 2 * self.worth end\n"
        "body = spawn(world, 'coin')\n"
        "own = spawn(world, 'coin', { worth = 5, shape = ball, tags = 'big', visible = false })\n"
        "assert(body:double() == 2 and own:double() == 10 and body.kind == 'coin')\n"
        "assert(body.tags == 'coin shiny' and own.tags == 'coin big' and body.visible)\n"
        "fails('no kind', function() spawn(world, 'con') end)\n"
        "fails('color', function() body.color = 'red' end)");
    run(L[1],
        "assert(body.worth == 1 and body.list[1] == 4 and body.double == nil)\n"
        "define(world, 'coin', { shape = graze.box(1), worth = 3, trigger = true, color = 9 })");
    run(L[0], "assert(body:double() == 6 and body.shape.kind == 'box' and body.tags == 'coin')\n"
              "assert(own.worth == 5 and own.shape == ball and own.trigger)\n"
              "own.worth = nil; assert(own.worth == 3)\n"
              "return own");
    gz_lua_body *own = gz_lua_to_body(L[0], -1);
    gz_lua_look look = gz_lua_body_look(own);
    EXPECT("look", look.has_color && look.color == 9 && !look.visible && !look.wireframe);
    gz_lua_push_body(L[1], own);
    lua_setglobal(L[1], "own");
    run(L[1], "assert(own == world:bodies()[2]); own.color = 2");
    EXPECT_EQ("own colour", gz_lua_body_look(own).color, 2);
    for (int i = 0; i < 2; i++) lua_close(L[i]);
}

static void a_lock_refuses_changes(void) {
    gz_lua_world *world = new_world();
    lua_State *L = new_state(world);
    run(L, "body = world:add{ shape = ball }");
    gz_lua_world_lock(world, "100% locked");
    run(L,
        "for _, change in ipairs{ 'world:add{ shape = ball }', 'world:step(0)', 'body:remove()',\n"
        "    'body.n = 1', 'body.tags = \"a\"', 'body:set_position(1, 1, 1)' } do\n"
        "  fails('100% locked', load(change))\n"
        "end\n"
        "world:on_enter('a', 'b', print); assert(world:count() == 1)");
    gz_lua_world_lock(world, NULL);
    run(L, "body:remove()");
    lua_close(L);
    gz_lua_world_release(world);
}

static void churn_does_not_grow(void) {
    lua_State *L[2];
    share_body(L, "function churn()\n"
                  "  for i = 1, 200 do\n"
                  "    local a = world:add{ shape = ball, name = 'a' }\n"
                  "    local b = world:add{ shape = ball, other = a, list = { a } }\n"
                  "    a.other, a.self = b, a\n"
                  "    if i % 2 == 0 then world:step(0) end\n"
                  "    a:remove(); b:remove(); collectgarbage()\n"
                  "  end\n"
                  "end");
    run(L[0], "churn()");
    size_t settled = test_memory.bytes;
    run(L[0], "churn(); churn()");
    EXPECT_EQ("bytes", test_memory.bytes, settled);
    for (int i = 0; i < 2; i++) lua_close(L[i]);
}

static void failed_allocations_leak_nothing(void) {
    for (size_t failing = 1;; failing++) {
        gz_lua_world *world = new_world();
        lua_State *L = new_state(world);
        test_memory.failing_request = test_memory.requests + failing;
        run(L, "function play()\n"
               "  define(world, 'k', { shape = ball, name = 'k' })\n"
               "  world:on_enter('k', nil, function(a, b) a.other = b end)\n"
               "  spawn(world, 'k', { tags = 'x', a = 'a', b = {}, c = ball }); spawn(world, 'k')\n"
               "  world:step(0); world:bodies('x')[1]:remove()\n"
               "end\n"
               "local ok, message = pcall(play)\n"
               "assert(ok or message:find('not enough memory'), message)");
        bool reached = test_memory.requests >= test_memory.failing_request;
        test_memory.failing_request = 0;
        run(L, "play()");
        lua_close(L);
        gz_lua_world_release(world);
        EXPECT_EQ("bytes", test_memory.bytes, 0);
        if (!reached) return;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(states_close_in_any_order),        TEST(another_states_table_is_read_only),
        TEST(declarations_go_with_their_state), TEST(kinds_show_through),
        TEST(a_lock_refuses_changes),           TEST(churn_does_not_grow),
        TEST(failed_allocations_leak_nothing),
    };
    return RUN_TESTS(tests);
}
