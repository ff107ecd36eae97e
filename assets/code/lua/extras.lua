
---@type fun(start: AnyVector, target: AnyVector$motion_types): Vector?, number? With the scene's settings.
function ballistics.aim(start, target$motions)
    local s = ballistics.settings({ «moving_target: target_velocity = target_velocity»«moving_target moving_shooter: , »«moving_shooter: shooter_velocity = shooter_velocity» }) --? moving_target|moving_shooter
    return ballistics.aim_with(start, target, «moving_target|moving_shooter: s»«!moving_target !moving_shooter: SCENE»)
end

---@type fun(velocity: AnyVector): number In radians about the vertical, from +x towards +$w.
function ballistics.yaw(velocity) --? !flat
    local x, «z_up: y»«!z_up: _, z» = xyz(velocity)
    return math.atan2($w, x)
end

---Call it when there is no shot. The answer is "too far", "too close" or "blocked".
---@type fun(start: AnyVector, target: AnyVector, s?: Settings): string
function ballistics.why_not(start, target, s)
    return ballistics.aim_with(start, target, s or SCENE) and "blocked" or "too far" --? !angles
    s = s or SCENE --? angles
    if ballistics.aim_with(start, target, s) then return "blocked" end --? angles
    local x, y, z = between(start, target) --? angles
    local sight = ballistics.pitch({ x = x, y = y, z = z }) --? angles
    -- Whether the target may lie under every allowed arc, and whether it does.
    local is_under, is_close = «speed: excess(sight, s) > 0, false»«!speed: true, excess(sight, s) > 0» --? limits
    hits(start, target, s, function(velocity) --? limits
        local over = excess(ballistics.pitch(velocity), s)
        is_under, is_close = is_under or over < 0, is_close or is_under and over > 0
    end)
    return «angle: sight >= s.angle * TO_RADIANS»«limits: is_close» and "too close" or "too far" --? angles
end

---The shot that hits if there is one. Otherwise the launch that comes nearest.
---@type fun(start: AnyVector, target: AnyVector, s?: Settings): Vector
function ballistics.best_effort(start, target, s) --? has_best_effort
    s = s or SCENE
    local velocity = ballistics.aim_with(start, target, s)
    if velocity then return velocity end
    local x, y, z = hits(start, target, s, function() end) --? !formula !limits
    local least, nearest = math.huge, nil --? limits
    local x, y, z = hits(start, target, s, function(hit) --? limits
        local over = math.abs(excess(ballistics.pitch(hit), s))
        if over < least then least, nearest = over, hit end
    end)
    if x then -- the search looks closely only at launches that are nearly right --? search
        local stronger = setmetatable({ speed = 0.97 * math.sqrt(x * x + y * y + z * z) }, { __index = s })
        x, y, z = hits(start, target, stronger, function() end)
    end
    if nearest then x, y, z = xyz(nearest) end --? limits
    if not x then --~ search --? !walk
        «formula: local »x, y, z = between(start, target)
        $u = $u $more math.max(math.sqrt(x * x + y * y + z * z), 1e-9)
    end
    local elevation = ballistics.pitch({ x = x, y = y, z = z }) --? limits
    x, $w = heading(x, $w) --? limits
    $u = «y_down: -»math.tan(elevation - excess(elevation, s)) --? limits
    local scale = s.speed / math.max(math.sqrt(x * x + y * y + z * z), 1e-100)
    return { x = x * scale, y = y * scale, z = z * scale }
end

---Where a body is `time` seconds after it left with `velocity`.
---@type fun(start: AnyVector, velocity: AnyVector, time: number, s?: Settings): Vector
function ballistics.position_at(start, velocity, time, s)
    local x, y, z = xyz(start)
    local dx, dy, dz = fly(s or SCENE, time, xyz(velocity))
    return { x = x + dx, y = y + dy, z = z + dz }
end

local function put(point, x, y, z) point.x, point.y, point.z = x, y, z end

---Fills `count` evenly timed points from the launch to `duration`, reusing those that `path` holds.
---@type fun(path: AnyVector[], count: integer, start: AnyVector, velocity: AnyVector, duration: number, s?: Settings)
function ballistics.fill_path(path, count, start, velocity, duration, s)
    local gap, x, y, z = duration / math.max(count - 1, 1), xyz(start)
    local vx, vy, vz = xyz(velocity) --? !search
    fly(s or SCENE, 0, xyz(velocity)) --? search
    for i = 1, count do
        local dx, dy, dz = fly(s or SCENE, gap * (i - 1)«!search: , vx, vy, vz»)
        if path[i] and not getmetatable(path[i]) then
            put(path[i], x + dx, y + dy, z + dz)
        elseif type(path[i]) == "vector" then -- Luau's own, which cannot be changed
            ---@diagnostic disable-next-line: undefined-global
            path[i] = vector.create(x + dx, y + dy, z + dz) -- luacheck: read globals vector
        elseif not (path[i] and pcall(put, path[i], x + dx, y + dy, z + dz)) then
            path[i] = { x = x + dx, y = y + dy, z = z + dz }
        end
    end
end

function ballistics.example()
    local v, time = ballistics.aim($start, $target)
    -- $answer
    print(v and ("Launch at (%f, %f, %f) to hit after %f s"):format(v.x, v.y, v.z, time) or "No solution")
end
