---@meta

---@class graze
local graze = {}

---Anything with a shape and a place. A bare shape is at the origin.
---@alias graze.Collider graze.Shape|graze.Placed|graze.Body

---@class graze.Hit
---@field distance number
---@field point graze.Vec3
---@field normal graze.Vec3 # out of what was hit
---@field inside boolean # it began inside a solid, and `distance` is 0
---@field body graze.Body # nil if what was hit is not a body
---@field fraction number? # of a sweep's motion
---@field depth number? # of a sweep: how far inside it began, with `normal` the way out
---@field part (string|integer)? # a compound's part, by name or else by number; or an attached body's `name`
---@field triangle integer? # of a triangle, mesh or terrain, from 1
---@field u number? # on triangle (a, b, c), `point` is a + u (b - a) + v (c - a)
---@field v number?
---@field tile integer? # a terrain's cell, counted row by row from 1
---@field column integer? # of that cell, from 1
---@field row integer?

---@class graze.Contact
---@field distance number # negative is the depth of penetration
---@field normal graze.Vec3 # the way `a` must move to leave `b`
---@field fraction number? # of the step or move, where a handler's bodies met on a path
---@field point_a graze.Vec3 # the closest or deepest point of each
---@field point_b graze.Vec3
---@field part_a (string|integer)? # of a compound, as in a hit
---@field part_b (string|integer)?

---Whether two things overlap. Touching counts.
---@param a graze.Collider
---@param b graze.Collider
---@return boolean
function graze.overlaps(a, b) end

---The gap between two things; negative is the depth of penetration.
---@param a graze.Collider
---@param b graze.Collider
---@return number
function graze.distance(a, b) end

---The distance with its direction and its two ends. It is an error if both are meshes or terrains.
---@param a graze.Collider
---@param b graze.Collider
---@return graze.Contact
function graze.contact(a, b) end

---The first point of `target` along a ray, or nil.
---@param target graze.Collider
---@param origin graze.Vector
---@param direction graze.Vector
---@param max_distance number?
---@return graze.Hit?
---@overload fun(target: graze.Collider, ...: number|graze.Vector): graze.Hit?
function graze.raycast(target, origin, direction, max_distance) end

---As `raycast`, with no garbage.
---@param target graze.Collider
---@param ... number|graze.Vector # origin, direction and an optional max_distance
---@return number? distance, graze.Body? body, number x, number y, number z, number nx, number ny, number nz
function graze.raycast_xyz(target, ...) end

---The first point of `b` that `a` runs into as it moves. One that only grazes `b`, or starts in
---mere contact and moves along or away, misses.
---@param a graze.Collider
---@param motion graze.Vector
---@param b graze.Collider
---@return graze.Hit?
---@overload fun(a: graze.Collider, dx: number, dy: number, dz: number, b: graze.Collider): graze.Hit?
function graze.sweep(a, motion, b) end

---As `sweep`, with no garbage.
---@param a graze.Collider
---@param ... number|graze.Vector|graze.Collider # motion and b
---@return number? distance, graze.Body? body, number x, number y, number z, number nx, number ny, number nz
function graze.sweep_xyz(a, ...) end
