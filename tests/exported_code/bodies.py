"""Launches a real pymunk body for each trial, in a space that is set up from the file's opening comment."""

import re
from pathlib import Path

import pymunk

import driver

for code, n in driver.trials():
    header = " ".join(Path(code.__file__).read_text().split("\n\n")[0].replace("#", "").split())
    rate, gravity = map(float, re.search(r"([\d.]+) steps a second, gravity ([\d.]+) px", header).groups())
    space, body = pymunk.Space(), pymunk.Body(1.0, 1.0)
    space.gravity = (0.0, gravity)
    if damping := re.search(r"space\.damping = ([\d.]*\d)", header):
        space.damping = float(damping[1])
    space.add(body)
    body.position = n[0:2]
    shot = code.aim(body.position, pymunk.Vec2d(*n[3:5]), **driver.taken(code.aim, driver.options_of(code, n)))
    if not shot:
        print("=")
        continue
    body.velocity = shot.velocity
    steps, part = divmod(shot.time * rate, 1.0)
    for _ in range(int(steps) + 1):
        before = body.position
        space.step(1.0 / rate)
    print("=", *before.interpolate_to(body.position, part))
