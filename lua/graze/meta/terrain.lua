---@meta

---@class graze
local graze = {}

---@class graze.TerrainOptions
---@field columns integer # samples along X, from 2 to 16,385
---@field rows integer # samples along Z
---@field spacing number? # 1 by default
---@field heights number[]|fun(x: number, z: number): number # sample (i, k), from 0, is `[k * columns + i + 1]`

---A rectangle of cells in a terrain's quadtree.
---@class graze.TerrainNode
---@field min graze.Vec3
---@field max graze.Vec3
---@field depth integer # 0 for the root
---@field leaf boolean # whether it is a single cell
---@field column integer # of its first cell, from 1
---@field row integer
---@field columns integer # how many cells it has along X
---@field rows integer
---@field first_index integer # where its part of `terrain:indices()` starts
---@field index_count integer

---A grid of heights, centred in X and Z. Its methods work in its own frame.
---@class graze.Terrain: graze.Shape
---@field columns integer
---@field rows integer
---@field spacing number
local Terrain = {}

---Makes a terrain. Each cell splits along (i + 1, k)-(i, k + 1).
---@param options graze.TerrainOptions
---@return graze.Terrain
function graze.terrain(options) end

---The height of the surface, or nil off the edge.
---@param x number
---@param z number
---@return number?
function Terrain:height_at(x, z) end

---Iterates the quadtree, each node before its children.
---@param depth integer? # the deepest to visit; all by default
---@return fun(): graze.TerrainNode?
function Terrain:nodes(depth) end

---The node that holds a tile.
---@param tile integer # from 1, as in a hit
---@param depth integer? # by default, that of the tile's own leaf
---@return graze.TerrainNode
function Terrain:node_at(tile, depth) end

---Every sample's x, y and z, row by row, in a flat array.
---@return number[]
function Terrain:vertices() end

---Three indices a triangle, from 1. Each node's triangles are one run.
---@return integer[]
function Terrain:indices() end
