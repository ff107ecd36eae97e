
local TICK = $tick -- a pursuit curve depends on its step, so it has its own --? chase

---Moves `point` by at most `reach`, and says whether it got there.
local function approach(point, goal, reach) --? chase
    local distance = length(goal - point)
    if distance <= reach then return goal, true end
    return point + (goal - point) * (reach / distance), false
end

---The u with `fraction` of the curve's length behind it, from the two legs of its triangle.
local function at_fraction(first, second, fraction) --? constant_speed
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

local function control(arrow«tied|steered: , target»)
    local archer = read(arrow.archer)
    return (archer + target) / 2 + UP * (arrow.s.gravity * arrow.duration ^ 2 / 4) --? steered
    return (archer + target) / 2 + UP * (arrow.s.lift * length(target - archer)) --? tied
    return archer + read(arrow.s.control) --? !tied !steered
end

---@class Arrow
---@field position Vector
---@field velocity Vector Point the arrow along this.
---@field archer AnyVector«steered:  Move it, and the flight follows.»
---@field has_missed boolean Set once it has passed the target and falls freely. It will not hit then.
---@field package [string] any
local Arrow = {}
Arrow.__index = Arrow

---@type fun(start: AnyVector, target: AnyVector, s?: Settings): Arrow
function ballistics.loose(start, target, s)
    s = s or SCENE
    local from, to = read(start), read(target)
    local arrow = setmetatable({ position = plain(from), archer = plain(from), has_missed = false, s = s }, Arrow)
    arrow.elapsed, arrow.duration = 0, s.pace > 0 and math.max(length(to - from) / s.pace, 0.01) or s.flight_time --? !chase
    local corner = control(arrow«tied|steered: , to»)
    arrow.chaser, arrow.helper, arrow.last_target, arrow.owed = from, corner, to, 0 --? chase
    arrow.velocity = plain((corner - from) * («chase: s.arrow_speed / math.max(length(corner - from), 1e-100)»«!chase: 2 / math.max(arrow.duration, 1e-9)»))
    return arrow
end

---The next position and velocity, and whether that is the hit.
local function track(arrow, delta, target) --? !chase
    arrow.elapsed = arrow.elapsed + delta
    local archer, corner = read(arrow.archer), control(arrow«tied|steered: , target»)
    local has_hit = arrow.elapsed >= arrow.duration
    local u = has_hit and 1 or arrow.elapsed / arrow.duration
    u = at_fraction(corner - archer, target - corner, u) --? constant_speed
    local position = lerp(lerp(archer, corner, u), lerp(corner, target, u), u)
    return position, (position - read(arrow.position)) / delta, has_hit
end

---The next position and velocity, and whether that is the hit.
local function track(arrow, delta, target) --? chase
    local s, velocity, target_velocity = arrow.s, read(arrow.velocity), (target - arrow.last_target) / delta
    arrow.last_target, arrow.owed = target, arrow.owed + delta -- the seconds not yet ticked
    while arrow.owed > 0 do
        arrow.owed = arrow.owed - TICK
        local helper, is_led = approach(arrow.helper, target - target_velocity * arrow.owed, s.helper_speed * TICK)
        local multiplier = dot(helper - arrow.chaser, UP) > 0 and s.climbing or s.diving
        local chaser, has_caught_up = approach(arrow.chaser, helper, s.arrow_speed * multiplier * TICK)
        velocity, arrow.helper, arrow.chaser = (chaser - arrow.chaser) / TICK, helper, chaser
        if is_led and has_caught_up then return target, velocity, true end
    end
    return arrow.chaser + velocity * arrow.owed, velocity, false -- the last tick ran past the frame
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

function ballistics.example() --? full
    local start, target = $start, $target
    local arrow = ballistics.loose(start, target)
    for _ = 1, $frames do
        if arrow:update(1 / 60, target) then
            print(("Hit at (%f, %f, %f)"):format(xyz(arrow.position)))
            return
        end
    end
end
