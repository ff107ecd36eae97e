"""Answers the trials of judge.rs, or with the argument `probes` those of probes.rs."""

import importlib
import inspect
import sys
from pathlib import Path

REASONS = ["", "too far", "too close", "blocked"]


def trials():
    """Each line's exported module, and its numbers."""
    for line in Path("input.txt").read_text().splitlines():
        index, *words = line.split()
        yield importlib.import_module(f"case{index}"), [float(word) for word in words]


def vector(code, n, at):
    """Lists and tuples take turns."""
    return (tuple if at % 2 else list)(n[at : at + len(code.UP)])


def taken(function, options):
    return {name: value for name, value in options.items() if name in inspect.signature(function).parameters}


def motions(code, n):
    return {"target_velocity": vector(code, n, 6), "shooter_velocity": vector(code, n, 9)}


def arrow(code, n):
    flying, out = code.loose(vector(code, n, 0), vector(code, n, 3)), []
    assert any(flying.velocity), "no heading"
    for at in range(6, len(n), 4):
        has_hit = flying.update(n[at], vector(code, n, at + 1))
        out += flying.position
        if has_hit:
            break
    return out


def options_of(code, n):
    options = motions(code, n)
    if n[12]:
        options |= dict.fromkeys(["speed", "angle", "time", "apex"], n[13])
        if hasattr(code, "SPEED"):
            options["arc"] = "high" if n[14] else "low"
    return options


def judged(code, n):
    if hasattr(code, "loose"):
        return arrow(code, n)
    start, target, options = vector(code, n, 0), vector(code, n, 3), options_of(code, n)

    def call(function, *arguments):
        return function(*arguments, **taken(function, options))

    if shot := call(code.aim, start, target):
        assert type(shot.velocity) is tuple
        launch, path = [v + n[9 + axis] for axis, v in enumerate(shot.velocity)], [start] * 5
        call(code.fill_path, path, start, launch, shot.time)
        return [*shot.velocity, shot.time, *call(code.position_at, start, launch, shot.time), *path[2]]
    assert call(code.why_not, start, target) in ("too far", "too close")
    if hasattr(code, "SPEED"):
        return [*call(code.best_effort, start, target), call(code.max_range, start, target)]
    return []


def probed(code, numbers):
    task, *n = numbers
    start, target = vector(code, n, 0), vector(code, n, 3)
    if task == 0:
        shot = code.aim(start, target, **taken(code.aim, motions(code, n)))
        return [*shot.velocity, shot.time] if shot else []
    if task == 1:
        shot = code.aim(start, target, is_blocked=lambda _start, _velocity, time: time < n[12])
        if not shot:
            return [REASONS.index(code.why_not(start, target))]
        yaw = [code.yaw(shot.velocity)] if len(start) == 3 else []
        return [*shot.velocity, shot.time, code.pitch(shot.velocity), *yaw]
    normal = vector(code, n, 16)

    def cast(*ends):
        before, after = (sum(p * q for p, q in zip(normal, end, strict=True)) - n[19] for end in ends)
        return (max(before, 0.0) / (before - after), normal) if after < min(before, 0.0) else None

    return [part for point in code.bounce_path(start, vector(code, n, 12), n[15], cast) for part in point]


if __name__ == "__main__":
    answer = probed if sys.argv[1:] == ["probes"] else judged
    for trial in trials():
        print("=", *answer(*trial))
    if answer is judged:
        for module in dict.fromkeys(module for module, _ in trials()):
            print("example")
            module.example()
