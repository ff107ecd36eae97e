function Vec.__add(a, b) return vec(a.x + b.x, a.y + b.y, a.z + b.z) end
function Vec.__sub(a, b) return vec(a.x - b.x, a.y - b.y, a.z - b.z) end
function Vec.__mul(a, k) return vec(a.x * k, a.y * k, a.z * k) end
function Vec.__div(a, k) return vec(a.x / k, a.y / k, a.z / k) end
local function read(v) return vec(xyz(v)) end
local function plain(v) return { x = v.x, y = v.y, z = v.z } end
local function dot(a, b) return a.x * b.x + a.y * b.y + a.z * b.z end
local function length(v) return math.sqrt(dot(v, v)) end
local function lerp(a, b, part) return a + (b - a) * part end --? bounces|bezier|steered
local UP = read($up) --? search|arrow
