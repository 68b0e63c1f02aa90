-- Checks that the specs share.
local assert = require "luassert"
local graze = require "graze"

local expect = {}

function expect.vector(want, got)
  assert(graze.vec3(want):distance(got) < 1e-5, ("want %s, got %s"):format(graze.vec3(want), got))
end

-- Each case is a function, and the words that its error must contain.
function expect.errors(cases)
  for _, case in ipairs(cases) do
    assert.error_matches(case[1], case[2], 1, true)
  end
end

function expect.collect()
  for _ = 1, 3 do collectgarbage() end
end

return expect
