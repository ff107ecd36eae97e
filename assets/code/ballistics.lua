local ballistics = {}

---What is returned: a plain table.
---@alias Vector { x: number, y: number, z: number }
---What is taken: anything with x, y and perhaps z, or with X, Y and Z.
---@alias AnyVector table|userdata

---@param v any
---@return number, number, number
local function xyz(v)
    return v.x or v.X, v.y or v.Y, v.z or v.Z or 0
end

---A vector with arithmetic, which stays inside this file.
---@class Vec
---@field x number
---@field y number
---@field z number
---@operator add(Vec): Vec
---@operator sub(Vec): Vec
---@operator mul(number): Vec
---@operator div(number): Vec
local Vec = {}

---@type fun(x: number, y: number, z: number): Vec
local function vec(x, y, z) return setmetatable({ x = x, y = y, z = z }, Vec) end
function Vec.__add(a, b) return vec(a.x + b.x, a.y + b.y, a.z + b.z) end
function Vec.__sub(a, b) return vec(a.x - b.x, a.y - b.y, a.z - b.z) end
function Vec.__mul(a, k) return vec(a.x * k, a.y * k, a.z * k) end
function Vec.__div(a, k) return vec(a.x / k, a.y / k, a.z / k) end
---@type fun(v: AnyVector): Vec
local function read(v) return vec(xyz(v)) end
---@type fun(v: Vec): Vector
local function plain(v) return { x = v.x, y = v.y, z = v.z } end
--% if !formula | !time
---@type fun(a: Vec, b: Vec): number
local function dot(a, b) return a.x * b.x + a.y * b.y + a.z * b.z end
--% end
--% if !formula | speed | angle | least_speed
---@type fun(v: Vec): number
local function length(v) return math.sqrt(dot(v, v)) end
--% end

--% write local UP = read($up)
local UP = read({ x = 0.0, y = 1.0, z = 0.0 })
--% if angles
--% write local TO_RADIANS = $to_radians
local TO_RADIANS = 0.0174532925199
--% end

---@class Settings
--% each setting ---@field $name $type
---@field [string] any
--% end
local SCENE = {
    --% each setting $name = $value,$help
    speed = 25.0, high = false, gravity = 9.8, min_angle = -90.0, max_angle = 90.0,
    target_velocity = { x = 0.0, y = 0.0 }, target_acceleration = { x = 0.0, y = 0.0 },
    shooter_velocity = { x = 0.0, y = 0.0 }, wind = { x = 0.0, y = 0.0 },
    linear_drag = 0.0, quadratic_drag = 0.005, dt = 1.0 / 60.0, damping = 0.1, longest = 30.0,
    flight_time = 2.0, pace = 0.0, lift = 0.5, fly_on = false,
    --% end
}

---The scene's settings with some changed, as for another weapon: `ballistics.settings({ gravity = 20 })`.
---@param changes? table<string, any>
---@return Settings
function ballistics.settings(changes)
    local s = {}
    for name, value in pairs(SCENE) do s[name] = value end
    for name, value in pairs(changes or {}) do
        if s[name] == nil then error("there is no setting named " .. tostring(name), 2) end
        s[name] = value
    end
    return s
end
--% if aim
--% if speed | quadratic

---@type fun(v: Vec, otherwise: Vec): Vec
local function unit_or(v, otherwise) return length(v) > 0 and v / length(v) or otherwise end
--% end
--% if angles | speed & !formula

---@type fun(v: Vec): Vec
local function horizontal(v) return v - UP * dot(v, UP) end
--% end
--% if !formula

---@type fun(value: number, low: number, high: number): number
local function clamp(value, low, high) return math.min(math.max(value, low), high) end
--% if angles

---@type fun(way: Vec): number
local function elevation(way) return math.atan2(dot(way, UP), length(horizontal(way))) end
--% end
--% if speed

---The unit vector at `angle` radians above the horizontal part of `way`.
---@type fun(way: Vec, angle: number): Vec
local function direction(way, angle)
    return unit_or(horizontal(way), vec(1, 0, 0)) * math.cos(angle) + UP * math.sin(angle)
end
--% end

