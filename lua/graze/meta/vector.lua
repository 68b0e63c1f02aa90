---@meta

---@class graze
local graze = {}

---A vec3, `{ 1, 2, 3 }` or `{ x = 1, y = 2, z = 3 }`. In an argument list, three numbers do too.
---@alias graze.Vector graze.Vec3|number[]|{ x: number, y: number, z: number }

---A quat, `{ x, y, z, w }` or a table with those keys. It is normalised on the way in.
---@alias graze.Rotation graze.Quat|number[]|{ x: number, y: number, z: number, w: number }

---An immutable vector of doubles. `*` and `/` take a number, or work on each component of a vector.
---@class graze.Vec3
---@field x number
---@field y number
---@field z number
---@operator add(graze.Vector): graze.Vec3
---@operator sub(graze.Vector): graze.Vec3
---@operator mul(number|graze.Vector): graze.Vec3
---@operator div(number|graze.Vector): graze.Vec3
---@operator unm: graze.Vec3
local Vec3 = {}

---Makes a vector; with no arguments, zero.
---@param x number
---@param y number
---@param z number
---@return graze.Vec3
---@overload fun(vector: graze.Vector?): graze.Vec3
function graze.vec3(x, y, z) end

---How long it is.
---@return number
function Vec3:length() end

---Its length squared, which needs no square root.
---@return number
function Vec3:length_squared() end

---How far it is from another point.
---@param other graze.Vector
---@return number
---@overload fun(self, x: number, y: number, z: number): number
function Vec3:distance(other) end

---The dot product.
---@param other graze.Vector
---@return number
---@overload fun(self, x: number, y: number, z: number): number
function Vec3:dot(other) end

---The right-handed cross product.
---@param other graze.Vector
---@return graze.Vec3
---@overload fun(self, x: number, y: number, z: number): graze.Vec3
function Vec3:cross(other) end

---The same direction at length 1. Zero stays zero.
---@return graze.Vec3
function Vec3:normalized() end

---The point a fraction `t` of the way to `other`.
---@param other graze.Vector
---@param t number
---@return graze.Vec3
---@overload fun(self, x: number, y: number, z: number, t: number): graze.Vec3
function Vec3:lerp(other, t) end

---Its three numbers.
---@return number x, number y, number z
function Vec3:unpack() end

---An immutable rotation. `q * v` rotates a vector, and `a * b` turns by `b`, then by `a`.
---@class graze.Quat
---@field x number
---@field y number
---@field z number
---@field w number
---@operator mul(graze.Quat): graze.Quat
---@operator mul(graze.Vector): graze.Vec3
local Quat = {}

---Makes a rotation, normalised; with no arguments, one that turns nothing.
---@param x number
---@param y number
---@param z number
---@param w number
---@return graze.Quat
---@overload fun(rotation: graze.Rotation?): graze.Quat
function graze.quat(x, y, z, w) end

---A turn that is anticlockwise, seen from the tip of `axis`.
---@param axis graze.Vector
---@param radians number
---@return graze.Quat
---@overload fun(x: number, y: number, z: number, radians: number): graze.Quat
function graze.axis_angle(axis, radians) end

---Rolls about Z, then pitches about X, then yaws about Y.
---@param pitch number
---@param yaw number
---@param roll number
---@return graze.Quat
function graze.euler(pitch, yaw, roll) end

---The rotation that undoes this one.
---@return graze.Quat
function Quat:inverse() end

---Blends towards `other` along the shorter arc, at a rate that is only nearly even.
---@param other graze.Rotation
---@param t number
---@return graze.Quat
function Quat:lerp(other, t) end

---Its four numbers.
---@return number x, number y, number z, number w
function Quat:unpack() end
