"""Times loading against h5py and numpy, in turns: python load_speed.py PROGRAM"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import h5py
import numpy as np


def nbody(*words):
    command = [sys.argv[1], *map(str, words), "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def with_h5py(path):
    with h5py.File(path) as file:
        return [dataset[:] for dataset in file["PartType4"].values()]


def with_numpy(path):
    return np.loadtxt(path, delimiter=",", skiprows=1)


def in_single_precision(path):
    """As other codes write it."""
    with h5py.File(path, "r+") as file:
        del file["NBody"]
        group = file["PartType4"]
        for name in list(group):
            group[name] = group.pop(name)[:].astype("u4" if name == "ParticleIDs" else "f4")


def compare(label, path, peer):
    ours, theirs = [], []
    for _ in range(3):
        ours.append(nbody("info", "--no-energy", path)["load_seconds"])
        start = time.perf_counter()
        arrays = peer(path)
        theirs.append(time.perf_counter() - start)
        del arrays
    print(f"{label}: {min(ours):.3f} s against {min(theirs):.3f} s, {min(ours) / min(theirs):.2f}x")


with tempfile.TemporaryDirectory() as folder:
    snapshot, table = Path(folder, "a.hdf5"), Path(folder, "a.csv")
    nbody("convert", "plummer", "-n", "1e7", "-o", snapshot)
    compare("1e7 bodies, HDF5, double", snapshot, with_h5py)
    in_single_precision(snapshot)
    compare("1e7 bodies, HDF5, single", snapshot, with_h5py)
    nbody("convert", "plummer", "-n", "1e6", "-o", table)
    compare("1e6 bodies, CSV", table, with_numpy)
