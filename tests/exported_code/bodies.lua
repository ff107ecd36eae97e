-- Launches a real LÖVE body for each trial, in a world that is set up from the file's opening comment.
-- luacheck: read globals love
love.physics.setMeter(100)
for line in io.lines("input.txt") do
    local n = {}
    for word in line:gmatch("%S+") do n[#n + 1] = tonumber(word) end
    local name = "case" .. table.remove(n, 1)
    local code, header = require(name), love.filesystem.read(name .. ".lua"):gsub("\n%-%- +", " ")
    local rate, gravity, damping = header:match("(%d+) steps a second, gravity (%d+) px.-damping ([%d.]*%d)")
    local s = code.settings()
    for _, held in ipairs({ "speed", "angle", "time", "apex" }) do s[held] = s[held] and n[14] end
    if s.speed then s.high = n[15] > 0 end
    local v, time = code.aim_with({ x = n[1], y = n[2] }, { x = n[4], y = n[5] }, s)
    if v then
        local world = love.physics.newWorld(0, tonumber(gravity))
        local body = love.physics.newBody(world, n[1], n[2], "dynamic")
        body:setLinearDamping(tonumber(damping))
        body:setLinearVelocity(v.x, v.y)
        local steps, part = math.modf(time * rate)
        for _ = 1, steps do world:update(1 / rate) end
        local x, y = body:getPosition()
        world:update(1 / rate)
        print("=", x + (body:getX() - x) * part, y + (body:getY() - y) * part)
    else
        print("=")
    end
end
os.exit(0)
