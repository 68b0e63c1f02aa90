-- The workloads of level.h, which gives the layout of these bytes.
local graze = require "graze"

local read, task = require "reader" (...), select(2, ...)
local MOVERS, BULLETS, STEPS, WARM_UP_STEPS, DT = 1000, 10000, 24, 60, 1 / 60

local triangle_count, path_count, radius, height = read "I4I4ff"
local points, indices, starts, motions = {}, {}, {}, {}
for i = 1, 3 * triangle_count do points[i], indices[i] = { read "fff" }, i end
for i = 1, path_count + BULLETS do starts[i], motions[i] = graze.vec3(read "fff"), graze.vec3(read "fff") end
local mesh, capsule = graze.mesh(points, indices), graze.capsule(radius, height)

local world, bodies = graze.world(), {}
world:add { shape = mesh, static = true }
world:ignore("crowd", "crowd")

local function coordinates()
  local sum = graze.vec3(0, 0, 0)
  for _, body in ipairs(bodies) do sum = sum + body.position end
  return sum:unpack()
end

local tasks = {}

function tasks.sweeps()
  local figures, hits, sum = {}, 0, 0
  for i = 1, path_count do figures[i] = capsule:at(starts[i]) end
  return function()
    for i = 1, path_count do
      local distance = graze.sweep_xyz(figures[i], motions[i], mesh)
      if distance then hits, sum = hits + 1, sum + distance end
    end
  end, function() return hits, sum end
end

function tasks.movers()
  local vx, vy, vz = {}, {}, {}
  for i = 1, MOVERS do
    local way = graze.vec3(motions[path_count + i].x, 0, motions[path_count + i].z)
    vx[i], vy[i], vz[i] = (way * (5 / way:length())):unpack()
    bodies[i] = world:add { shape = capsule, position = starts[path_count + i], tags = "crowd", mover = {} }
  end
  local function walk(steps)
    for step = 0, steps - 1 do
      for i, body in ipairs(bodies) do
        vy[i] = vy[i] - 20 * DT
        body:move(vx[i] * DT, vy[i] * DT, vz[i] * DT)
        if body.grounded then vy[i] = 0 end
        if step % 8 == 0 and body.on_wall then vx[i], vz[i] = -vz[i], vx[i] end
      end
      world:step(DT)
    end
  end
  walk(WARM_UP_STEPS)
  return function() walk(STEPS) end, coordinates
end

function tasks.bullets()
  local ball = graze.sphere(0.025)
  for i = 1, BULLETS do
    local start, velocity = starts[path_count + i], motions[path_count + i] * 30
    bodies[i] = world:add { shape = ball, position = start, velocity = velocity, tags = "crowd", response = "bounce" }
  end
  world:step(DT)
  return function()
    for _ = 1, STEPS do world:step(DT) end
  end, coordinates
end

return tasks[task]()
