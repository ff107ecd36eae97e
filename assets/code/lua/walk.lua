
---One step of the «stepped: game's loop»«!stepped: exact flight» along one axis. Replace it with yours, if that is linear in v.
---@type fun(x: number, v: number, a: number, s: Settings): number, number
function ballistics.step(x, v, a, s)
    local h = s.dt / $substeps --? substeps
    local lost = $c * s.dt --? force_damping
    for _ = 1, $substeps do --~ substeps
        $name = $name $op $grouped --* loop
    end
    $name = $name $op $grouped --* after
    return x, v
end

---How far a unit velocity and a unit acceleration carry a body in `seconds`, by repeated doubling.
local function carry(s, seconds) --? extras|time
    local coast, keep = ballistics.step(0, 1, 0, s) -- of 1, 2, 4... steps
    local fall, gain = ballistics.step(0, 0, 1, s)
    local left, part = math.modf(math.min(math.max(seconds / s.dt, 0), 1e15))
    local travel, sag = coast * part, fall * part -- the last step is cut short
    while left > 0 do
        if left % 2 == 1 then travel, sag = coast + keep * travel, sag + fall + gain * travel end
        coast, fall, keep, gain = coast + coast * keep, 2 * fall + coast * gain, keep * keep, gain * keep + gain
        left = math.floor(left / 2)
    end
    return travel, sag
end

---Offers the shot that hits to `accept`.
local function hits(start, target, s, accept) --? time
    local travel, sag = carry(s, s.time)
    local x, y, z = between(start, target)
    local function add(by, vx, vy, vz) x, y, z = x + vx * by, y + vy * by, z + vz * by end
    add(-sag, $pull)
    add(s.time, xyz(s.target_velocity)) --? moving_target
    add(s.time * s.time / 2, xyz(s.target_acceleration)) --? accelerating
    add(-travel, xyz(s.shooter_velocity)) --? moving_shooter
    if travel > 0 then accept({ x = x / travel, y = y / travel, z = z / travel }, s.time) end
end

---How much of a step ago the gap crossed a ray. The ray dips, or rounding would hit a target on it.
local function at_angle(elevation, x, y, z, $shift) --? on_angle
    local cos, sin = math.cos(elevation * TO_RADIANS - 3e-7), math.sin(elevation * TO_RADIANS - 3e-7)
    local above = «y_down: -»$u * cos - math.sqrt(x * x + $w * $w) * sin
    return above / («y_down: -»d$u * cos) --? still
    local change = above $less ($u - d$u) * cos + math.sqrt((x - dx) ^ 2 + ($w - d$w) ^ 2) * sin --? !still
    local back = above / change --? !still
    for _ = 1, math.abs(back) < 2 and 2 or 0 do -- the heading turns within the step --? !still
        local run = math.sqrt((x - dx * back) ^ 2 + ($w - d$w * back) ^ 2)
        back = back + («y_down: -»($u - d$u * back) * cos - run * sin) / change
    end
    return back --? !still
end

