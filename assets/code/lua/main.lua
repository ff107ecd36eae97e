local ballistics = {}

---@alias Vector { x: number, y: number, z: number } What is returned: a plain table.
---@alias AnyVector any What is taken: anything with x, y and perhaps z, or with X, Y and Z.

local function index(v, key) return v[key] end
local function field(v, key)
    if not getmetatable(v) then return v[key] end
    local is_there, value = pcall(index, v, key) -- a Roblox Vector2 throws for a field that it lacks
    return is_there and value
end
local function xyz(v) return field(v, "x") or v.X, field(v, "y") or v.Y, field(v, "z") or field(v, "Z") or 0 end

---A vector with arithmetic, which stays inside this file.
---@class Vec
---@field x number
---@field y number
---@field z number
---@operator add(Vec): Vec
---@operator sub(Vec): Vec
---@operator mul(number): Vec
---@operator div(number): Vec
local Vec = {} --? search|bounces|arrow
---@type fun(x: number, y: number, z: number): Vec
local function vec(x, y, z) return setmetatable({ x = x, y = y, z = z }, Vec) end --? search|bounces|arrow
--: reset --? search|bounces|arrow
local TO_RADIANS = $to_radians --? angles

---@class Settings
---@field [string] any --? full|arrow !still|moving_target|search
local SCENE = {
    $name = $value,«help:  -- $help» --* settings
}
ballistics.scene = SCENE -- change a value in it for another weapon --? aim !full

---The scene's settings with some changed, as for another weapon: `ballistics.settings({ gravity = 20 })`.
---@type fun(changes?: table<string, any>): Settings
function ballistics.settings(changes) --? full|arrow
    local s = {}
    for name, value in pairs(SCENE) do s[name] = value end
    for name, value in pairs(changes or {}) do
        if s[name] == nil then error("there is no setting named " .. tostring(name), 2) end
        s[name] = value
    end
    return s
end
--: checks --? aim
--: extras --? extras
--: bounces --? bounces
--: arrows --? arrow

return ballistics
