#!/usr/bin/env python3
"""Copies what the given binaries need from a conda environment, with its licences.

`cmake --install` runs this. The copies keep their places relative to each other, because conda's
libraries find each other by relative paths.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

XCB_PARTS = ["dri3", "glx", "present", "randr", "sync", "xfixes"]

# What a library opens or starts as it runs, which ldd cannot see.
OPENED_BY = {
    # NVIDIA's OpenGL driver needs these, which a machine with no desktop lacks.
    "lib/libGLX.so*": [
        "lib/libXext.so.6",
        "lib/libX11-xcb.so.1",
        *(f"lib/libxcb-{part}.so.?" for part in XCB_PARTS),
    ],
    "lib/libSDL2-*": ["lib/libSDL3.so.0"],
    "lib/libmpi.so*": ["bin/mpiexec", "bin/hydra_pmi_proxy"],
    "lib/libuct.so*": ["lib/ucx/libuc[mt]_*.so.0"],
}

# Packages that are compiled or embedded into the binaries, and so leave no file of their own.
COMPILED_IN = [
    "clhpp",
    "cli11",
    "cuda-cccl_*",
    "cuda-cudart-static_*",
    "cuda-nvtx-dev",
    "fast_float",
    "font-ttf-ubuntu",
    "glm",
    "indicators",
    "nlohmann_json",
    "opencl-headers",
    "tomlplusplus",
]

# GCC's libraries come with the exception to this licence, and without the licence.
GPL = Path(__file__).with_name("GPL-3.0.txt")


@dataclass
class Package:
    name: str
    version: str
    licence: str
    files: set[str]
    unpacked: Path  # In the installer's cache.


def read_packages(environment: Path) -> list[Package]:
    records = (json.loads(f.read_bytes()) for f in sorted(environment.glob("conda-meta/*.json")))
    return [
        Package(
            r["name"],
            r["version"],
            r.get("license", ""),
            set(r["files"]),
            Path(r["extracted_package_dir"]),
        )
        for r in records
    ]


def linked_files(binaries: Iterable[Path], environment: Path) -> set[str]:
    """The environment's libraries that the binaries link, directly or not."""
    clean = {"PATH": os.environ["PATH"]}  # No library path of the caller's may take their place.
    listing = subprocess.check_output(["ldd", *binaries], env=clean, text=True)
    paths = map(Path, re.findall(r"=> (/.*) \(0x", listing))
    located = (path.parent.resolve() / path.name for path in paths)
    return {str(path.relative_to(environment)) for path in located if environment in path.parents}


def needed_files(binaries: list[Path], environment: Path) -> set[str]:
    files = linked_files(binaries, environment)
    opened = [
        path
        for opener, patterns in OPENED_BY.items()
        if any(fnmatch(file, opener) for file in files)
        for pattern in patterns
        for path in environment.glob(pattern)
    ]
    names = {str(path.relative_to(environment)) for path in opened}
    return names | linked_files(binaries + opened, environment)


def point_at_the_system(binary: bytes, environment: Path) -> bytes:
    """Makes the paths that conda wrote into a binary name the system's folders.

    That is where the loaders of OpenCL and EGL then look for drivers, and Xlib for its locales.
    Like conda, this shortens each C string in place.
    """
    prefix = os.fsencode(environment)

    def shorten(string: re.Match[bytes]) -> bytes:
        text = string[0].replace(prefix + b"/etc", b"/etc").replace(prefix + b"/usr", b"/usr")
        return text.replace(prefix, b"/usr").ljust(len(string[0]), b"\0")

    return re.sub(re.escape(prefix) + rb"[^\0]*", shorten, binary)


def copy_binary(file: str, environment: Path, runtime: Path, strip: str) -> None:
    copy = runtime / file
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.unlink(missing_ok=True)  # A program that is running keeps the old one.
    subprocess.run([strip, "--strip-debug", "-o", copy, environment / file], check=True)
    copy.write_bytes(point_at_the_system(copy.read_bytes(), environment))
    copy.chmod(0o755)


def copy_licence(package: Package, environment: Path, folder: Path) -> None:
    texts = package.unpacked / "info/licenses"
    if "GCC-exception" in package.licence:
        shutil.copytree(environment / "share/licenses/gcc-libs", folder, dirs_exist_ok=True)
        shutil.copy(GPL, folder)
    elif texts.is_dir():
        shutil.copytree(texts, folder, dirs_exist_ok=True)
    else:
        sys.exit(
            f"The licence of {package.name} is not in {texts}. If the installer's cache was"
            " cleaned, make the environment afresh; or configure with -DNBODY_BUNDLE=OFF."
        )


def describe(package: Package, files: set[str]) -> str:
    home = json.loads((package.unpacked / "info/about.json").read_bytes()).get("home", "")
    part = ", ".join(sorted(package.files & files)) or "compiled in"
    return f"| {package.name} | {package.version} | {package.licence} | {home} | {part} |\n"


def write_index(packages: list[Package], files: set[str], folder: Path) -> None:
    (folder / "README.md").write_text(
        "# Bundled software\n\n"
        "Each package's licence is in the folder of its name. Its source is at its home, and the\n"
        "recipe that built it is conda-forge's. The files are under `lib/nbody/runtime`. They are\n"
        "changed in two ways: debugging data is removed, and paths into the build environment\n"
        "name the system's folders.\n\n"
        "| Package | Version | Licence | Home | Files |\n|---|---|---|---|---|\n"
        + "".join(describe(package, files) for package in packages),
        encoding="utf-8",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binaries", nargs="+", type=Path)
    parser.add_argument("--environment", type=Path, required=True)
    parser.add_argument("--runtime", type=Path, required=True, help="where the files go")
    parser.add_argument("--licences", type=Path, required=True, help="where the licences go")
    parser.add_argument("--strip", default="strip", help="the program")
    options = parser.parse_args()

    environment = options.environment.resolve()
    files = needed_files(options.binaries, environment)
    # A link and its target can be of different packages.
    used = files | {str((environment / file).resolve().relative_to(environment)) for file in files}
    packages = [
        package
        for package in read_packages(environment)
        if package.files & used or any(fnmatch(package.name, name) for name in COMPILED_IN)
    ]
    for package in packages:
        copy_licence(package, environment, options.licences / package.name)
    write_index(packages, used, options.licences)
    for file in files:
        copy_binary(file, environment, options.runtime, options.strip)
    print(f"-- Bundled {len(files)} files of {len(packages)} packages in {options.runtime}")


if __name__ == "__main__":
    main()