--% if stepped
---One step of the game's loop along one axis, under acceleration `a` and damping `c`.
--% else
--| ---One step of the exact flight along one axis, under acceleration `a` and linear drag `c`.
--% end
---@type fun(x: number, v: number, a: number, c: number, dt: number): number, number
local function step(x, v, a, c, dt)
    --% if substeps
    --% write local h = dt / $substeps
    --| local h = dt / 4
    --% write for _ = 1, $substeps do
    --| for _ = 1, 4 do
        --% each substep $statement
        --% end
    --| end
    --% end
    --% each step $statement
    v = v * math.max(0.0, 1.0 - c * dt)
    v = v + a * dt
    x = x + v * dt
    --% end
    return x, v
end

---A step as four numbers: `x = x + travel * v + sag * a`, and then `v = keep * v + gain * a`.
---@type fun(dt: number, s: Settings): number, number, number, number
local function gains(dt, s)
    local travel, keep = step(0, 1, 0, s.linear_drag + s.damping, dt)
    local sag, gain = step(0, 0, 1, s.linear_drag + s.damping, dt)
    return travel, sag, keep, gain
end

---How far a unit velocity and a unit acceleration carry a body in `time`, by repeated doubling.
---@type fun(time: number, s: Settings): number, number
local function carry(time, s)
    local left, part = math.modf(clamp(time / s.dt, 0, 1e15))
    local t, g, k, n = gains(s.dt, s) -- of 1, 2, 4... steps
    --% if stepped
    local last_travel, last_sag = t * part, g * part -- between two steps, the straight line
    --% else
    --| local last_travel, last_sag = gains(part * s.dt, s)
    --% end
    local travel, sag, keep, gain = 0, 0, 1, 0
    while left > 0 do
        if left % 2 == 1 then
            travel, sag, keep, gain = travel + t * keep, sag + g + t * gain, keep * k, gain * k + n
        end
        t, g, k, n, left = t + t * k, 2 * g + t * n, k * k, n * k + n, math.floor(left / 2)
    end
    return travel + last_travel * keep, sag + last_sag + last_travel * gain
end

---The acceleration that does not depend on the velocity.
---@type fun(s: Settings): number, number, number
local function steady(s)
    --% if wind
    local x, y, z = xyz(s.wind)
    local drag, g = s.linear_drag, s.gravity
    return x * drag - UP.x * g, y * drag - UP.y * g, z * drag - UP.z * g
    --% else
    --| return -UP.x * s.gravity, -UP.y * s.gravity, -UP.z * s.gravity
    --% end
end

-- A flight from the origin. There is one, reused and in plain numbers, so that a path makes no garbage.
local flight = {}

---@type fun(velocity: AnyVector, s: Settings)
local function begin_flight(velocity, s)
    flight.s, flight.vx, flight.vy, flight.vz = s, xyz(velocity)
    flight.ax, flight.ay, flight.az = steady(s)
    --% if quadratic
    flight.wx, flight.wy, flight.wz = xyz(s.wind)
    flight.x, flight.y, flight.z, flight.steps = 0, 0, 0, 0
    -- How far one unit more of launch velocity would have carried it, and how much of that is left.
    flight.lever, flight.kept = 0, 1
    --% if force_once
    flight.travel, flight.sag, flight.keep, flight.gain = gains(s.dt, s)
    --% end
    --% if apex
    --| flight.top = 0
    --% end
    --% end
end
--% if quadratic

---The acceleration at a velocity, and the rate at which quadratic drag slows it.
---@type fun(vx: number, vy: number, vz: number): number, number, number, number
local function acceleration(vx, vy, vz)
    local f = flight
    local x, y, z = vx - f.wx, vy - f.wy, vz - f.wz
    local drag = f.s.quadratic_drag * math.sqrt(x * x + y * y + z * z)
    --% if force_once
    return f.ax - x * drag, f.ay - y * drag, f.az - z * drag, drag
    --% else
    --| local c = f.s.linear_drag + f.s.damping
    --| return f.ax - vx * c - x * drag, f.ay - vy * c - y * drag, f.az - vz * c - z * drag, drag
    --% end
end

---How far the next step moves the body, its velocity afterwards, and the drag's rate before.
--% if force_once
---@type fun(): number, number, number, number, number, number, number
local function next_step()
    local vx, vy, vz = flight.vx, flight.vy, flight.vz
    local travel, sag, keep, gain = flight.travel, flight.sag, flight.keep, flight.gain
    local ax, ay, az, drag = acceleration(vx, vy, vz)
    return vx * travel + ax * sag, vy * travel + ay * sag, vz * travel + az * sag,
        vx * keep + ax * gain, vy * keep + ay * gain, vz * keep + az * gain, drag
