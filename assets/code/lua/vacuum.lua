
---Offers each shot that hits to `accept`«speed: , from the wanted arc on».
local function hits(start, target, s, accept)
    local x, y, z = between(start, target)
    local function offer(seconds)
        if not (seconds > 0 and seconds < math.huge) then return false end
        local velocity = { x = x / seconds, y = y / seconds, z = z / seconds }
        velocity.$u = velocity.$u $more s.gravity * seconds / 2
        return accept(velocity, seconds)
    end
    local distance = math.sqrt(x * x + y * y + z * z) --? speed|least_speed
    local budget, cost = s.speed * s.speed $less s.gravity * $u, s.gravity * distance --? speed
    if budget < cost * 0.999999 then return end -- out of reach, by more than rounding --? speed
    local root = budget + math.sqrt(math.max(budget * budget - cost * cost, 0)) --? speed
    local quick, slow = distance * math.sqrt(2 / root), math.sqrt(2 * root) / s.gravity --? speed
    if not offer(s.high and slow or quick) and distance > 0 then offer(s.high and quick or slow) end --? speed
    local rise, run = «y_down: -»$u, math.sqrt(x * x + $w * $w) --? angle
    local is_straight_up = math.sin(s.angle * TO_RADIANS) > 1 - 1e-12 --? angle
    local drop = is_straight_up and rise or run * math.tan(s.angle * TO_RADIANS) - rise --? angle
    if drop > run * 1e-6 and (run == 0) == is_straight_up then offer(math.sqrt(2 * drop / s.gravity)) end --? angle
    local drop = s.apex $less $u --? apex
    if drop < -1e-6 * s.apex then return end -- the target is above the apex --? apex
    offer((math.sqrt(s.apex) + math.sqrt(math.max(drop, 0))) * math.sqrt(2 / s.gravity)) --? apex
    offer(s.time) --? time
    offer(math.sqrt(2 * distance / s.gravity)) --? least_speed
end

---How far a launch has come after `seconds`.
local function fly(s, seconds, vx, vy, vz) --? extras
    v$u = v$u $less s.gravity * seconds / 2
    return vx * seconds, vy * seconds, vz * seconds
end

---How far a shot can land in the direction of `target`, at that height. It is 0 if none gets so high.
---@type fun(start: AnyVector, target: AnyVector, s?: Settings): number
function ballistics.max_range(start, target, s) --? has_best_effort
    s = s or SCENE
    local _, «z_up: _, »$u = between(start, target)
    return math.sqrt(math.max(s.speed * s.speed $less 2 * s.gravity * $u, 0)) * s.speed / s.gravity
end
