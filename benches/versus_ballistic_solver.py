"""Times `arclab solve --batch` against ballistic-solver 1.3 on the same quadratic-drag intercepts.

    pip install 'ballistic-solver==1.3.*' numpy
    cargo build --release && python3 benches/versus_ballistic_solver.py

Both run on one core. arclab's time includes starting the process and reading and writing JSON.
Every answer of both is flown by the integrator below.
"""

import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import ballistic_solver
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

ARCLAB = Path(__file__).parent.parent / "target" / "release" / "arclab"
CASES = 5000
ROUNDS = 5
GRAVITY = 9.80665
Z_UP = [0, 2, 1]


@dataclass
class Cases:
    """One row for each case, with y up."""

    target: Array
    target_velocity: Array
    speed: Array
    drag: Array


@dataclass
class Answers:
    """A case that was not solved holds NaN."""

    seconds: float
    velocity: Array
    time: Array


def fly(velocity: Array, drag: Array, duration: Array, steps: int = 4000) -> Array:
    """Classic Runge-Kutta, for all cases at once."""

    def acceleration(v: Array) -> Array:
        return np.array([0.0, -GRAVITY, 0.0]) - drag[:, None] * np.linalg.norm(v, axis=1, keepdims=True) * v

    h = duration[:, None] / steps
    position = np.zeros_like(velocity)
    for _ in range(steps):
        a1 = acceleration(velocity)
        a2 = acceleration(velocity + a1 * h / 2)
        a3 = acceleration(velocity + a2 * h / 2)
        a4 = acceleration(velocity + a3 * h)
        position = position + velocity * h + (a1 + a2 + a3) * h * h / 6
        velocity = velocity + (a1 + 2 * a2 + 2 * a3 + a4) * h / 6
    return position


def make_cases() -> Cases:
    """Built forwards from a known shot, so that every case has an answer."""
    dice = np.random.default_rng(1)
    speed = dice.uniform(120, 420, CASES)
    elevation = np.radians(dice.uniform(2, 38, CASES))
    heading = dice.uniform(0, 2 * np.pi, CASES)
    duration = dice.uniform(0.8, 8.5, CASES)
    drag = dice.choice([0.001, 0.002], CASES)
    target_velocity = dice.uniform(-1, 1, (CASES, 3)) * [25, 8, 25]
    level = np.cos(elevation)
    direction = np.stack([level * np.cos(heading), np.sin(elevation), level * np.sin(heading)], axis=1)
    hit = fly(direction * speed[:, None], drag, duration)
    return Cases(hit - target_velocity * duration[:, None], target_velocity, speed, drag)


def run_arclab(cases: Cases, arc: str) -> Answers:
    with tempfile.TemporaryFile("w+") as questions, tempfile.TemporaryFile("w+") as answers:
        for target, velocity, speed, drag in zip(cases.target, cases.target_velocity, cases.speed, cases.drag):
            line = {"target": list(target), "target-velocity": list(velocity), "speed": speed}
            print(json.dumps(line | {"quadratic-drag": drag, "gravity": GRAVITY, "arc": arc}), file=questions)
        questions.seek(0)
        began = time.perf_counter()
        subprocess.run([ARCLAB, "solve", "--batch"], stdin=questions, stdout=answers, check=True)
        seconds = time.perf_counter() - began
        answers.seek(0)
        unsolved = [{"velocity": [np.nan] * 3, "time": np.nan}]
        shots = [(json.loads(line)["shots"] or unsolved)[0] for line in answers]
    return Answers(seconds, np.array([s["velocity"] for s in shots]), np.array([s["time"] for s in shots]))


def run_peer(cases: Cases, arc: str) -> Answers:
    params = ballistic_solver.params_preset("precise")
    columns = (cases.target[:, Z_UP], cases.target_velocity[:, Z_UP], cases.speed, cases.drag)
    questions = list(zip(*(column.tolist() for column in columns)))
    began = time.perf_counter()
    results = [ballistic_solver.solve(*question, arcMode=arc, params=params) for question in questions]
    seconds = time.perf_counter() - began
    rows = [[r["theta"], r["phi"], r["tStar"]] if r["success"] else [np.nan] * 3 for r in results]
    elevation, heading, duration = np.array(rows).T
    level = np.cos(elevation)
    direction = np.stack([level * np.cos(heading), np.sin(elevation), level * np.sin(heading)], axis=1)
    return Answers(seconds, direction * cases.speed[:, None], duration)


def report(name: str, cases: Cases, rounds: list[Answers]) -> float:
    answers = sorted(rounds, key=lambda each: each.seconds)[len(rounds) // 2]
    hit = cases.target + cases.target_velocity * answers.time[:, None]
    miss = np.linalg.norm(fly(answers.velocity, cases.drag, answers.time) - hit, axis=1) / np.linalg.norm(hit, axis=1)
    solved = np.isfinite(miss).sum()
    each = answers.seconds / CASES * 1e6
    print(f"  {name:17}{each:8.1f} µs a case, {solved} of {CASES} solved, worst miss {np.nanmax(miss):.1e} of the distance")
    return answers.seconds


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    cases = make_cases()
    for arc in ("low", "high"):
        print(f"{arc} arc, median of {ROUNDS} rounds")
        rounds = [(run_arclab(cases, arc), run_peer(cases, arc)) for _ in range(ROUNDS)]
        ours = report("arclab", cases, [pair[0] for pair in rounds])
        theirs = report("ballistic-solver", cases, [pair[1] for pair in rounds])
        print(f"  arclab is {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
