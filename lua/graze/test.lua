local check = require "graze.game.check"

if not package.loaded["graze.test.native"] then error("a scene test is run by 'graze test'", 0) end

---Declares a test: `test(name, function(t) ... end)`.
---@class graze.Test
---@field declared { name: string, body: fun(t: graze.Tester)?, why_skipped: string? }[] # in order
---@overload fun(name: string, body: fun(t: graze.Tester))
local test = { declared = {} }

---Declares a test that is reported, but not run.
---@param name string
---@param why string|function? # a reason, or the body that it had
function test.skip(name, why)
  check.type(name, "string", "skip", "name")
  table.insert(test.declared, { name = name, why_skipped = type(why) == "string" and why or "" })
end

setmetatable(test --[[@as table]], {
  __call = function(_, name, body)
    check.type(name, "string", "test", "name")
    check.type(body, "function", "test", "body")
    table.insert(test.declared, { name = name, body = body })
  end,
})

return test
