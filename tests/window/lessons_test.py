"""The lessons in the real window, as a teacher would click through them."""

import csv
import math
import tomllib
from pathlib import Path

from harness import WindowTest

ASSETS = Path(__file__).parents[2] / "assets"
LESSONS = {path.stem: tomllib.loads(path.read_text()) for path in (ASSETS / "lessons").glob("*")}

# A control that each name in a lesson's list brings, where it brings one of its own.
CONTROLS = {
    "speed": "Speed",
    "timeline": "Timeline",
    "bodies": "Bodies",
    "step": "Halve the step",
    "edit": "Add a body",
    "orbit": "Mass",
    "trails": "Trails",
    "arrows": "Force arrows",
    "frame": "Camera",
    "dark-matter": "Show dark matter",
    "twin": "Twin",
}


def plots(state):
    return state["simulation"]["plots"] if state["simulation"] else {}


def has_plots(state, names):
    curves = [plots(state).get(name) for name in names]
    return all(found and None not in found.values() for found in curves)


class Lessons(WindowTest):
    def test_each_opens_from_the_gallery_and_plays_with_all_in_sight(self):
        self.assertGreaterEqual(len(LESSONS), 10)
        window = self.window("figure-eight")
        for name, file in LESSONS.items():
            with self.subTest(name):
                self.assertTrue((ASSETS / "thumbnails" / f"{name}.png").exists())
                title, lesson = file["title"], file["lesson"]
                window.click("Lessons")
                window.click(f"gallery/{name}")
                window.wait(lambda s, t=title: s["title"] == t and s["time"] > 0, "it to play")
                window.wait(lambda s, p=lesson["plots"]: has_plots(s, p), "its plots")
                controls = window.settle()["controls"]
                wanted = [CONTROLS[control] for control in lesson["controls"]]
                for control in wanted + [f"plot/{plot}" for plot in lesson["plots"]]:
                    self.assertTrue(controls[control]["visible"], control)
                self.assertNotIn("Solver", controls)

    def test_doubling_the_suns_mass_halves_the_slope_of_keplers_third_law(self):
        window = self.window("kepler", "--paused")

        def slopes():
            window.wait(lambda s: has_plots(s, ["periods"]), "the plot")
            with window.saved_by(lambda: window.click("CSV")).open() as file:
                rows = list(csv.reader(file))[1:]
            return [round(float(y) / float(x), 3) for _, x, y in rows]

        self.assertEqual(slopes(), [1, 1, 1])
        window.click_at(window.state["picture"]["bodies"]["Sun"]["at"])
        window.type_into("Mass", 2)
        window.wait(lambda s: plots(s)["periods"]["Round"] < 0.5, "the plot to follow")
        self.assertEqual(slopes(), [0.5, 0.5, 0.5])

    def test_halving_the_step_outlasts_a_reset(self):
        window = self.window("euler-leapfrog", "--paused")

        def errors():
            # One step is right to one order more than the method is.
            window.click("Step once")
            state = window.wait(lambda s: plots(s).get("energy-error", {}).get("error", 0) > 1e-15)
            return state["time"], plots(state)["energy-error"]["twin: error"]

        time, euler = errors()
        window.click("Halve the step")
        window.click("Reset")
        half_time, half_euler = errors()
        self.assertEqual(half_time, time / 2)
        self.assertAlmostEqual(euler / half_euler, 4, delta=0.1)

    def test_a_smaller_nudge_starts_the_twins_closer(self):
        window = self.window("chaos", "--paused")
        window.choose("Twin", "nudged by 1.0e-9")
        window.click("Reset")
        state = window.wait(lambda s: has_plots(s, ["separation"]), "the plot")
        apart = plots(state)["separation"]["distance"]
        self.assertAlmostEqual(apart * math.sqrt(3) / 1e-9, 1, delta=1e-3)

    def test_the_probe_escapes_only_behind_jupiter(self):
        window = self.window("gravity-assist", "--speed", 16, "--paused")
        window.wait(lambda s: has_plots(s, ["speed"]), "the plot")
        window.key("space")

        def speed_over_escape():
            probe = window.wait(lambda s: s["time"] > 2.5)["picture"]["bodies"]["Probe"]
            escape = 2 * math.pi * math.sqrt(2 / math.hypot(*probe["position"]))
            return math.hypot(*probe["velocity"]) / escape

        self.assertGreater(speed_over_escape(), 1)
        with window.saved_by(lambda: window.click("CSV")).open() as file:
            header, first, *_ = csv.reader(file)
        self.assertEqual(header[1:], ["time (years)", "speed (km/s)"])
        self.assertAlmostEqual(float(first[2]), 39.4, delta=0.1)

        window.choose("Version", "In front of Jupiter")
        self.assertLess(speed_over_escape(), 1)
