
local function cross(a, b) return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x) end

---How far from the ball's centre friction acts, in radii.
local function lever_at(gap, s) return s.radius > 0 and math.max(1 + $towards_surface * gap / s.radius, 0) or 1 end --? lever

---Changes the speed along the normal. Friction slows the point of contact, and so spins the ball.
local function push(ball, normal, change, lever, s)
    local sliding = ball.velocity - normal * dot(ball.velocity, normal) - cross(ball.spin, normal) * lever
    local most = s.friction * change / math.max(length(sliding), 1e-100)
    local grip = sliding * -math.min(1 / (1 + lever * lever / $inertia), most)
    ball.velocity = ball.velocity + normal * change + grip
    ball.spin = ball.spin - cross(normal, grip) * (lever / $inertia)
end

---Box2D 2 bounces at the time of impact, with the step's new velocity, and flies the rest of the step.
local function meet(ball, from, normal, gap, s) --? swept
    local approach, is_touching = -dot(normal, ball.velocity), gap < $skin
    if approach > 0 and (is_touching or gap + dot(normal, ball.position - from) < -$sweep_depth) then
        local part = is_touching and 0 or (gap + $sweep_depth) / (approach * s.dt)
        local recovery = is_touching and 0 or $skin_recovery
        gap = gap + recovery - approach * s.dt * part
        push(ball, normal, (1 + s.restitution) * approach, lever_at(gap - $skin, s), s)
        ball.position = lerp(from, ball.position, part) + normal * recovery + ball.velocity * (s.dt * (1 - part))
    end
end

---The engine bounces in the first step that begins «margin: near or in»«!margin: inside» the surface and would end inside it.
local function meet(ball, from, «!has_gravity: before, »normal, gap, s) --? late
    local approach = -dot(normal, ball.velocity)
    if approach > 0 and gap < math.min($margin, approach * s.dt) then
        local reflected = «has_gravity: approach»«!has_gravity: math.max(-dot(normal, before), 0)»
        push(ball, normal, approach + s.restitution * reflected, «lever: lever_at(gap, s)»«!lever: 1», s)
        ball.position = from + ball.velocity * s.dt
        ball.position = ball.position + normal * ($push_out * math.max(-gap - $slop, 0)) --? pushes_out
    end
end

---The engine stops the ball at the surface, spends a step there, and bounces with the speed from before.
local function meet(ball, from, before, normal, gap, s) --? speculative
    if gap >= $speculative_distance then
        local stride = ball.position - from
        if length(stride) > s.radius / 2 and gap + dot(normal, stride) < -$sweep_depth then
            ball.position = from - stride * ((gap + $sweep_depth) / dot(normal, stride))
        end
        return
    end
    local h, gained, is_stopped = s.dt / $substeps, (ball.velocity - before) / $substeps, false
    ball.position, ball.velocity = from, before
    for _ = 1, $substeps do
        local grips = dot(normal, ball.velocity) < -$at_rest --? !grips_at_rest
        ball.velocity = ball.velocity + gained
        local room = gap + dot(normal, ball.position - from)
        local change = math.max(-dot(normal, ball.velocity) - math.max(room, 0) / h, 0)
        if grips then --~ !grips_at_rest
            push(ball, normal, change, lever_at(gap, s), s)
        end
        if not grips then ball.velocity = ball.velocity + normal * change end --? !grips_at_rest
        ball.position = ball.position + ball.velocity * h + normal * ($soft_recovery * math.max(-room, 0))
        is_stopped = is_stopped or change > 0
    end
    if is_stopped and dot(normal, before) < 0 then
        ball.velocity = ball.velocity - normal * dot(normal, ball.velocity + before * s.restitution)
    end
end

---A point for each step of a flight and its bounces. `cast(from, to)` sweeps the ball, and returns
---the fraction that was free and the surface's normal, or nil if it met nothing.
---@type fun(start: AnyVector, velocity: AnyVector, duration: number, cast: function, s?: Settings): Vector[]
function ballistics.bounce_path(start, velocity, duration, cast, s)
    s = s or SCENE
    local path, left, zero = { ballistics.position_at(start, velocity, 0, s) }, s.bounces, vec(0, 0, 0)
    -- The spin is the angular velocity times the radius.
    local ball = { position = read(path[1]), velocity = read(velocity), spin = zero }
    local touch, normal = zero, zero -- where the ball's centre met the last surface, and how that faces --? !ideal
    local wind«lift: , forward» = read(s.wind)«lift: , read(flight.forward)» --? search wind|quadratic|lift
    local coast, keep = «walk: ballistics.step(0, 1, 0, s)»«formula: s.dt, 1» --? !search
    local fall, gain = «walk: ballistics.step(0, 0, 1, s)»«formula: s.dt * s.dt / 2, s.dt» --? !search
    local a = vec($pull) --? !search
    for _ = 1, math.ceil(duration / s.dt) do
        local from, before = ball.position, ball.velocity
        local x, y, z, vx, vy, vz = ballistics.step(from.x, from.y, from.z, before.x, before.y, before.z, s$surroundings) --? search
        ball.position, ball.velocity = «search: vec(x, y, z), vec(vx, vy, vz)»«!search: from + before * coast + a * fall, before * keep + a * gain»
        if dot(normal, from - touch) >= 0 and dot(normal, before) >= 0 then --~ !ideal
            local part, facing = cast(plain(from), plain(ball.position))
            «ideal: local »normal = part and dot(read(facing), ball.position - from) < 0 and read(facing) or zero
            if normal ~= zero then
                -- The exact flight bulges from the straight line that was cast.
                local bulge = (before - ball.velocity) * (s.dt * part * (1 - part) / 2) --? !stepped
                part = part - dot(normal, bulge) / dot(normal, ball.position - from) --? !stepped
                «ideal: local »touch = lerp(from, ball.position, part)«!stepped:  + bulge»
                local arrival = lerp(before, ball.velocity, part)
                -- The ball would roll after so slow a rebound.
                if left == 0 or -s.restitution * dot(normal, arrival) < $slowest_rebound then
                    path[#path + 1] = plain(touch)
                    return path
                end
                left = left - 1
                ball.position, ball.velocity = touch, arrival --? ideal
                push(ball, normal, -(1 + s.restitution) * dot(normal, arrival), 1, s) --? ideal
            end
        end
        if normal ~= zero then meet(ball, from, «speculative|!has_gravity !swept: before, »normal, dot(normal, from - touch), s) end --? !ideal
        path[#path + 1] = plain(ball.position)
    end
    return path
end
