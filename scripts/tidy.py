#!/usr/bin/env python3
"""Run clang-tidy on the given files, or on all that the build compiles.

clang cannot read nvcc's command lines, so those are translated to clang's own CUDA mode.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def expand(words: list[str], folder: Path) -> list[str]:
    """Replace each of nvcc's option files by its content."""
    result: list[str] = []
    rest = iter(words)
    for word in rest:
        if word == "--options-file":
            result += shlex.split((folder / next(rest)).read_text())
        else:
            result.append(word)
    return result


def clang_cuda_command(words: list[str], host_compiler: str, stubs: Path) -> list[str]:
    """A command that parses an nvcc command's file, with its kernels, as the host side does."""
    home = Path(words[0]).resolve().parent.parent
    toolkit = next(home.glob("targets/*-linux"), home)
    command = [host_compiler, "-x", "cuda", "--cuda-host-only", "--cuda-gpu-arch=sm_90"]
    command += ["-nocudainc", "-nocudalib", "-Wno-unknown-cuda-version"]
    command += ["-isystem", str(toolkit / "include"), "-isystem", str(toolkit / "include/cccl")]
    command += ["-idirafter", str(stubs), "-include", "__clang_cuda_runtime_wrapper.h"]
    # The version of the toolkit decides how clang spells a kernel launch.
    command += ["-Xclang", "-target-sdk-version=12.0"]
    for word, following in zip(words, [*words[1:], ""], strict=True):
        if word in ("-isystem", "-c"):
            command += [word, following]
        elif word.startswith(("-D", "-I", "-std=")):
            command.append(word)
    return command


def write_database(build: Path, folder: Path) -> list[Path]:
    """Write the build's compile commands into `folder` as clang needs them. Return their files."""
    entries = json.loads((build / "compile_commands.json").read_text())
    for entry in entries:
        entry["arguments"] = expand(shlex.split(entry.pop("command")), Path(entry["directory"]))
    host_compiler = next(e["arguments"][0] for e in entries if e["file"].endswith(".cpp"))
    for entry in entries:
        if entry["file"].endswith(".cu"):
            entry["arguments"] = clang_cuda_command(entry["arguments"], host_compiler, folder)
    (folder / "compile_commands.json").write_text(json.dumps(entries))
    # clang's CUDA prelude includes this header of cuRAND, which the project does not install.
    (folder / "curand_mtgp32_kernel.h").touch()
    files = {Path(entry["file"]).resolve() for entry in entries}
    return sorted(f for f in files if f.is_relative_to(ROOT) and not f.is_relative_to(build))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT], help="files or folders")
    parser.add_argument("-p", "--build", type=Path, default=ROOT / "build")
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        compiled = write_database(options.build.resolve(), Path(folder))
        files = [f for f in compiled if any(f.is_relative_to(p.resolve()) for p in options.paths)]
        if not files:
            sys.exit("The build compiles none of these files.")

        def check(file: Path) -> bool:
            command = ["clang-tidy", "--quiet", "-p", folder, str(file)]
            result = subprocess.run(command, capture_output=True, text=True, check=False)
            if result.returncode != 0:
                print(result.stdout + result.stderr, flush=True)
            return result.returncode == 0

        with ThreadPoolExecutor(options.jobs) as pool:
            clean = sum(pool.map(check, files))
    print(f"clang-tidy: {clean} of {len(files)} files are clean")
    return 0 if clean == len(files) else 1


if __name__ == "__main__":
    sys.exit(main())
