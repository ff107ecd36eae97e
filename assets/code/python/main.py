import math  #? !formula|full|!time
from collections.abc import «extras|search: «extras|!time: Callable, »»Collection«search: , Iterable»«aim: , Iterator»
from itertools import pairwise  #? search has_best_effort
from typing import NamedTuple  #? aim

Vector = tuple[float, ...]
AnyVector = Collection[float]  # a tuple, a list, or a vector of pygame's or pymunk's  #? full
UP = $up
TO_RADIANS = $to_radians  #? angles
LAUNCH_VELOCITY = $launch  # the scene's own, and right for no other target  #? launch_velocity
TICK = $tick  # a pursuit curve depends on its step, so it has its own  #? chase
PIECES = 256  # in which the curve's length is measured  #? constant_speed
$name = $value«help:   # $help»  #? !is_high  #* settings

class Shot(NamedTuple):  #? aim
    velocity: Vector
    time: float
#: vacuum  #? formula
#: walk  #? walk
#: search  #? search
#: checks  #? aim
#: extras  #? extras
#: bounces  #? bounces
#: arrows  #? arrow

def _read(v: AnyVector) -> Vector:  #? full|arrow
    if len(v) != $axes:
        raise ValueError(f"a vector must have $axes numbers, and {v!r} has {len(v)}")
    return tuple(v)

def _add(a: Vector, b: Vector, times: float = 1.0) -> Vector:  #? full|!walk|wind|moving_target|moving_shooter|accelerating
    return a[0] + b[0] * times, a[1] + b[1] * times«!flat: , a[2] + b[2] * times»

def _scale(v: Vector, by: float) -> Vector:  #? !walk|full
    return v[0] * by, v[1] * by«!flat: , v[2] * by»

def _dot(a: Vector, b: Vector) -> float:  #? search|bounces|arrow
    return a[0] * b[0] + a[1] * b[1]«!flat:  + a[2] * b[2]»

def _lerp(a: Vector, b: Vector, part: float) -> Vector:  #? bounces|bezier|steered
    return _add(a, _add(b, a, -1.0), part)

def _level(v: Vector) -> Vector:  #? horizontal_damping
    return _add(v, UP, -_dot(v, UP))
