import csv
import json
import math
import tomllib

import h5py
import numpy as np
from harness import WindowTest
from PIL import Image

ORBIT = "name,mass,x,y,z,vx,vy,vz\nSun,1,0,0,0,0,0,0\nPlanet,0.001,1,0,0,0,1,0\n"


def bodies(state):
    return state["picture"]["bodies"]


def physical(state):
    return {k: (b["mass"], b["position"], b["velocity"]) for k, b in bodies(state).items()}


class Window(WindowTest):
    def orbit(self, *arguments):
        (self.folder / "orbit.csv").write_text(ORBIT)
        return self.window("orbit.csv", *arguments)

    def test_plays_switches_and_times_a_collision(self):
        window = self.window("-n", 2000, "--backend", "cpu")
        state = window.wait(lambda s: s["step"] > 20 and s["simulation"]["energy_error"])
        self.assertEqual(state["bodies"], 2000)
        self.assertLess(state["simulation"]["energy_error"], 1e-2)
        for phase in ("force", "integrate", "transfer", "draw"):
            self.assertGreater(state["simulation"]["phases_ms"][phase], 0, phase)
        if state["gpu_problem"]:
            self.assertFalse(state["controls"]["Backend/GPU"]["enabled"])
            self.assertEqual(window.click("Backend/GPU")["simulation"]["backend"], "cpu")

        paused = window.click("Play")
        self.assertFalse(paused["playing"])
        window.choose("Solver", "serial")
        state = window.choose("Precision", "double")
        simulation = state["simulation"]
        self.assertEqual((simulation["solver"], simulation["precision"]), ("serial", "double"))
        self.assertEqual(simulation["switches"], 2)
        self.assertEqual((state["step"], state["time"]), (paused["step"], paused["time"]))
        state = window.click("Step once")
        self.assertEqual(state["step"], paused["step"] + 1)
        state = window.wait(lambda s: s["simulation"]["force_error_p99"])
        self.assertLess(state["simulation"]["force_error_p99"], 1e-10)

        self.assertEqual(window.click("Reset")["step"], 0)
        state = window.click("Bodies", along=0.01)
        self.assertEqual((state["bodies"], state["simulation"]["solver"]), (100, "serial"))
        self.assertEqual(window.quit(), 0)

    def test_switches_to_the_gpu_and_back(self):
        window = self.window("plummer", "-n", 2000, "--backend", "cpu", "--paused")
        state = window.await_gpu_search()
        if state["gpu_problem"]:
            self.skipTest(state["gpu_problem"])
        state = window.click("Backend/GPU")
        self.assertEqual(state["simulation"]["backend"], "cuda")
        shared = not state["picture"]["sharing_problem"]
        self.assertEqual(state["picture"]["route"], "zero-copy" if shared else "copy")
        self.assertEqual(window.click("Step once")["step"], 1)
        state = window.click("Backend/CPU")
        self.assertEqual((state["picture"]["route"], state["step"]), ("host", 1))

    def test_a_switch_does_not_wait_for_a_long_force_sum(self):
        arguments = ("--dt", 0.01, "--softening", 0.01, "--backend", "cpu", "--paused")
        window = self.window("cold-collapse", "-n", "400k", *arguments)
        self.assertEqual(window.choose("Solver", "serial")["simulation"]["solver"], "serial")
        self.assertEqual(window.choose("Solver", "fmm")["simulation"]["solver"], "fmm")

    def test_orbits_pans_zooms_and_picks(self):
        window = self.window("plummer", "-n", 2000, "--paused")
        start = window.state["picture"]
        middle = start["centre"]
        picked = window.click_at(middle)["picture"]
        self.assertLess(math.dist(picked["bodies"][picked["selected"]]["at"], middle), 10)
        self.assertEqual(window.key("f")["picture"]["follows"], picked["selected"])
        window.key("Home", "Escape")

        turned = window.drag((60, 300), (160, 300))["picture"]
        self.assertLess(turned["azimuth"], start["azimuth"] - 10)
        window.xdotool("click", 4)
        self.assertLess(window.settle()["picture"]["radius"], 0.95 * turned["radius"])
        panned = window.drag((60, 300), (160, 300), button=3)["picture"]
        self.assertGreater(math.dist(panned["target"], turned["target"]), 0.1 * panned["radius"])

    def test_draws_and_picks_on_opengl_33(self):
        self.cap_opengl()
        window = self.window("plummer", "-n", 20000, "--paused")
        if "llvmpipe" not in window.state["renderer"]:
            self.skipTest("only Mesa's version can be capped")
        self.assertFalse(window.state["compute_shaders"])
        x, y = middle = [int(place) for place in window.state["picture"]["centre"]]
        picture = np.array(Image.open(window.saved_by(lambda: window.key("s"))))
        self.assertGreater(picture[y - 5 : y + 5, x - 5 : x + 5].mean(), 150)
        state = window.click_at(middle)
        self.assertLess(math.dist(bodies(state)[state["picture"]["selected"]]["at"], middle), 10)

    def test_follows_a_clicked_body_out_of_the_first_view(self):
        (self.folder / "flight.csv").write_text(ORBIT.replace("0,1,0\n", "0,4,0\n"))
        window = self.window("flight.csv", "--paused", "--radius", 2, "--speed", 4)
        window.click_at(bodies(window.state)["Planet"]["at"])
        window.key("space")
        window.wait(lambda s: s["picture"]["target"][1] > 10, "the camera to go along")
        window.key("space")
        middle = window.state["picture"]["centre"]
        state = window.wait(lambda s: math.dist(bodies(s)["Planet"]["at"], middle) < 5)
        self.assertIsNone(state["picture"]["follows"], "the frame of reference is kept")

    def test_the_accuracy_slider_and_the_cells_of_the_tree(self):
        window = self.window("plummer", "-n", 6000, "--backend=cpu", "--solver=fmm", "--paused")

        def error_at(along, accuracy):
            self.assertEqual(window.click("Accuracy", along)["simulation"]["accuracy"], accuracy)
            error = window.wait(lambda s: s["simulation"]["force_error_p99"])
            self.assertLess(error["simulation"]["force_error_p99"], accuracy)
            return error["simulation"]["force_error_p99"]

        self.assertGreater(error_at(0.01, 1e-2), 10 * error_at(0.65, 1e-4))

        def screenshot():
            return np.array(Image.open(window.saved_by(lambda: window.key("s")))).astype(int)

        plain = screenshot()
        window.click("section/Picture")
        self.assertGreater(window.click("Tree cells")["picture"]["cells"], 8)
        self.assertGreater((screenshot() - plain > 8).any(axis=2).sum(), 5000)
        self.assertEqual(window.click("Tree cells")["picture"]["cells"], 0)

    def test_a_list_is_reported_only_where_it_shows(self):
        window = self.window("figure-eight", "--paused")
        for _ in range(5):
            window.click("Solver", settle=False)
            first = window.wait(lambda s: "Solver/serial" in s["controls"], "the list")
            later = window.settle()
            self.assertEqual(first["controls"]["Solver/serial"], later["controls"]["Solver/serial"])
            window.click("Solver/serial")

    def test_a_name_stays_text(self):
        names = ["=1+1###a", "%s%n###a"]
        (self.folder / "odd.csv").write_text(
            ORBIT.replace("Sun", names[0]).replace("Planet", names[1])
        )
        window = self.window("odd.csv", "--paused")
        window.click("section/Picture")
        for name in names:
            self.assertEqual(window.choose("Camera", f"follows {name}")["picture"]["follows"], name)
        window.click("section/Picture")
        window.click_at(bodies(window.state)[names[0]]["at"])
        window.click("section/Plots")
        window.choose("Plot", "Speed")
        window.wait(lambda s: names[0] in s["simulation"]["plots"].get("speed", {}), "its curve")
        with window.saved_by(lambda: window.click("CSV")).open() as file:
            self.assertIn("'" + names[0], [row["curve"] for row in csv.DictReader(file)])

    def test_edits_and_undoes(self):
        window = self.orbit("--paused")
        start = window.state
        planet = bodies(start)["Planet"]
        self.assertEqual(window.click_at(planet["at"])["picture"]["selected"], "Planet")
        self.assertEqual(bodies(window.type_into("Mass", 0.002))["Planet"]["mass"], 0.002)
        self.assertIn("negative", window.type_into("Mass", -1)["messages"][0])
        self.assertIn("heavy", window.type_into("Mass", "heavy")["messages"][1])
        window.click("Dismiss")
        window.key("Escape")

        # Halfway to the Sun, and then twice as fast.
        halfway = np.mean([planet["at"], bodies(start)["Sun"]["at"]], axis=0)
        moved = bodies(window.drag(planet["at"], halfway))["Planet"]
        np.testing.assert_allclose(moved["position"], [0.5, 0, 0], atol=0.01)
        further = 2 * np.array(moved["arrow"]) - moved["at"]
        faster = bodies(window.drag(moved["arrow"], further))["Planet"]
        np.testing.assert_allclose(faster["velocity"], [0, 2, 0], atol=0.03)

        window.key("a")
        state = window.click_at((300, 200))
        self.assertEqual(state["bodies"], 3)
        new = bodies(state)[state["picture"]["selected"]]
        self.assertLess(math.dist(new["at"], (300, 200)), 2)
        circular = np.linalg.norm(new["position"]) ** -0.5
        self.assertAlmostEqual(np.linalg.norm(new["velocity"]) / circular, 1, delta=0.02)
        self.assertEqual(window.click("Delete")["bodies"], 2)
        self.assertEqual(window.key("ctrl+z")["bodies"], 3)
        self.assertEqual(physical(window.key(*["ctrl+z"] * 4)), physical(start))

    def test_rewinds_and_exports(self):
        window = self.orbit("--speed", 4)
        window.wait(lambda s: s["time"] > 3)
        end = window.key("space")
        back = window.click("Timeline", along=0.3)
        self.assertLess(back["time"], 0.8 * end["time"])
        self.assertEqual(physical(window.click("Timeline", along=0.995)), physical(end))

        window.click("section/Plots")
        with window.saved_by(lambda: window.click("CSV")).open() as file:
            totals = [float(r["energy"]) for r in csv.DictReader(file) if r["curve"] == "total"]
        self.assertGreater(len(totals), 3)
        np.testing.assert_allclose(totals, -0.0005, rtol=1e-10)

        window.click("section/Save")
        with h5py.File(window.saved_by(lambda: window.click("Snapshot"))) as snapshot:
            self.assertEqual(snapshot["Header"].attrs["Time"], end["time"])
        scene = window.saved_by(lambda: window.click("Scene file"))
        self.assertTrue(tomllib.loads(scene.read_text()))
        picture = np.array(Image.open(window.saved_by(lambda: window.click("Screenshot"))))
        self.assertEqual(list(picture.shape[1::-1]), end["picture"]["size"])
        x, y = map(int, bodies(end)["Sun"]["at"])
        self.assertGreater(picture[y, x].min(), 200)
        window.quit()
        self.assertEqual(physical(self.window(scene, "--paused").state), physical(end))

    def test_records_a_film(self):
        self.require("ffmpeg", "ffprobe")
        window = self.orbit()
        window.key("m")
        window.wait(lambda s: s["film_frames"] > 3)
        width, height, frames = self.frames_of(window.saved_by(lambda: window.key("m")))
        self.assertEqual([width, height], window.state["picture"]["size"])
        self.assertGreater(frames, 3)

    def test_a_bad_file_leaves_the_scene_running(self):
        (self.folder / "bad.csv").write_text(
            "mass,x,y,z,vx,vy,vz\n1,0,0,0,0,0,0\n1,oops,0,0,0,0,0\n"
        )
        window = self.window("figure-eight")
        before = window.click("Open")
        state = window.click("file/bad.csv")
        self.assertIn("oops", state["messages"][0])
        self.assertEqual(state["title"], before["title"])
        window.wait(lambda s: s["time"] > state["time"])

        (self.folder / "orbit.csv").write_text(ORBIT)
        window.key("ctrl+o")
        state = window.type_into("Path", "orbit.csv")
        self.assertEqual((set(bodies(state)), state["messages"]), ({"Sun", "Planet"}, []))

    def test_plays_a_series_in_the_order_of_its_numbers(self):
        window = self.window(*sorted(self.write_series([8, 9, 10])), "--paused")
        self.assertEqual(bodies(window.state)["B"]["position"][0], 8)
        self.assertEqual(bodies(window.key("Right"))["B"]["position"][0], 9)
        window.key("space")
        window.wait(lambda s: bodies(s)["B"]["position"][0] == 10 and not s["playing"])
        self.assertIsNotNone(window.click("Simulate from here")["simulation"])

    def test_an_unbound_snapshot_waits_for_its_units(self):
        window = self.window(self.public("gadget1/gadget_snapshot"))
        self.assertEqual((window.state["playing"], window.state["simulation"]), (False, None))
        state = window.click("Run in galactic units")
        self.assertAlmostEqual(state["simulation"]["G"], 43009, delta=20)
        self.assertTrue(state["playing"])

    def test_opens_a_dropped_file(self):
        window = self.window("figure-eight")
        (self.folder / "my orbit é.csv").write_text(ORBIT)
        self.assertEqual(
            set(bodies(window.drop(self.folder / "my orbit é.csv"))), {"Sun", "Planet"}
        )

    def test_adds_a_dropped_horizons_object(self):
        table = self.public("horizons/ceres_vectors_range.txt")
        window = self.window("solar-system", "--paused")
        planets = window.state["bodies"]
        self.assertEqual(window.drop(table)["bodies"], planets + 1)

    def test_keeps_its_settings(self):
        window = self.window("figure-eight", "--paused")
        usual = window.state["scale"]
        self.assertGreater(window.key("p")["scale"], 1.3 * usual)
        window.quit()
        kept = json.loads((self.folder / ".config/nbody/window.json").read_text())
        self.assertEqual((kept["version"], kept["presentation"]), (1, True))
        self.assertGreater(self.window("figure-eight", "--paused").state["scale"], 1.3 * usual)

    def test_in_presentation_a_lessons_card_waits_for_a_click(self):
        window = self.window("kepler", "--paused")
        self.assertIn("Deselect", window.state["controls"])
        state = window.key("p")
        self.assertNotIn("Deselect", state["controls"])
        self.assertIn("Deselect", window.click_at(bodies(state)["Oval"]["at"])["controls"])
