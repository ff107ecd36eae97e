# Save this as aim.gd, and make one for each «aim: weapon»«!aim: arrow»: var ballistics = preload("aim.gd").new()
const UP: Vector3 = $up
const TO_RADIANS: float = $to_radians  #? angles
const LAUNCH_VELOCITY: Vector3 = $launch  # the scene's own, and right for no other target  #? launch_velocity
const TICK: float = $tick  # a pursuit curve depends on its step, so it has its own  #? chase
const PIECES: int = 256  # in which the curve's length is measured  #? constant_speed
var $name: $type = $value«help:   # $help»  #* settings
var shooter_velocity: Vector3  # as aim() was last given it  #? moving_shooter search !full
var why: String = ""  # after an aim with no shot: "too far", "too close" or "blocked"  #? extras
var obstacles: Object  # optional: its is_blocked(start, velocity, seconds) rules out an arc  #? extras
var _nearest: Vector3  # the way that best_effort() fires  #? has_best_effort
var _least: float  # the speed of the slowest launch so far  #? has_best_effort
var _excess: float  # the least by which a hit was outside the limits  #? has_best_effort limits
var _is_under: bool  # whether the target may lie under every allowed arc  #? extras limits
var _passed: Dictionary = {}  # a velocity that aim() was given, by its target  #? has_best_effort moving_target
var _skipped: int  #? skip
var _position: Vector3  #? bounces|search
var _velocity: Vector3  #? bounces|search
var _spin: «flat: float»«!flat: Vector3»  # the angular velocity times the radius  #? bounces
#: vacuum  #? formula
#: walk  #? walk
#: search  #? search
#: checks  #? aim
#: extras  #? extras
#: bounces  #? bounces
#: arrows  #? arrow
