"""Gives every exported file mistaken and degenerate input, as a pupil would."""

import importlib
import itertools
import math
from pathlib import Path

import driver


class Vector2:
    """Like pygame's, it has a length and items but is no Sequence."""

    def __init__(self, *parts):
        self.parts = parts

    def __len__(self):
        return len(self.parts)

    def __iter__(self):
        return iter(self.parts)


def refusal(function, *arguments, **options):
    try:
        function(*arguments, **options)
    except ValueError as error:
        return str(error)
    return ""


def check(code):
    axes = len(code.UP)
    start, far = (0,) * axes, (9,) + (0,) * (axes - 1)
    assert "'High'" in refusal(code.aim, start, far, arc="High")
    for wrong in [(1,) * (axes - 1), (1,) * (axes + 1)]:
        assert f"{axes} numbers" in refusal(code.aim, wrong, far)
        assert f"{axes} numbers" in refusal(code.aim, start, wrong)
    assert code.aim(Vector2(*start), Vector2(*far)) == code.aim(list(start), far)
    targets = [start, far, [5 * up for up in code.UP], [-5 * up for up in code.UP]]
    zero = dict.fromkeys(["speed", "angle", "time", "apex"], 0)
    # The long flights take most of the time, and are no different.
    code.LONGEST = 3.0
    for gravity, target, held in itertools.product([code.GRAVITY, 0.0], targets, [{}, zero, {"angle": 90}]):
        code.GRAVITY = gravity
        if held and not driver.taken(code.aim, held):
            continue
        shot = code.aim(start, target, arc="high", **driver.taken(code.aim, held))
        assert shot is None or shot.time > 0 and all(map(math.isfinite, shot.velocity)), shot
        for name in ["why_not", "best_effort", "max_range"]:
            if function := getattr(code, name, None):
                assert "nan" not in str(function(start, target, **driver.taken(function, held)))


for file in sorted(Path().glob("case*.py")):
    check(importlib.import_module(file.stem))
