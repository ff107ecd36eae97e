/** @typedef {{ x: number, y: number«!flat|full|arrow: , z?: number» }} Vector Any object with these will do. */
/** @typedef {{ velocity: Vector, time: number }} Shot */ //? aim
/** @typedef {typeof «aim: SCENE»«arrow: ARROW»} «arrow: Arrow»Settings */
/** @template T @typedef {(start: Vector, target: Vector, options?: Partial<Settings>) => T} Query */ //? extras
/** The defaults. «extras: A function's»«aim !full: aim's»«arrow: An arrow's» `options` override any of them. */
export const «aim: SCENE»«arrow: ARROW» = {
  $name: $type,«help:  // $help» //* settings
  targetVelocity: /** @type {Vector} */ ({ x: 0, y: 0 }), //? moving_target !full
  shooterVelocity: /** @type {Vector} */ ({ x: 0, y: 0 }), //? moving_shooter !full
  // Your test of an arc, which is passed over if that returns true.
  isBlocked: /** @type {((start: Vector, velocity: Vector, time: number) => boolean) | null} */ (null), //? extras
};
const vector = () => /** @type {Vector} */ ({ x: 0, y: 0«!flat|full|arrow: , z: 0» });
const ZERO = vector();
const UP = «flat full: add(ZERO, $up); // with a z, since vectors that are all alike run faster»«!flat|!full: $up;»
const TO_RADIANS = $to_radians; //? angles
const TICK = $tick; // a pursuit curve depends on its step, so it has its own //? chase
//: vacuum //? formula
//: walk //? walk
//: search //? search
//: extras //? extras
//: bounces //? bounces
//: arrows //? arrow
//: checks
