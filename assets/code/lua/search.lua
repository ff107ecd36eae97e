
local function acceleration(vx, vy, vz, s$surroundings) --? sampled
    --: forces
    return ax, ay, az
end

---One step of the «stepped: game's loop»«!stepped: exact flight». Replace it with yours.«lift:  `forward` is the launch's level direction.»
function ballistics.step(x, y, z, vx, vy, vz, s$surroundings)
    local dt = s.dt
    --: forces --? !sampled
    local ax, ay, az = acceleration(vx, vy, vz, s$surroundings) --? sampled
    local h = dt / $substeps --? substeps
    for _ = 1, $substeps do --~ substeps
        --: operation --* loop
    end
    --: operation --* after
    return x, y, z, vx, vy, vz
end

-- The latest flight. It is reused and in plain numbers, so that a path makes no garbage.
local flight = {«wind|quadratic|lift:  wind = {}«lift: , forward = {}» »}

---How far a launch has come after `seconds`.«extras:  With no launch, the last one goes on to a later time.»
local function fly(s, seconds, vx, vy, vz)
    local f, step = flight, ballistics.step
    if vx then --~ extras
        f.x, f.y, f.z, f.vx, f.vy, f.vz, f.steps = 0, 0, 0, vx, vy, vz, 0
        local sx, sy, sz = xyz(s.shooter_velocity) --? barrel moving_shooter
        local way_x, way_y, way_z = vx - sx, vy - sy, vz - sz --? barrel moving_shooter
        local by = s.barrel / math.max(math.sqrt($way_x ^ 2 + $way_y ^ 2 + $way_z ^ 2), 1e-100) --? barrel
        f.x, f.y, f.z = $way_x * by, $way_y * by, $way_z * by --? barrel
        f.wind.x, f.wind.y, f.wind.z = xyz(s.wind) --? wind|quadratic|lift
        f.forward.x, f.forward.$w = heading(vx, v$w) --? lift
        f.top = «y_down: -»f.$u --? apex
    end
    local x, y, z«wind|quadratic|lift: , wind»«lift: , forward» = f.x, f.y, f.z«wind|quadratic|lift: , f.wind»«lift: , f.forward»
    local steps, part = math.modf(math.max(seconds / s.dt, 0))
    vx, vy, vz = f.vx, f.vy, f.vz --? extras
    for _ = f.steps + 1, steps do
        local rise = «y_down: -»v$u --? apex !stepped
        x, y, z, vx, vy, vz = step(x, y, z, vx, vy, vz, s$surroundings)
        f.top = math.max(f.top, «y_down: -»$u) --? apex
        if rise > 0 and «y_down: -»v$u <= 0 then -- the top was within this step --? apex !stepped
            f.top = «y_down: -»$u + v$u * v$u * s.dt / (2 * (rise $less v$u))
        end
    end
    f.x, f.y, f.z, f.vx, f.vy, f.vz, f.steps = x, y, z, vx, vy, vz, steps --? extras|apex
    local to_x, to_y, to_z«!stepped: , to_vx, to_vy, to_vz» = step(x, y, z, vx, vy, vz, s$surroundings)
    f.top = math.max(f.top, «y_down: -»to_$u) --? apex stepped
    if «y_down: -»v$u > 0 and «y_down: -»to_v$u <= 0 then --? apex !stepped
        f.top = «y_down: -»$u + v$u * v$u * s.dt / (2 * math.abs(v$u - to_v$u))
    end
    local bulge = s.dt * (1 - part) / 2 -- of the exact flight, from the straight line between two steps --? !stepped
    to_x, to_y, to_z = to_x + (vx - to_vx) * bulge, to_y + (vy - to_vy) * bulge, to_z + (vz - to_vz) * bulge --? !stepped
    return x + (to_x - x) * part, y + (to_y - y) * part, z + (to_z - z) * part
end

local function flown(s, seconds, v) return vec(fly(s, seconds, v.x, v.y, v.z)) end

---The time between two at which `error_at` changes sign, by the Illinois method.
local function root(error_at, a, at_a, b, at_b) --? !time
    local x = b - at_b * (b - a) / (at_b - at_a)
    if math.abs(x - b) <= 1e-6 * x or x ~= x then return x end
    local at_x = error_at(x)
    if (at_x < 0) == (at_b < 0) then return root(error_at, a, at_a / 2, x, at_x) end
    return root(error_at, b, at_b, x, at_x)
end

