---@meta

---A box in a mesh's bounding volume hierarchy.
---@class graze.MeshNode
---@field min graze.Vec3
---@field max graze.Vec3
---@field depth integer # 0 for the root
---@field leaf boolean
---@field triangle_count integer # of a leaf; 0 for any other node

---@class graze.Mesh: graze.Shape
local Mesh = {}

---Iterates the mesh's tree, each node before its children, of which it has up to eight.
---@param depth integer? # the deepest to visit; all by default
---@return fun(): graze.MeshNode?
function Mesh:nodes(depth) end
