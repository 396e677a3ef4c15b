#!/usr/bin/env python3
"""Times nbody against REBOUND on one core, in one run, with both programs' errors beside the ratio.

    scripts/compare_rebound.py [--nbody PROGRAM] [direct] [ias15] [tree]

The two take turns, and each time is the best of the rounds, so that a busy machine favours neither.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import rebound
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
COLUMNS = ["mass", "x", "y", "z", "vx", "vy", "vz"]
ERROR_SAMPLE = 4096

Table: TypeAlias = NDArray[np.float64]  # A row for each body, with COLUMNS.


@dataclass
class Timing:
    seconds: float
    error: float


@dataclass
class Case:
    title: str
    error_name: str
    ours: Callable[[], Timing]
    theirs: Callable[[], Timing]


def run_nbody(program: Path, *arguments: object) -> str:
    command = [str(program), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout


def read_table(path: Path) -> Table:
    rows = np.genfromtxt(path, delimiter=",", names=True)
    return np.column_stack([rows[name] for name in COLUMNS])


def to_rebound(table: Table, **settings: object) -> Any:
    simulation = rebound.Simulation()
    for name, value in settings.items():
        setattr(simulation, name, value)
    for m, x, y, z, vx, vy, vz in table:
        simulation.add(m=m, x=x, y=y, z=z, vx=vx, vy=vy, vz=vz)
    return simulation


def from_rebound(simulation: Any) -> Table:
    return np.array([[body.m, *body.xyz, *body.vxyz] for body in simulation.particles])


def force_error(simulation: Any) -> float:
    """The 99th percentile of the relative error of the accelerations that REBOUND holds."""
    table = from_rebound(simulation)
    mass, position = table[:, 0], table[:, 1:4]
    errors = []
    for i in np.linspace(0, len(table) - 1, ERROR_SAMPLE, dtype=int):
        offset = position - position[i]
        r2 = np.einsum("ij,ij->i", offset, offset) + simulation.softening**2
        exact = (mass / (r2 * np.sqrt(r2))) @ offset
        body = simulation.particles[int(i)]
        errors.append(np.linalg.norm(exact - [body.ax, body.ay, body.az]) / np.linalg.norm(exact))
    return float(np.percentile(errors, 99))


def energy(table: Table) -> np.longdouble:
    wide = table.astype(np.longdouble)
    i, j = np.triu_indices(len(wide), 1)
    distance = np.sqrt(((wide[i, 1:4] - wide[j, 1:4]) ** 2).sum(axis=1))
    kinetic = (wide[:, 0] * (wide[:, 4:] ** 2).sum(axis=1)).sum() / 2
    return np.longdouble(kinetic - (wide[i, 0] * wide[j, 0] / distance).sum())


def step_case(program: Path, folder: Path, title: str, ours: str, theirs: dict[str, Any]) -> Case:
    """One leapfrog step of a Plummer sphere. `ours` starts with the count of bodies."""
    bodies, *options = ours.split()
    sphere = folder / f"plummer-{bodies}.csv"
    run_nbody(program, "convert", "plummer", "-n", bodies, "-o", sphere)
    # A step of no length leaves the accelerations with the positions that they belong to.
    simulation = to_rebound(read_table(sphere), integrator="leapfrog", dt=0.0, **theirs)
    simulation.steps(1)
    their_error = force_error(simulation)

    def time_ours() -> Timing:
        common = ["--backend", "cpu", "--threads", 1, "--softening", theirs["softening"], "--json"]
        row = json.loads(run_nbody(program, "bench", sphere, *options, *common))["results"][0]
        return Timing(row["step_ms"]["median"] / 1000, row["force_error"]["p99"])

    def time_theirs() -> Timing:
        start = time.perf_counter()
        simulation.steps(1)
        return Timing(time.perf_counter() - start, their_error)

    return Case(title, "p99 force error", time_ours, time_theirs)


def ias15_case(program: Path, folder: Path) -> Case:
    days = 2e7
    source = ROOT / "tests/integrate/reference/outer-solar-system.csv"
    start = read_table(source)

    def energy_error(end: Table) -> float:
        return float(abs(energy(end) / energy(start) - 1))

    def time_ours() -> Timing:
        end = folder / "end.csv"
        options = ["--until", days, "--threads", 1, "-o", end, "--overwrite", "--json"]
        summary = json.loads(run_nbody(program, "run", source, *options))
        return Timing(summary["wall_seconds"], energy_error(read_table(end)))

    def time_theirs() -> Timing:
        simulation = to_rebound(start, integrator="ias15")
        began = time.perf_counter()
        simulation.integrate(days)
        return Timing(time.perf_counter() - began, energy_error(from_rebound(simulation)))

    return Case("IAS15, outer solar system, 2e7 days", "energy error", time_ours, time_theirs)


CASES: dict[str, Callable[[Path, Path], Case]] = {
    "direct": partial(
        step_case,
        title="Direct sum, 4,096 bodies, double",
        ours="4096 --solver simd --precision double",
        theirs={"softening": 0.01},
    ),
    "ias15": ias15_case,
    "tree": partial(
        step_case,
        title="fmm against the tree at opening angle 0.25, 65,536 bodies",
        ours="65536 --solver fmm --accuracy 1e-3",
        theirs={"softening": 1e-4, "root_size": 1e3, "gravity": "tree", "opening_angle2": 0.25**2},
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("cases", nargs="*", help=f"of {', '.join(CASES)}; by default all")
    parser.add_argument("--nbody", type=Path, default=ROOT / "build/bin/nbody")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - CASES.keys():
        parser.error(f"there is no case {', '.join(sorted(unknown))}: choose {', '.join(CASES)}")

    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(f"REBOUND {rebound.__version__}, one core")
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.cases or CASES:
            case = CASES[name](arguments.nbody.resolve(), Path(folder))
            rounds = [(case.ours(), case.theirs()) for _ in range(arguments.rounds)]
            ours, theirs = (min(t, key=lambda t: t.seconds) for t in zip(*rounds, strict=True))
            print(f"{case.title}: {theirs.seconds / ours.seconds:.1f} times as fast")
            for label, timing in [("nbody", ours), ("REBOUND", theirs)]:
                milliseconds = timing.seconds * 1000
                print(f"  {label:8}{milliseconds:10.2f} ms   {case.error_name} {timing.error:.1e}")


if __name__ == "__main__":
    main()
