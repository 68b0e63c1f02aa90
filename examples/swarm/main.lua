-- Ten thousand bodies drift inside a box, and glow for as long as they touch another.
local graze, game = require "graze", require "graze.game"

game.config { title = "Swarm", grid = false }

local COUNT, TOP_SPEED = 10000, 3
local WIDE, TALL = 40, 15 -- From the centre of the box to its walls.
local SHAPES = { graze.sphere(0.5), graze.box(0.8, 0.8, 0.8), graze.capsule(0.3, 1.2) }
local CALM, GLOWING = "steelblue", "orange"

local state = game.state { step_time = 0 }

local Drifter = game.kind("drifter", { shape = SHAPES[1], color = CALM, touches = 0 })

---@param place number
---@param reach number
---@param speed number
---@return number
local function inwards(place, reach, speed)
  return math.abs(place) > reach and speed * place > 0 and -speed or speed
end

function Drifter:update()
  local x, y, z = self:xyz() -- Plain numbers: a body that is inside the box makes no garbage.
  if -WIDE < x and x < WIDE and -TALL < y and y < TALL and -WIDE < z and z < WIDE then return end
  local v = self.velocity
  self.velocity = graze.vec3(inwards(x, WIDE, v.x), inwards(y, TALL, v.y), inwards(z, WIDE, v.z))
end

---@param change integer
function Drifter:count_touch(change)
  self.touches = self.touches + change
  self.color = self.touches > 0 and GLOWING or CALM
end

game.on_enter("drifter", "drifter", function(a, b)
  a:count_touch(1)
  b:count_touch(1)
end)

game.on_exit("drifter", "drifter", function(a, b)
  a:count_touch(-1)
  b:count_touch(-1)
end)

---@param limit number
---@return number
local function within(limit)
  return (2 * math.random() - 1) * limit
end

game.on("start", function()
  for i = 1, COUNT do
    game.spawn("drifter", {
      shape = SHAPES[i % #SHAPES + 1],
      position = { within(WIDE), within(TALL), within(WIDE) },
      rotation = graze.euler(within(math.pi), within(math.pi), 0),
      velocity = { within(TOP_SPEED), within(TOP_SPEED), within(TOP_SPEED) },
    })
  end
end)

game.on("after_step", function()
  local angle = 0.6 + game.time / 20
  game.camera.position = graze.vec3(115 * math.sin(angle), 45, 115 * math.cos(angle))
  game.camera.target = graze.vec3(0, -9, 0)
  state.step_time = state.step_time + (game.step_time - state.step_time) / math.min(game.frame, 30)
end)

game.on("draw", function(draw)
  draw:box(-WIDE, -TALL, -WIDE, WIDE, TALL, WIDE, "#ffffff50")
  draw:text(10, 10, ("Step %.2f ms"):format(state.step_time * 1000), "yellow", 28)
  draw:text(10, 50, ("%d bodies, %d pairs touching"):format(COUNT, game.world:pair_count()), "gainsboro")
end)
