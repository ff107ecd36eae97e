
local function between(start, target) --? !search|extras !search|has_best_effort|angles
    local x, y, z = xyz(start)
    local to_x, to_y, to_z = xyz(target)
    return to_x - x, to_y - y, to_z - z
end

---The acceleration that does not depend on the velocity.
local function pull(s) --? walk wind
    local x, y, z = xyz(s.wind)
    local ax, ay, az = $weight
    return ax + x * s.linear_drag, ay + y * s.linear_drag, az + z * s.linear_drag
end

---The cosine and sine of a level direction.
local function heading(x, $w) --? lift|has_best_effort --? search|limits|wind|moving_shooter
    local run = math.sqrt(x * x + $w * $w)
    if run == 0 then return 1, 0 end
    return x / run, $w / run
end

---@type fun(velocity: AnyVector): number In radians above the horizontal.
function ballistics.pitch(velocity) --? extras|limits|search_angle
    local x, y, z = xyz(velocity)
    return math.atan2(«y_down: -»$u, math.sqrt(x * x + $w * $w))
end

---By how many radians an elevation is above the limits, or below them if negative.
local function excess(elevation, s) --? limits
    return elevation - math.min(math.max(elevation, s.min_angle * TO_RADIANS), s.max_angle * TO_RADIANS)
end
--: vacuum --? formula
--: walk --? walk
--: search --? search

---The launch velocity that hits and the seconds in flight, or nil if there is no such shot.
---`is_blocked(start, velocity, seconds)` may rule out an arc. --? full
---@type fun(start: AnyVector, target: AnyVector«full: , s: Settings, is_blocked?: function»«!full: $motion_types»): Vector?, number?
function ballistics.«full: aim_with(start, target, s, is_blocked)»«!full: aim(start, target$motions)»
    local s = «moving_target|moving_shooter: setmetatable({}, { __index = SCENE })»«!moving_target !moving_shooter: SCENE» --? !full
    s.target_velocity = target_velocity or { x = 0, y = 0 } --? !full moving_target
    s.shooter_velocity = shooter_velocity or { x = 0, y = 0 } --? !full moving_shooter
    local best, best_time
    local skip = s.high and 0 or s.skip --? skip
    hits(start, target, s, function(velocity, seconds)
        if math.abs(excess(ballistics.pitch(velocity), s)) > 1e-4 then return false end -- past rounding --? limits
        skip = skip - 1 --? skip
        if skip >= 0 then return false end --? skip
        local x, y, z = xyz(s.shooter_velocity) --? full moving_shooter
        local thrown = { x = velocity.x + x, y = velocity.y + y, z = velocity.z + z } --? full moving_shooter
        if is_blocked and is_blocked(start, «moving_shooter: thrown»«!moving_shooter: velocity», seconds) then return false end --? full
        best, best_time = velocity, seconds
        return true
    end)
    return best, best_time
end
