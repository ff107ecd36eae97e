-- Answers the trials of probes.rs. Each row of cases.lua says what its export offers.
local cases = require("./cases")
local REASONS = { ["too far"] = 1, ["too close"] = 2, blocked = 3 }

local function answer(code, case, task, n)
    local out = {}
    local function vector(at) return { x = n[at + 1], y = n[at + 2], z = case.axes == 3 and n[at + 3] or nil } end
    local function put(number) out[#out + 1] = (" %.17g"):format(number) end
    local function put_vector(v)
        assert(getmetatable(v) == nil, "not a plain table")
        put(v.x)
        put(v.y)
        if case.axes == 3 then put(v.z) end
    end
    local function height(point) return point.x * n[17] + point.y * n[18] + point.z * n[19] - n[20] end
    local function cast(from, to)
        local before, after = height(from), height(to)
        if after < math.min(before, 0) then return math.max(before, 0) / (before - after), vector(16) end
    end
    local v, time
    if task == 0 then
        local arguments = {}
        for i, setting in ipairs(case.vectors) do arguments[i] = vector(setting.at) end
        v, time = code.aim(vector(0), vector(3), unpack(arguments))
    elseif task == 1 then
        v, time = code.aim_with(vector(0), vector(3), code.settings(), function(_, _, it) return it < n[13] end)
        if not v then put(REASONS[code.why_not(vector(0), vector(3))]) end
    else
        for _, point in ipairs(code.bounce_path(vector(0), vector(12), n[16], cast)) do put_vector(point) end
    end
    if v then
        put_vector(v)
        put(time)
        if task == 1 then put(code.pitch(v)) end
        if task == 1 and case.axes == 3 then put(code.yaw(v)) end
    end
    return out
end

-- Luau cannot read a file, so the trials are a module.
for line in require("./input"):gmatch("[^\n]+") do
    local numbers = {}
    for word in line:gmatch("%S+") do numbers[#numbers + 1] = tonumber(word) end
    local index, task = table.remove(numbers, 1), table.remove(numbers, 1)
    print("=" .. table.concat(answer(require("./case" .. index), cases[index + 1], task, numbers)))
end
