-- Roblox's Vector3 is Luau's own vector. Its Vector2 is a userdata that has only X and Y, and cannot be changed.
local function Vector2(x, y)
    local fields, v = { X = x, Y = y }, newproxy(true)
    local meta = getmetatable(v)
    meta.__index = function(_, key) return fields[key] or error(key .. " is not a valid member of Vector2") end
    meta.__newindex = function(_, key) error(key .. " cannot be assigned to") end
    meta.__metatable = "The metatable is locked"
    return v
end

local function report(point) print("=", point.x - 30, point.y) end

for _, new in { Vector2, function(x, y) return vector.create(x, y, 0) end } do
    local start, target = new(0, 0), new(30, 0)
    for _, code in { require("./case0"), require("./case1"), require("./case2") } do
        local s = code.settings(code.settings().wind and { wind = new(2, 0) })
        local v, time = code.aim_with(start, target, s)
        local path = { start, start, start }
        code.fill_path(path, 3, start, new(v.x, v.y), time, s)
        assert(type(path[3]) == (new == Vector2 and "table" or "vector"))
        assert(code.max_range(start, target, s) > 30 and code.pitch(target) == 0)
        report(path[3])
        report(code.position_at(start, code.best_effort(start, target, s), time, s))
    end
    local arrow = require("./case3").loose(start, target)
    assert(math.abs(arrow.velocity.y / arrow.velocity.x - 1.4) < 1e-9, "it must head for the control point")
    repeat until arrow:update(1 / 60, target)
    report(arrow.position)
end
