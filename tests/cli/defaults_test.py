"""With nothing but --until and -o, the answers are right."""

import csv
import json
import math

from program import ROOT, ProgramTest, vector

REFERENCE = ROOT / "tests/integrate/reference"

# The end time and the largest distance allowed from the end position.
PROBLEMS = {
    "kepler-e09": (20 * math.pi, 1e-9),
    "figure-eight": (6.32591398, 1e-10),
    "pythagorean": (10, 1e-7),
    "outer-solar-system": (200000, 1e-7),
    "pleiades": (3, 1e-9),
    "butterfly": (6.2346748391, 1e-9),
}


class Defaults(ProgramTest):
    def miss(self, start, until, end):
        self.nbody("run", start, f"--until {until} -o end.csv")
        pairs = zip(self.table("end.csv"), self.table(end), strict=True)
        misses = [math.dist(vector(a), vector(b)) for a, b in pairs]
        self.assertTrue(all(map(math.isfinite, misses)))
        return max(misses)

    def test_the_reference_problems_meet_their_tolerances(self):
        for name, (until, tolerance) in PROBLEMS.items():
            miss = self.miss(REFERENCE / f"{name}.csv", until, REFERENCE / f"{name}.end.csv")
            self.assertLess(miss, tolerance, name)

    def test_so_does_one_far_from_the_origin(self):
        for name in ["pythagorean.csv", "pythagorean.end.csv"]:
            rows = [row | {"x": row["x"] + 2**20} for row in self.table(REFERENCE / name)]
            with open(self.folder / name, "w", newline="") as file:
                writer = csv.DictWriter(file, rows[0])
                writer.writeheader()
                writer.writerows(rows)
        self.assertLess(self.miss("pythagorean.csv", 10, "pythagorean.end.csv"), 1e-7)

    def test_the_planets_land_within_110_km_of_the_ephemeris(self):
        miss = self.miss(
            REFERENCE / "de421-2000-01-01.csv", 366, REFERENCE / "de421-2001-01-01.csv"
        )
        self.assertLess(miss * 149597870.7, 110)

    def test_a_cluster_stays_as_it_is_for_ten_crossing_times(self):
        self.nbody("convert plummer -n 10k -o start.csv")
        result = self.nbody(f"run start.csv --until {20 * math.sqrt(2)} -o end.csv --json")
        run = json.loads(result.stdout)
        self.assertEqual(run["integrator"], "leapfrog")
        self.assertLess(run["energy_error"], 1e-3)
        self.assertIn(f"softening of {run['softening']:g}", result.stderr)
        radii = [self.json("info", f)["lagrangian_radii"]["50%"] for f in ["start.csv", "end.csv"]]
        self.assertAlmostEqual(radii[1] / radii[0], 1, delta=0.05)

    def test_a_cold_collapse_keeps_its_energy(self):
        self.assertLess(self.json("run cold-collapse -n 2000 --until 8")["energy_error"], 1e-2)

    def test_a_collision_of_points_stops_with_a_message(self):
        self.write("a.csv", "mass,x,y,z,vx,vy,vz\n1,-1,0,0,0,0,0\n1,1,0,0,0,0,0\n")
        self.refused("run a.csv --until 10", status=1, naming="colli")

    def test_a_merger_is_reported(self):
        self.write("a.csv", "mass,x,y,z,vx,vy,vz,radius\n1,-1,0,0,0,0,1,.1\n3,1,0,0,0,0,1,.1\n")
        run = self.json("run a.csv --until 10 -o end.csv --log log.csv")
        self.assertIn("merge", " ".join(run["notes"]))
        (body,) = self.table("end.csv")
        self.assertEqual(body["mass"], 4)
        self.assertLess(math.dist(vector(body), [0.5, 0, 10]), 1e-9)
