---@meta

---@class graze
local graze = {}

---A flat array `{ x1, y1, z1, x2, ... }`, or a list of vectors.
---@alias graze.Points number[]|graze.Vector[]

---Scales along the shape's own axes, then rotates, then moves.
---@class graze.Transform
---@field position graze.Vector?
---@field rotation graze.Rotation?
---@field scale (number|graze.Vector)? # a negative factor mirrors

---An immutable shape, which any number of bodies and worlds may share.
---@class graze.Shape
---@field kind "sphere"|"box"|"capsule"|"cylinder"|"plane"|"triangle"|"hull"|"mesh"|"terrain"|"compound"|"stretched"
---@field size graze.Vec3 # of its bounding box; nil for a plane
---@field height number # `size.y`
---@field radius number? # of a sphere, capsule or cylinder
---@field normal graze.Vec3? # of a plane
---@field triangle_count integer # of a triangle, hull, mesh or terrain; otherwise 0
local Shape = {}

---A shape somewhere.
---@class graze.Placed
---@field shape graze.Shape
---@field position graze.Vec3
---@field rotation graze.Quat
local Placed = {}

---A sphere, centred on its origin.
---@param radius number
---@return graze.Shape
function graze.sphere(radius) end

---A box, centred on its origin. One number makes a cube.
---@param size graze.Vector|number
---@return graze.Shape
---@overload fun(x: number, y: number, z: number): graze.Shape
function graze.box(size) end

---A capsule along Y, centred on its origin.
---@param radius number
---@param height number # includes both caps
---@return graze.Shape
function graze.capsule(radius, height) end

---A cylinder along Y, centred on its origin.
---@param radius number
---@param height number
---@return graze.Shape
function graze.cylinder(radius, height) end

---The solid half-space behind a plane through the origin.
---@param normal graze.Vector
---@return graze.Shape
---@overload fun(x: number, y: number, z: number): graze.Shape
function graze.plane(normal) end

---The convex hull of some points, which may be flat. It keeps the coordinates given.
---@param points graze.Points
---@return graze.Shape
function graze.hull(points) end

---@class graze.Part
---@field shape graze.Shape
---@field name string?
---@field position graze.Vector?
---@field rotation graze.Rotation?

---One shape made of several, whose hits and contacts name the part that was met.
---@param parts graze.Part[]
---@return graze.Shape
function graze.compound(parts) end

---A copy scaled along its own axes. A negative factor mirrors.
---@param factors graze.Vector|number
---@return graze.Shape
---@overload fun(self, x: number, y: number, z: number): graze.Shape
function Shape:scaled(factors) end

---The parts of a compound; none for any other kind.
---@return graze.Part[]
function Shape:parts() end

---A two-sided triangle, which keeps the coordinates given.
---@param a graze.Vector
---@param b graze.Vector
---@param c graze.Vector
---@return graze.Shape
function graze.triangle(a, b, c) end

---A two-sided surface with no inside, which keeps the coordinates given.
---@param points graze.Points
---@param indices integer[] # three a triangle, from 1
---@return graze.Mesh
function graze.mesh(points, indices) end

---Puts the shape somewhere, for a question that needs no body.
---@param position graze.Vector
---@param rotation graze.Rotation?
---@return graze.Placed
---@overload fun(self, x: number, y: number, z: number, rotation: graze.Rotation?): graze.Placed
function Shape:at(position, rotation) end

---The corners of one triangle of a mesh or terrain.
---@param index integer # from 1, as in a hit
---@return graze.Vec3 a, graze.Vec3 b, graze.Vec3 c
function Shape:triangle(index) end

---The smallest axis-aligned box round the shape.
---@param transform graze.Transform?
---@return graze.Vec3 min, graze.Vec3 max
function Shape:bounding_box(transform) end

---The smallest sphere round the shape.
---@param transform graze.Transform?
---@return graze.Vec3 center, number radius
function Shape:bounding_sphere(transform) end

---A tight turned box round the shape.
---@param transform graze.Transform?
---@return graze.Vec3 center, graze.Vec3 size, graze.Quat rotation
function Shape:oriented_box(transform) end

---The smallest axis-aligned box round the shape where it is.
---@return graze.Vec3 min, graze.Vec3 max
function Placed:bounding_box() end

---The smallest sphere round the shape where it is.
---@return graze.Vec3 center, number radius
function Placed:bounding_sphere() end

---A tight turned box round the shape where it is.
---@return graze.Vec3 center, graze.Vec3 size, graze.Quat rotation
function Placed:oriented_box() end

---The smallest axis-aligned box round some points, or round anything with a shape.
---@param subject graze.Points|graze.Collider
---@return graze.Vec3 min, graze.Vec3 max
function graze.bounding_box(subject) end

---The smallest sphere round some points, or round anything with a shape.
---@param subject graze.Points|graze.Collider
---@return graze.Vec3 center, number radius
function graze.bounding_sphere(subject) end

---A tight turned box round some points, or round anything with a shape.
---@param subject graze.Points|graze.Collider
---@return graze.Vec3 center, graze.Vec3 size, graze.Quat rotation
function graze.oriented_box(subject) end