---Offers each shot that hits to `accept`, quickest first.«has_best_effort:  Returns the slowest launch that it saw.»
local function hits(start, target, s, accept)
    local offset, correction = read(target) - read(start), vec(0, 0, 0) -- what the last hit added to its guess
    local launch, is_hit = offset, false
    local least«has_best_effort: , slowest» = math.huge«has_best_effort: , nil» --? least

    ---Finds the launch for a flight time by Broyden's method, and returns «least_speed: its speed»«!least_speed: its error in what is held».
    local function solve(seconds)
        local goal = offset«moving_target:  + read(s.target_velocity) * seconds»
        goal = goal + read(s.target_acceleration) * (seconds * seconds / 2) --? accelerating
        local guess = goal / seconds + UP * (s.gravity * seconds / 2)«moving_shooter:  - read(s.shooter_velocity)»
        local tolerance, changes = 5e-7 * (length(goal) / seconds + math.abs(s.gravity) * seconds), {}
        launch, is_hit = guess + correction, false
        while not is_hit and #changes < 20 and length(launch) < $fastest do
            local change, last = (goal - flown(s, seconds, $thrown)) / seconds, changes[#changes]
            -- A launch that is far below the wanted speed need only be known roughly. --? speed !fall_gravity
            is_hit = length(change) <= tolerance * (#changes + 1)«speed !fall_gravity:  + 0.01 * math.max(s.speed - length(launch), 0)»
            if is_hit then break end -- one more change could move the step at which it falls --? fall_gravity
            for i = 2, #changes do
                change = change + changes[i] * (dot(changes[i - 1], change) / dot(changes[i - 1], changes[i - 1]))
            end
            if last then change = change / math.max(1 - dot(last, change) / dot(last, last), 0.1) end
            launch, changes[#changes + 1] = launch + change, change
        end
        if is_hit then
            correction = launch - guess
            if length(launch) < least then least, slowest = length(launch), launch end --? has_best_effort
        «fall_gravity: elseif #changes < 20 then»«!fall_gravity: else»
            launch = guess * ($fastest / math.max(length(guess), 1e-100))
            flight.top = 0 --? apex
        end
        return $miss
    end

    ---Positive where a longer flight needs a faster launch«limits: , or is too steep».
    local function slope(seconds) --? least_speed
        local quicker = solve(seconds / $span)
        local elevation = ballistics.pitch(launch) --? limits
        local growth = math.log(solve(seconds * $span) / quicker) / math.log($span) - 0.001
        elevation = (elevation + ballistics.pitch(launch)) / 2 --? limits
        return «limits: math.min(math.max(growth, elevation - s.max_angle * TO_RADIANS), elevation - s.min_angle * TO_RADIANS)»«!limits: growth»
    end

    local function offer(seconds)
        for i = 0, 31 do -- the fall begins at a whole step, so some times have no launch --~ fall_gravity
            seconds = seconds + (-1) ^ i * i * s.dt / 16 --? fall_gravity
            is_hit = math.abs(solve(seconds)) < $jump and is_hit -- and not just a jump of the error --? !least_speed
            is_hit = solve(seconds) < least and is_hit --? least_speed
            is_hit = is_hit and «y_down: -»flight.v$u < 3 * s.gravity * s.dt -- the hit must follow the apex --? apex
            local nudge = UP * (s.gravity * s.dt / 1000) -- the game's rounding must not change that step --? fall_gravity
            local spread = flown(s, seconds, $thrown + nudge) - flown(s, seconds, $thrown - nudge) --? fall_gravity
            if is_hit and length(spread) <= 4 * length(nudge) * seconds then break end --? fall_gravity
        end
        local speed = length(launch) --? least_speed
        «!least_speed: return is_hit and accept(plain(launch), seconds)»«least_speed: if is_hit and accept(plain(launch), seconds) then least = speed end»
    end

    if s.time > 0 then offer(s.time) end --? time
    local earlier, before = $shortest, $error($shortest) --? !time
    while earlier < s.longest do --? !time
        local later = earlier * (1 + math.min(math.max(0.04, math.abs(before)), 0.3)) -- less where hits may pair up
        local after = $error(later)
        if (before < 0) ~= (after < 0) then
            «arcs: if »offer(root($error, earlier, before, later, after))«arcs:  and not s.high then return end»
        elseif after > before + 0.001 and «apex: after > 0»«!apex: dot(launch, UP) > $most_rise» then --? speed|least_speed|apex !apex|!accelerating
            break -- every later launch would have to rise faster still
        end --? !time
        earlier, before = later, after
    end
    if slowest then return xyz(slowest) end --? has_best_effort
end

---How far a shot can land in the direction of `target`, at that height. It is 0 if none gets so high.
---@type fun(start: AnyVector, target: AnyVector, s?: Settings): number
function ballistics.max_range(start, target, s) --? has_best_effort
    s = s or SCENE
    local offset, ahead = read(target) - read(start), vec(0, 0, 0)
    ahead.x, ahead.$w = heading(offset.x, offset.$w)
    -- A launch that stays too low counts as negative, which leads the search upwards.
    local function range(elevation)
        local launch = (ahead * math.cos(elevation) + UP * math.sin(elevation)) * s.speed
        local from = flown(s, 0, $thrown)
        for i = 1, s.longest / s.dt do
            local to = vec(fly(s, i * s.dt))
            local above, fallen = «y_down: offset.$u - from.$u, to.$u - from.$u»«!y_down: from.$u - offset.$u, from.$u - to.$u»
            if fallen > 0 and above < 0 then return above end
            if fallen > 0 and fallen > above then
                from = from + (to - from) * (above / fallen)
                break
            end
            from = to
        end
        return math.sqrt(from.x ^ 2 + from.$w ^ 2)
    end
    local best, turn = 0.7«limits:  - excess(0.7, s)», 0.2 -- radians
    local farthest = range(best)
    while math.abs(turn) > 0.003 do
        local other = best + turn«limits:  - excess(best + turn, s)»
        local reach = range(other)
        if reach > farthest then best, farthest = other, reach else turn = turn * -0.6 end
    end
    return math.max(farthest, 0)
end
