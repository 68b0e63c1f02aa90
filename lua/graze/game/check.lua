-- Argument checks, worded as the C functions word theirs.

local check = {}

---Raises an error at the caller of the public function that calls this.
---@param holds any
---@param func string
---@param name string
---@param cause string
function check.that(holds, func, name, cause)
  if not holds then error(("bad argument '%s' to '%s' (%s)"):format(name, func, cause), 3) end
end

---As `check.that`, for a value of the wrong type.
---@param value any
---@param wanted type
---@param func string
---@param name string
function check.type(value, wanted, func, name)
  if type(value) == wanted then return end
  error(("bad argument '%s' to '%s' (expected a %s, got %s)"):format(name, func, wanted, type(value)), 3)
end

return check
