add(velocity, a, $by, velocity); //? accelerates
scale(velocity, $kept, velocity); //? damps
add(velocity, horizontal(velocity, spare), $kept - 1, velocity); //? damps_level
const level = add(velocity, UP, -dot(velocity, UP), spare); //? brakes
add(velocity, level, -Math.min((s.braking * $h) / (length(level) + 1e-30), 1), velocity); //? brakes
add(velocity, UP, Math.max(-dot(velocity, UP) - s.fallSpeedCap, 0), velocity); //? caps_fall
if (length(velocity) > s.speedCap) scale(velocity, s.speedCap / length(velocity), velocity); //? caps_speed
add(position, velocity, $by, position); //? moves
add(position, a, $by, position); //? sags
const a2 = acceleration(add(velocity, a, s.dt, samples[1])$forward, s, samples[2]); //? verlet
add(velocity, add(a, a2, 1, a), s.dt / 2, velocity); //? verlet
const a2 = acceleration(add(velocity, a, s.dt / 2, samples[4])$forward, s, samples[1]); //? runge_kutta
const a3 = acceleration(add(velocity, a2, s.dt / 2, samples[4])$forward, s, samples[2]); //? runge_kutta
const a4 = acceleration(add(velocity, a3, s.dt, samples[4])$forward, s, samples[3]); //? runge_kutta
const middle = add(a2, a3, 1, a2); //? runge_kutta
add(add(position, velocity, s.dt, position), add(a, middle, 1, a3), s.dt ** 2 / 6, position); //? runge_kutta
add(velocity, add(add(a, a4, 1, a), middle, 2, a), s.dt / 6, velocity); //? runge_kutta
