-- Runs one file of tests, in a state that it first makes fit for them.

local graze = require "graze"
local link = require "graze.test.link"
local native = require "graze.test.native"
local test = require "graze.test"
local tester = require "graze.test.tester"

---A function that works in the game instead, whenever it is given something that lives there.
---@param module string
---@param name string
---@return function
local function following_arguments(module, name)
  local own = require(module)[name]
  return function(...)
    for i = 1, select("#", ...) do
      local connection = link.connection_of((select(i, ...)))
      if connection then return connection.require(module)[name](...) end
    end
    return own(...)
  end
end

---@param ... any
local function print_as_comment(...)
  local words = table.pack(...)
  for i = 1, words.n do words[i] = tostring(words[i]) end
  native.comment(table.concat(words, "\t") .. "\n")
end

local function furnish()
  for _, name in ipairs { "overlaps", "distance", "contact", "raycast", "raycast_xyz", "sweep", "sweep_xyz" } do
    graze[name] = following_arguments("graze", name)
  end
  rawset(_G, "next", following_arguments("_G", "next"))
  rawset(_G, "print", print_as_comment)
  rawset(os, "exit", function() error("os.exit would end every test", 2) end)
  package.preload["graze.game"] = function() error("a test runs outside the game: use scene.game", 0) end
end

---A failure that says where in the test it was, and only once.
---@param problem string
---@param body function
---@return string
local function placed(problem, body)
  local message, only_call = problem:match "^(.*)\nstack traceback:\n    ([^\n]-:%d+:)[^\n]*$"
  if message then return message:sub(1, #only_call) == only_call and message or problem end
  if problem:find("\nstack traceback:", 1, true) then return problem end
  local declared = debug.getinfo(body, "S") -- A tail call has left no trace of the test.
  return ("%s:%d: %s"):format(declared.short_src, declared.linedefined, problem)
end

---@param body fun(t: graze.Tester)
---@return string? problem
local function run(body)
  math.randomseed(1)
  local t <close> = tester.new()
  local passed, problem = xpcall(body, native.trace, t)
  if passed then return end
  return placed(problem, body)
end

---@param file function
return function(file)
  furnish()
  math.randomseed(1)
  file()
  for _, case in ipairs(test.declared) do
    if not native.result(case.name, case.body and run(case.body), case.why_skipped) then return end
  end
end