end
--% else
--| ---@type fun(h: number): number, number, number, number, number, number, number
--| local function next_step(h)
--|     local vx, vy, vz, half = flight.vx, flight.vy, flight.vz, h / 2
--|     local x1, y1, z1, drag = acceleration(vx, vy, vz)
--% if verlet
--|     local x2, y2, z2 = acceleration(vx + x1 * h, vy + y1 * h, vz + z1 * h)
--|     return (vx + x1 * half) * h, (vy + y1 * half) * h, (vz + z1 * half) * h,
--|         vx + (x1 + x2) * half, vy + (y1 + y2) * half, vz + (z1 + z2) * half, drag
--% else
--|     local x2, y2, z2 = acceleration(vx + x1 * half, vy + y1 * half, vz + z1 * half)
--|     local x3, y3, z3 = acceleration(vx + x2 * half, vy + y2 * half, vz + z2 * half)
--|     local x4, y4, z4 = acceleration(vx + x3 * h, vy + y3 * h, vz + z3 * h)
--|     local x, y, z, k = x2 + x3, y2 + y3, z2 + z3, h / 6
--|     return (vx + (x1 + x) * k) * h, (vy + (y1 + y) * k) * h, (vz + (z1 + z) * k) * h,
--|         vx + (x1 + 2 * x + x4) * k, vy + (y1 + 2 * y + y4) * k, vz + (z1 + 2 * z + z4) * k, drag
--% end
--| end
--% end

---Times must not go back.
---@type fun(time: number): number, number, number
local function flight_at(time)
    local f, dt, damping = flight, flight.s.dt, flight.s.linear_drag + flight.s.damping
    local wanted = time / dt
    while f.steps + 1 <= wanted do
        --% if force_once
        local dx, dy, dz, vx, vy, vz, drag = next_step()
        --% else
        --| local dx, dy, dz, vx, vy, vz, drag = next_step(dt)
        --% end
        --% if apex & !stepped
        --| local rise, after = f.vx * UP.x + f.vy * UP.y + f.vz * UP.z, vx * UP.x + vy * UP.y + vz * UP.z
        --| if rise > 0 and after <= 0 then
        --|     f.top = dot(f, UP) + rise * rise * dt / (2 * (rise - after)) -- between two steps
        --| end
        --% end
        f.x, f.y, f.z, f.vx, f.vy, f.vz = f.x + dx, f.y + dy, f.z + dz, vx, vy, vz
        f.steps, f.lever, f.kept = f.steps + 1, f.lever + f.kept * dt, f.kept / (1 + (damping + drag) * dt)
        --% if apex
        --| f.top = math.max(f.top, dot(f, UP))
        --% end
    end
    local part = wanted - f.steps
    --% if stepped
    --% if force_once
    local dx, dy, dz = next_step()
    --% else
    --| local dx, dy, dz = next_step(dt)
    --% end
    return f.x + dx * part, f.y + dy * part, f.z + dz * part
    --% else
    --| local dx, dy, dz = next_step(dt * part)
    --| return f.x + dx, f.y + dy, f.z + dz
    --% end
end

---Any launch that is no slower than this stands for one that could not be found.
---@type fun(s: Settings): number
--% if speed
local function fastest(s) return 2 * s.speed + length(read(s.wind)) end
--% else
--| local function fastest(s) return s.max_speed end
--% end

