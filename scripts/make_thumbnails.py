#!/usr/bin/env python3
"""Renders the gallery's pictures into assets/thumbnails: those of the scenes named, or all."""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
SIZE = (256, 144)

# The moment and the framing that show each scene best.
SHOTS = {
    "kepler": "--until 1.8 --radius 1.5",
    "planets": "--until 1.5 --radius 1.3",
    "euler-leapfrog": "--until 5 --radius 1.75",
    "choreography": "--until 6.9 --radius 0.7",
    "chaos": "--until 10 --radius 2.6",
    "gravity-assist": "--until 2.2 --radius 4.2",
    "trojans": "--until 150 --radius 6",
    "virial": "--until 0.95 --radius 0.5",
    "dark-matter": "--until 0.05 --radius 12",
    "tidal-tails": "--until 0.3 --radius 27",
    "collision": "--until 0.3 --radius 32 -n 30000",
    "galaxy": "--until 0.05 --radius 10 -n 30000",
    "plummer": "--until 0 --radius 1.2",
    "cold-collapse": "--until 0 --radius 1.1",
    "solar-system": "--until 12 --radius 5",
    "figure-eight": "--until 6.4 --radius 0.7",
}


def make(name: str, folder: Path) -> None:
    large = folder / f"{name}.png"
    options = [*SHOTS[name].split(), "--no-captions", "--size", f"{2 * SIZE[0]}x{2 * SIZE[1]}"]
    subprocess.run([ROOT / "build/bin/nbody", "render", name, *options, "-o", large], check=True)
    small = Image.open(large).convert("RGB").resize(SIZE, Image.Resampling.LANCZOS)
    palette = small.quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=3)
    palette.save(ROOT / "assets/thumbnails" / large.name, optimize=True)


def main() -> None:
    names = sys.argv[1:] or list(SHOTS)
    if unknown := set(names) - SHOTS.keys():
        raise SystemExit(f"add {', '.join(sorted(unknown))} to SHOTS in {__file__} first")
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            make(name, Path(folder))


if __name__ == "__main__":
    main()