---Offers each shot that hits to `accept`, quickest first.«has_best_effort:  Returns the way of the slowest launch.»
local function hits(start, target, s, accept) --? !time
    -- One body coasts from unit speed, and has come `travel`. Another falls from rest, and the gap
    -- x, y, z leads from it to the target. So the launch gap / travel would hit now.
    local coast, keep = ballistics.step(0, 1, 0, s)
    local fall, gain = ballistics.step(0, 0, 1, s)
    local travel, x, y, z = 0, between(start, target)
    local ax, ay, az = $pull --? !still|moving_target
    local tx, ty, tz = xyz(s.target_velocity) --? moving_target
    local ex, ey, ez = xyz(s.target_acceleration) --? accelerating
    local sx, sy, sz = xyz(s.shooter_velocity) --? moving_shooter
    local dt, lose«still !moving_target: , gravity» = s.dt, keep - 1«still !moving_target: , «y_down: -»s.gravity»
    local squared, before«still !moving_target: , level» = s.speed * s.speed, x * x + y * y + z * z«still !moving_target: , x * x + $w * $w» --? speed
    local least, near_x, near_y, near_z = math.huge, 0, «z_up: 0, »«y_down: -»1«!z_up: , 0» --? has_best_effort
    local sag, rise = 0, math.huge -- the fall so far, and the least upward speed that gets to the apex --? apex
    local slope, least = 0, math.huge --? least_speed
    for i = 1, s.longest / dt do
        local stride, d$u = coast + lose * travel, (fall + gain * travel) * gravity -- this step's changes --? still !moving_target
        local stride, drop = coast + lose * travel, fall + gain * travel --? !still|moving_target
        local dx, dy, dz = -ax * drop, -ay * drop, -az * drop -- the gap's change in this step --? !still|moving_target
        dx, dy, dz = dx + tx * dt, dy + ty * dt, dz + tz * dt --? moving_target
        local pushed = (i - 0.5) * dt * dt --? accelerating
        dx, dy, dz = dx + ex * pushed, dy + ey * pushed, dz + ez * pushed --? accelerating
        dx, dy, dz = dx - sx * stride, dy - sy * stride, dz - sz * stride --? moving_shooter
        travel, $gap = travel + stride, «still !moving_target: $u + d$u»«!still|moving_target: x + dx, y + dy, z + dz»
        -- Within a step all moves in straight lines, so |gap| = speed * travel is a quadratic.
        local after = «still !moving_target: level + $u * $u»«!still|moving_target: x * x + y * y + z * z» - squared * travel * travel --? speed
        local a = «still !moving_target: d$u * d$u»«!still|moving_target: dx * dx + dy * dy + dz * dz» - squared * stride * stride --? speed
        sag = sag «still: $more d$u»«!still: $less a$u * drop» --? apex
        local needed = (s.apex + sag) / travel«moving_shooter:  $less s$u» --? apex
        -- The launch changes along a vector, and is slowest where it stops opposing that.
        local cx, cy, cz = $turn --? least_speed
        local late, change = x * cx + y * cy + z * cz, «still: d$u * c$u»«!still: dx * cx + dy * cy + dz * cz» --? least_speed
        local before = «stepped: math.min(slope, late - change)»«!stepped: slope» --? least_speed
        slope = late«!stepped:  - change / 2» --? least_speed
        if «speed: before * after <= a * a then -- it changes sign, or comes near»«apex: needed >= rise then -- the apex is behind» --~ speed|apex
            local b = (after - before - a) / 2 --? speed
            local is_upward = (s.high and after ~= 0 and after or -before) > 0 --? speed
            local back = 1 + before / (b + (is_upward and 1 or -1) * math.sqrt(b * b - a * before)) --? speed
            local back = («y_down: -»$u - rise * travel) / («y_down: -»d$u - rise * stride) --? apex
            local back = at_angle(s.angle, x, y, z, $shift) --? angle
            local back = before < 0 and slope >= 0 and «stepped: (late < change and late / change or 1)»«!stepped: 0.5 - slope / (before - slope)» or -1 --? least_speed
            for side = 1, 2 do --? least_speed limits
                local on_limit = at_angle(side == 1 and s.min_angle or s.max_angle, x, y, z, $shift)
                if on_limit > -1e-4 and on_limit < 1 then back = on_limit end
            end
            if back > -1e-4 and 1 - back > $earliest then -- the hit was this part of a step ago
                local by = travel - stride * back
                local launch = { x = $launch_x / by, y = $launch_y / by, z = $launch_z / by }
                local speed = math.sqrt(launch.x ^ 2 + launch.y ^ 2 + launch.z ^ 2) --? least_speed
                if speed < least and accept(launch, (i - back) * dt) then least = speed end --? least_speed
                if accept(launch, (i - back) * dt) and not s.high then return end --? !least_speed
            end
        end
        rise = math.min(rise, needed) --? apex
        if after > 0 and after < least * travel * travel then --? has_best_effort
            least, near_x, near_y, near_z = after / (travel * travel), x, y, z
        «has_best_effort: else»if «speed: after > 0 and »«accelerating: «y_down: -»e$u >= 0 and »«y_down: -»$u > $most_rise * travel and «y_down: -»d$u > $most_rise * stride then --? !angle
            break -- every later launch would have to rise faster still
        end
        if back > 1 then break end -- every later launch would be steeper still --? angle still
        before = after --? speed
    end
    return near_x, near_y, near_z --? has_best_effort
end

local function fly(s, seconds, vx, vy, vz) --? extras
    local travel, sag = carry(s, seconds)
    local ax, ay, az = $pull
    return vx * travel + ax * sag, vy * travel + ay * sag, vz * travel + az * sag
end

---How far a shot can land in the direction of `target`, at that height. It is 0 if none gets so high.
---@type fun(start: AnyVector, target: AnyVector, s?: Settings): number
function ballistics.max_range(start, target, s) --? has_best_effort
    s = s or SCENE
    local «wind|moving_shooter: x, y, z»«!wind !moving_shooter: _, «z_up: _, »$u» = between(start, target)
    local ahead_x, ahead_$w = heading(x, $w) --? wind|moving_shooter
    local ax, ay, az = $pull --? wind|moving_shooter
    local sx, sy, sz = xyz(s.shooter_velocity) --? moving_shooter
    local travel, coasting, sag, falling, farthest = 0, 1, 0, 0, 0
    local last_elevation, last_run = -math.pi, 0 --? limits
    for _ = 1, s.longest / s.dt do
        travel, coasting = ballistics.step(travel, coasting, 0, s)
        sag, falling = ballistics.step(sag, falling, 1, s)
        -- Every launch is now speed * travel from this centre.
        local cx, cy, cz = ax * sag«moving_shooter:  + sx * travel», ay * sag«moving_shooter:  + sy * travel», az * sag«moving_shooter:  + sz * travel» --? wind|moving_shooter
        local rise = «wind|moving_shooter: «y_down: c$u - $u»«!y_down: $u - c$u»»«!wind !moving_shooter: s.gravity * sag $more $u»
        farthest = math.max(farthest, math.sqrt(math.max((s.speed * travel) ^ 2 - rise * rise, 0))) --? !limits !wind !moving_shooter
        if math.abs(rise) < s.speed * travel then --? limits|wind|moving_shooter
            local run = math.sqrt((s.speed * travel) ^ 2 - rise * rise)
            local elevation = math.atan2(rise, run) --? limits
            run = math.sqrt((cx + ahead_x * run) ^ 2 + (c$w + ahead_$w * run) ^ 2) --? wind|moving_shooter
            local back = excess(elevation, s) / (elevation - last_elevation + 1e-12) --? limits
            if back > -1e-3 and back <= 1 then -- within the limits, or just past one --~ limits
                farthest = math.max(farthest, run«limits:  + (last_run - run) * back»)
            end
            last_elevation, last_run = elevation, run --? limits
        end
    end
    return farthest
end
