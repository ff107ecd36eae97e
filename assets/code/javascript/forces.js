
/** @type {(v: Vector«lift: , forward: Vector», s: Settings, a: Vector) => Vector} */
function acceleration(«fall_gravity|force_damping|quadratic|lift: v»«!fall_gravity !force_damping !quadratic !lift: _v»$forward, s, a) {
  steady(s, a);
  if (dot(v, UP) < 0) add(a, UP, s.gravity - s.fallGravity, a); //? fall_gravity
  add(a, s.push, 1, a); //? push
  add(a, v, -$c, a); //? force_damping
  add(a, horizontal(v, spare), -s.horizontalDamping, a); //? force_damping horizontal_damping
  const air = add(v, s.wind, -1, spare); //? quadratic|lift
  add(a, air, -s.quadraticDrag * length(air), a); //? quadratic
  add(a, UP, s.lift * dot(air, forward), a); //? lift
  add(a, forward, -s.lift * dot(air, UP), a); //? lift
  return a;
}