---Corrects a launch until it reaches `goal` under quadratic drag. Each correction is stretched
---by how little the last one changed (Anderson's method).
---@type fun(velocity: Vec, goal: Vec, time: number, s: Settings): Vec
local function through_air(velocity, goal, time, s)
    local limit, last_change, last_corrected = fastest(s), vec(0, 0, 0), velocity
    for round = 1, 40 do
        -- Far too fast, and so not worth flying. The first guess is rough where drag slows the fall.
        if length(velocity) > limit then velocity = velocity * (limit / length(velocity)) end
        begin_flight(velocity, s)
        local miss = goal - vec(flight_at(time))
        local change = miss / (flight.lever + flight.kept * (time - flight.steps * s.dt))
        local corrected, difference = velocity + change, change - last_change
        if length(miss) <= 2e-6 * (length(goal) + length(velocity) * flight.lever) then return corrected end
        if length(velocity) > 0.999 * limit and length(corrected) > limit then break end
        local stretch = round == 1 and 0 or -dot(change, difference) / math.max(dot(difference, difference), 1e-30)
        velocity = corrected + (corrected - last_corrected) * clamp(stretch, -0.5, 8)
        last_change, last_corrected = change, corrected
    end
    return unit_or(velocity, UP) * (1.001 * limit)
end
--% else

--| ---@type fun(time: number): number, number, number
--| local function flight_at(time)
--|     local f, travel, sag = flight, carry(time, flight.s)
--|     return f.vx * travel + f.ax * sag, f.vy * travel + f.ay * sag, f.vz * travel + f.az * sag
--| end
--% end

---The launch that hits after `time`, as the shooter sees it. Aiming is a search over that time.
---@type fun(offset: Vec, time: number, s: Settings): Vec
local function launch(offset, time, s)
    local goal, travel, sag = offset, carry(time, s)
    --% if moving_target
    goal = goal + read(s.target_velocity) * time
    --% end
    --% if accelerating
    goal = goal + read(s.target_acceleration) * (time * time / 2)
    --% end
    local velocity = (goal - vec(steady(s)) * sag) / travel
    --% if quadratic
    velocity = through_air(velocity, goal, time, s)
    --% end
    --% if moving_shooter
    velocity = velocity - read(s.shooter_velocity)
    --% end
    return velocity
end

---The launch with this flight time, if it is allowed.
---@type fun(offset: Vec, time: number, s: Settings): Vec?
local function shot(offset, time, s)
    local velocity = launch(offset, time, s)
    --% if quadratic & moving_shooter
    local is_found = length(velocity + read(s.shooter_velocity)) < fastest(s)
    --% end
    --% if quadratic & !moving_shooter
    --| local is_found = length(velocity) < fastest(s)
    --% end
    --% if !quadratic
    --| local is_found = length(velocity) < math.huge
    --% end
    --% if limits
    local angle = elevation(velocity)
    is_found = is_found and angle >= s.min_angle * TO_RADIANS - 1e-5 and angle <= s.max_angle * TO_RADIANS + 1e-5
    --% end
    return is_found and velocity or nil
end
--% if search

-- Flight times are tried from this many seconds up, each this many times the last.
--% write local SHORTEST, RATIO = $shortest, 1.25
local SHORTEST, RATIO = 0.001, 1.25

---The zero between `a` and `b`, where `f` has opposite signs, by false position (the Illinois form).
---@type fun(f: (fun(x: number): number), a: number, b: number, fa?: number, fb?: number): number?
local function root(f, a, b, fa, fb)
    fa, fb = fa or f(a), fb or f(b)
    if (fa < 0) == (fb < 0) then return nil end
    for _ = 1, 64 do
        local x = b - fb * (b - a) / (fb - fa)
        if math.abs(x - b) <= 1e-7 * x then return x end
        local fx = f(x)
        if (fx < 0) == (fb < 0) then fa = fa / 2 else a, fa = b, fb end
        b, fb = x, fx
    end
    return b
end
--% end
--% if scan

---Where a function with one valley is lowest, by golden section.
---@type fun(f: (fun(x: number): number), a: number, b: number): number
local function lowest(f, a, b)
    local best = a + 0.382 * (b - a)
    local least = f(best)
    for _ = 1, 26 do
        if math.abs(b - best) < math.abs(best - a) then a, b = b, a end
        local other = best + 0.382 * (b - best)
        local value = f(other)
        if value < least then a, best, least = best, other, value else b = other end
    end
    return best
end
--% end
--% if speed | least_speed

---The flight time of the slowest launch that hits, at any angle.
---@type fun(offset: Vec, s: Settings): number?
local function slowest(offset, s)
    local function speed(time) return length(launch(offset, time, s)) end
    local best, least, tried = SHORTEST, math.huge, SHORTEST
    while tried < s.longest do
        local value = speed(tried)
        if value < least then best, least = tried, value end
        tried = tried * RATIO
    end
    -- The speed is flat at its least, so the time is found from where its slope changes sign.
    local function slope(time)
        --% if quadratic
        return speed(time * 1.003) - speed(time / 1.003)
        --% else
        --| local velocity, travel, sag = launch(offset, time, s), carry(time, s)
        --| local later_travel, later_sag = carry(time + 1e-7, s)
        --| local travel_rate, sag_rate = (later_travel - travel) / 1e-7, (later_sag - sag) / 1e-7
        --| -- A longer flight changes the launch along the target's velocity less the shot's.
        --| local closing = velocity * travel_rate + vec(steady(s)) * sag_rate
        --% if moving_shooter
        --| closing = closing + read(s.shooter_velocity) * travel_rate
        --% end
        --% if moving_target
        --| closing = closing - read(s.target_velocity)
        --% end
        --% if accelerating
        --| closing = closing - read(s.target_acceleration) * time
        --% end
        --| return -dot(velocity, closing)
        --% end
    end
    return root(slope, best / RATIO, best * RATIO)
end
--% end
--% if least_speed

--| ---@type fun(offset: Vec, s: Settings): Vec?, number?
--| local function solve(offset, s)
--|     local best = slowest(offset, s)
--% if limits
--|     if best and not shot(offset, best, s) then
--|         -- Outside the limits, the slowest that is left lies on the nearer of them.
--|         local angle = elevation(launch(offset, best, s))
--|         local limit = clamp(angle, s.min_angle * TO_RADIANS, s.max_angle * TO_RADIANS)
--|         local function above(time) return elevation(launch(offset, time, s)) - limit end
--|         best = root(above, best, angle > limit and SHORTEST or s.longest)
--|     end
--% end
--|     return best and shot(offset, best, s), best
--| end
--% end
--% if scan

---The first shot, from the quickest up or from the slowest down, that meets what is held fixed.
---@type fun(offset: Vec, s: Settings): Vec?, number?
local function solve(offset, s)
    --% if apex & !quadratic
    --| -- The apex settles the upward speed, which is the least that gets so high at some time.
    --| local function rise(time)
    --|     local travel, sag = carry(time, s)
    --|     return (s.apex - dot(vec(steady(s)), UP) * sag) / travel
    --| end
    --| local first, last = lowest(rise, SHORTEST, s.longest), s.longest
    --| local needed = rise(first)
    --% else
    local first, last = SHORTEST, s.longest
    --% end
    local function excess(time)
        local velocity = launch(offset, time, s)
        --% if speed
        return length(velocity) / s.speed - 1
        --% end
        --% if angle
        --| return elevation(velocity) - s.angle * TO_RADIANS
        --% end
        --% if apex & moving_shooter
        --| velocity = velocity + read(s.shooter_velocity)
        --% end
        --% if apex & !quadratic
        --| return dot(velocity, UP) / needed - 1
        --% end
        --% if apex & quadratic
        --| begin_flight(velocity, s)
        --| flight_at(time)
        --| -- A flight that is still rising counts as too low, since the hit must come after the apex.
        --| local rising = dot(vec(flight.vx, flight.vy, flight.vz), UP) - s.gravity * s.dt
        --| return rising > 0 and -rising * time / s.apex or flight.top / s.apex - 1
        --% end
    end
    --% if skip
    --| local skip = s.high and 0 or s.skip
    --% end
    local function allowed(time)
        -- The excess also changes sign where it jumps.
        local velocity = time and math.abs(excess(time)) < 1e-3 and shot(offset, time, s)
        --% if skip
        --| if velocity and skip > 0 then
        --|     skip = skip - 1
        --|     return nil
        --| end
        --% end
        return velocity
    end
    local count = math.max(1, math.ceil(math.log(last / first) / math.log(RATIO)))
    if s.high then first, last = last, first end
    local here, at_here = first, excess(first)
    local before, at_before = here, at_here
    for i = 1, count + 1 do
        local after = first * (last / first) ^ (math.min(i, count) / count)
        local at_after = excess(after)
        local time, second = root(excess, here, after, at_here, at_after), nil
        -- Near the edge of reach, two hits hide in a dip between the samples.
        local is_dip = math.abs(at_here) <= math.min(0.3, math.abs(at_before), math.abs(at_after))
        if not time and is_dip and at_before * at_here > 0 then
            local side = at_here < 0 and -1 or 1
            local dip = lowest(function(t) return excess(t) * side end, before, after)
            local at_dip = excess(dip)
            time = root(excess, before, dip, at_before, at_dip) or (math.abs(at_dip) < 2e-6 and dip or nil)
            second = root(excess, dip, after, at_dip, at_after)
        end
        local velocity = allowed(time)
        if velocity then return velocity, time end
        velocity = allowed(second)
        if velocity then return velocity, second end
        before, at_before, here, at_here = here, at_here, after, at_after
    end
    return nil
end
--% end
--% end

---The launch velocity that hits and the seconds in flight, or nil if there is no such shot.
---@type fun(start: AnyVector, target: AnyVector, s: Settings): Vector?, number?
function ballistics.aim_with(start, target, s)
    local offset = read(target) - read(start)
    --% if formula
    --% if speed
    --| local budget, cost = s.speed * s.speed - s.gravity * dot(offset, UP), s.gravity * length(offset)
    --| if budget < cost * 0.999999 then return nil end -- out of reach, by more than rounding
    --| local root = budget + math.sqrt(math.max(0, budget * budget - cost * cost))
    --| local time = s.high and s.gravity > 0 and math.sqrt(2 * root) / s.gravity or length(offset) * math.sqrt(2 / root)
    --% end
    --% if angle
    --| local rise, run = dot(offset, UP), length(horizontal(offset))
    --| local is_straight_up = math.sin(s.angle * TO_RADIANS) == 1
    --| local drop = is_straight_up and rise or run * math.tan(s.angle * TO_RADIANS) - rise
    --| if drop <= run * 1e-6 or (run == 0) ~= is_straight_up then return nil end
    --| local time = math.sqrt(2 * drop / s.gravity)
    --% end
    --% if apex
    --| local drop = s.apex - dot(offset, UP)
    --| if drop < -1e-6 * s.apex then return nil end -- the target is above the apex
    --| local time = (math.sqrt(s.apex) + math.sqrt(math.max(0, drop))) * math.sqrt(2 / s.gravity)
    --% end
    --% if time
    --| local time = s.time
    --% end
    --% if least_speed
    --| local time = math.sqrt(2 * length(offset) / s.gravity)
    --% end
    --| if not (time > 0 and time < math.huge) then return nil end
    --| return plain(offset / time + UP * (s.gravity * time / 2)), time
    --% else
    --% if time
    --| local velocity, time = shot(offset, s.time, s), s.time
    --% else
    local velocity, time = solve(offset, s)
    --% end
    if not velocity then return nil end
    return plain(velocity), time
    --% end
end

---`aim_with` on the scene's settings.
--% write ---@type fun(start: AnyVector, target: AnyVector[[, $name: AnyVector]]): Vector?, number?
---@type fun(start: AnyVector, target: AnyVector): Vector?, number?
--% write function ballistics.aim(start, target[[, $name]])
function ballistics.aim(start, target)
    --% if arguments
    --| local s = ballistics.settings({
        --% each argument $name = $name,
        --% end
    --| })
    --| return ballistics.aim_with(start, target, s)
    --% else
    return ballistics.aim_with(start, target, SCENE)
    --% end
end
--% if speed

---The shot that hits if there is one. Otherwise the launch that falls least short of it.
---@type fun(start: AnyVector, target: AnyVector, s?: Settings): Vector
function ballistics.best_effort(start, target, s)
    s = s or SCENE
    local velocity = ballistics.aim_with(start, target, s)
    if velocity then return velocity end
    local offset = read(target) - read(start)
    local way = unit_or(offset, offset) + UP
    --% if !formula
    local stronger = setmetatable({ speed = 3 * s.speed }, { __index = s })
    local time = slowest(offset, stronger)
    if time then way = launch(offset, time, stronger) end
    --% end
    --% if limits
    return plain(direction(way, clamp(elevation(way), s.min_angle * TO_RADIANS, s.max_angle * TO_RADIANS)) * s.speed)
    --% else
    --| return plain(unit_or(way, UP) * s.speed)
    --% end
end

---How far a shot can land in the direction of `target`, at that height. It is 0 if none gets so high.
---@type fun(start: AnyVector, target: AnyVector, s?: Settings): number
function ballistics.max_range(start, target, s)
    s = s or SCENE
    local offset = read(target) - read(start)
    local height = dot(offset, UP)
    --% if formula
    --| return math.sqrt(math.max(0, s.speed * s.speed - 2 * s.gravity * height)) * s.speed / s.gravity
    --% else
    -- A launch that stays too low counts as negative, which leads the search upwards.
    local function range(angle)
        --% if moving_shooter
        begin_flight(direction(offset, angle) * s.speed + read(s.shooter_velocity), s)
        --% else
        --| begin_flight(direction(offset, angle) * s.speed, s)
        --% end
        local before, top = vec(0, 0, 0), 0
        for tick = 1, s.longest * 64 do
            local here = vec(flight_at(tick / 64))
            local from, to = dot(before, UP) - height, dot(here, UP) - height
            if to < 0 and to < from then
                return from >= 0 and length(horizontal(before + (here - before) * (from / (from - to)))) or top - height
            end
            before, top = here, math.max(top, dot(here, UP))
        end
        return length(horizontal(before))
    end
    --% if limits
    local low, high = clamp(s.min_angle, 0, s.max_angle) * TO_RADIANS, s.max_angle * TO_RADIANS
    --% else
    --| local low, high = 0, math.pi / 2
    --% end
    return math.max(0, range(lowest(function(angle) return -range(angle) end, low, high)))
    --% end
end
--% end

---Where a body is `time` seconds after it left with `velocity`.
---@type fun(start: AnyVector, velocity: AnyVector, time: number, s?: Settings): Vector
function ballistics.position_at(start, velocity, time, s)
    --% if formula
    --| return plain(read(start) + read(velocity) * time - UP * ((s or SCENE).gravity * time * time / 2))
    --% else
    begin_flight(velocity, s or SCENE)
    return plain(read(start) + vec(flight_at(time)))
    --% end
end

---Fills `count` evenly timed points from the launch to `duration`, for a preview line or for casts.
---The tables that `path` already holds are reused.
---@type fun(path: Vector[], count: integer, start: AnyVector, velocity: AnyVector, duration: number, s?: Settings)
function ballistics.fill_path(path, count, start, velocity, duration, s)
    local gap, x, y, z = duration / math.max(count - 1, 1), xyz(start)
    --% if formula
    --| local gravity, vx, vy, vz = (s or SCENE).gravity, xyz(velocity)
    --% else
    begin_flight(velocity, s or SCENE)
    --% end
    for i = 1, count do
        local point, time = path[i] or {}, gap * (i - 1)
        --% if formula
        --| local fall = gravity * time * time / 2
        --| local dx, dy, dz = vx * time - UP.x * fall, vy * time - UP.y * fall, vz * time - UP.z * fall
        --% else
        local dx, dy, dz = flight_at(time)
        --% end
        path[i], point.x, point.y, point.z = point, x + dx, y + dy, z + dz
    end
end

function ballistics.example()
    --% write local start, target = $start, $target
    local start, target = { x = 0, y = 0 }, { x = 30, y = 0 }
    --% write local v, time = ballistics.aim(start, target[[, $value]])
    local v, time = ballistics.aim(start, target)
    --% write -- $answer
    -- About (23.8, 7.5). Set the body's velocity to it.
    print(v and ("Launch at (%f, %f, %f) to hit after %f s"):format(v.x, v.y, v.z, time) or "No solution")
end
--% end
--% if arrow
--% if chase

--| -- A pursuit curve depends on its step, so it has its own.
--% write local TICK = $tick
--| local TICK = 1 / 1200
--|
--| ---Moves `point` by at most `reach`, and says whether it got there.
--| ---@type fun(point: Vec, goal: Vec, reach: number): Vec, boolean
--| local function approach(point, goal, reach)
--|     local distance = length(goal - point)
--|     if distance <= reach then return goal, true end
--|     return point + (goal - point) * (reach / distance), false
--| end
--% else

---@type fun(a: Vec, b: Vec, u: number): Vec
local function lerp(a, b, u) return a + (b - a) * u end
--% end
--% if constant_speed

---The u with `fraction` of the curve's length behind it, from the two legs of its triangle.
---@type fun(first: Vec, second: Vec, fraction: number): number
local function at_fraction(first, second, fraction)
    local pieces, a, b, c = 256, dot(first, first), dot(first, second), dot(second, second)
    local function piece(i)
        local u = (i + 0.5) / pieces
        return math.sqrt(math.max(0, a * (1 - u) * (1 - u) + 2 * b * u * (1 - u) + c * u * u))
    end
    local left = 0
    for i = 0, pieces - 1 do left = left + piece(i) * fraction end
    for i = 0, pieces - 1 do
        if left < piece(i) then return (i + left / piece(i)) / pieces end
        left = left - piece(i)
    end
    return 1
end
--% end

---@class Arrow
---@field position Vector
---@field velocity Vector Point the arrow along this.
--% if steered
--| ---@field archer AnyVector Move it, and the flight follows.
--% else
---@field archer AnyVector
--% end
---@field has_missed boolean Set once it has passed the target and falls freely. It will not hit then.
---@field package [string] any
local Arrow = {}
Arrow.__index = Arrow

---@type fun(start: AnyVector, target: AnyVector, s?: Settings): Arrow
function ballistics.loose(start, target, s)
    s = s or SCENE
    local from, to = read(start), read(target)
    local arrow = setmetatable({ position = plain(from), archer = plain(from), has_missed = false, s = s }, Arrow)
    arrow.velocity = { x = 0, y = 0, z = 0 }
    --% if chase
    --| arrow.chaser, arrow.last_target, arrow.owed = from, to, 0
    --% if tied
    --| arrow.helper = (from + to) / 2 + UP * (s.lift * length(to - from))
    --% else
    --| arrow.helper = from + read(s.control)
    --% end
    --% else
    arrow.elapsed, arrow.duration = 0, s.pace > 0 and math.max(length(to - from) / s.pace, 0.01) or s.flight_time
    --% end
    return arrow
end

---The next position and velocity, and whether that is the hit.
---@type fun(arrow: Arrow, delta: number, target: Vec): Vec, Vec, boolean
local function track(arrow, delta, target)
    --% if chase
    --| local s, velocity, target_velocity = arrow.s, read(arrow.velocity), (target - arrow.last_target) / delta
    --| arrow.last_target, arrow.owed = target, arrow.owed + delta -- the seconds not yet ticked
    --| while arrow.owed > 0 do
    --|     arrow.owed = arrow.owed - TICK
    --|     local helper, is_led = approach(arrow.helper, target - target_velocity * arrow.owed, s.helper_speed * TICK)
    --|     local multiplier = dot(helper - arrow.chaser, UP) > 0 and s.climbing or s.diving
    --|     local chaser, has_caught_up = approach(arrow.chaser, helper, s.arrow_speed * multiplier * TICK)
    --|     velocity, arrow.helper, arrow.chaser = (chaser - arrow.chaser) / TICK, helper, chaser
    --|     if is_led and has_caught_up then return target, velocity, true end
    --| end
    --| return arrow.chaser + velocity * arrow.owed, velocity, false -- the last tick ran past the frame
    --% else
    arrow.elapsed = arrow.elapsed + delta
    local archer, has_hit = read(arrow.archer), arrow.elapsed >= arrow.duration
    local u = has_hit and 1 or arrow.elapsed / arrow.duration
    --% if steered
    --| local position = lerp(archer, target, u) + UP * (arrow.s.gravity * u * (1 - u) * arrow.duration ^ 2 / 2)
    --% else
    --% if tied
    local control = (archer + target) / 2 + UP * (arrow.s.lift * length(target - archer))
    --% else
    --| local control = archer + read(arrow.s.control)
    --% end
    --% if constant_speed
    u = at_fraction(control - archer, target - control, u)
    --% end
    local position = lerp(lerp(archer, control, u), lerp(control, target, u), u)
    --% end
    return position, (position - read(arrow.position)) / delta, has_hit
    --% end
end

---Call every frame, with where the target is now. Returns true when the arrow has hit.
---@param delta number
---@param target AnyVector
---@return boolean
function Arrow:update(delta, target)
    if delta <= 0 then return false end
    if self.has_missed then
        local velocity, fall = read(self.velocity), UP * (self.s.gravity * delta)
        self.position = plain(read(self.position) + (velocity - fall / 2) * delta)
        self.velocity = plain(velocity - fall)
        return false
    end
    local goal = read(target)
    local line, position, velocity, has_hit = goal - read(self.archer), track(self, delta, goal)
    self.position, self.velocity = plain(position), plain(velocity)
    self.has_missed = self.s.fly_on and not has_hit and dot(position - goal, line) > 1e-5 * dot(line, line)
    return has_hit
end
--% if !aim

--| function ballistics.example()
    --% write local start, target = $start, $target
    --| local start, target = { x = 0, y = 0 }, { x = 30, y = 0 }
--|     local arrow = ballistics.loose(start, target)
    --% write for _ = 1, $frames do
    --| for _ = 1, 180 do
--|         if arrow:update(1 / 60, target) then
--|             print(("Hit at (%f, %f, %f)"):format(xyz(arrow.position)))
--|             return
--|         end
--|     end
--| end
--% end
--% end

return ballistics
