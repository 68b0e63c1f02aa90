---@meta graze

---3D collision for Lua. Units are metres and radians, Y is up, and sizes are full sizes.
---@class graze
---@field version string # such as "1.2.3"
local graze = {}

return graze
