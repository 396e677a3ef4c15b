import json
import os
from unittest import mock

from harness import WindowTest


class Lab(WindowTest):
    def open_lab(self, *arguments):
        window = self.window("figure-eight", *arguments)
        window.click("Lab")
        window.await_gpu_search()
        return window

    def measure(self, window):
        window.click("Measure")
        window.wait(lambda s: "Stop" in s["controls"], "the experiment to start")
        return window.wait(lambda s: "Measure" in s["controls"], "the experiment to end")

    def results(self, window):
        path = window.saved_by(lambda: window.click("Save results"))
        return json.loads(path.read_text())["results"]

    def test_the_ladder_is_measured_and_shows_the_real_source(self):
        window = self.open_lab()
        window.click("Lab bodies/1,024")
        self.measure(window)
        results = self.results(window)
        self.assertEqual([r["solver"] for r in results[:2]], ["serial", "simd"])
        self.assertTrue(all(r["verified"] and r["bodies"] == 1024 for r in results))
        self.assertIn("source/cpu/serial.cpp", window.state["controls"])
        self.assertIn("source/cuda/tiled.cu", window.click("own/cuda tiled")["controls"])

    def test_the_scene_rests_during_an_experiment_and_then_goes_on(self):
        window = self.open_lab()
        window.click("Lab/Crossover")
        for end in ["Stop", "Close"]:
            window.click("Measure")
            rested = window.wait(lambda s: not s["playing"], "the scene to pause")
            later = window.settle()
            self.assertEqual(later["time"], rested["time"])
            self.assertIn("Stop", later["controls"])
            window.click(end)
            window.wait(lambda s, t=later["time"]: s["playing"] and s["time"] > t, "it to go on")
        self.assertEqual(window.state["title"], rested["title"])

    def test_the_other_experiments_give_results(self):
        window = self.open_lab()
        window.click("Lab/A frame")
        state = self.measure(window)
        self.assertEqual(state["messages"], [])
        self.assertIn("timed route", {name.partition("/")[0] for name in state["controls"]})
        window.click("Lab/Precision")
        window.click("Lab bodies/1,024")
        self.assertIn("own/cpu simd, double", self.measure(window)["controls"])
        errors = {r["precision"]: r["force_error"]["p99"] for r in self.results(window)}
        self.assertLess(errors["double"], errors["single"] * 1e-6)

    def test_nothing_is_measured_until_it_is_known_whether_there_is_a_gpu(self):
        if not (driver := os.environ.get("NBODY_SLOW_DRIVER")):
            self.skipTest("NBODY_SLOW_DRIVER names no stand-in for the NVIDIA driver")
        with mock.patch.dict(os.environ, LD_LIBRARY_PATH=driver):
            window = self.window("figure-eight")
        window.click("Lab")
        state = window.click("Measure")
        self.assertNotIn("Stop", state["controls"])
        self.assertTrue(state["playing"])
        (self.folder / "answer").touch()
        self.assertTrue(window.await_gpu_search()["controls"]["Measure"]["enabled"])
        self.assertIn("Stop", window.click("Measure")["controls"])

    def test_quitting_during_an_experiment_is_clean(self):
        window = self.open_lab()
        window.click("Lab/Crossover")
        window.click("Measure")
        self.assertEqual(window.quit(), 0)

    def test_the_benchmark_that_comes_with_it_fills_every_page(self):
        window = self.open_lab()
        self.assertIn("other/cuda symmetric", window.choose("Compare", "H200")["controls"])
        for page, control in [
            ("Crossover", "plot/milliseconds a step/8 curves"),
            ("A frame", "other/the state stays on the GPU"),
            ("Blocks", "plot/occupancy, %/2 curves"),
            ("Precision", "other/cuda symmetric, double"),
        ]:
            self.assertIn(control, window.click(f"Lab/{page}")["controls"])

    def test_a_saved_benchmark_is_set_beside_this_machines(self):
        result = {"backend": "cuda", "solver": "tiled", "precision": "single", "bodies": 16384}
        result |= {"verified": True, "step_ms": {"median": 0.2}}
        saved = {"format": "nbody-bench", "version": 1, "results": [result]}
        (self.folder / "gpu.json").write_text(json.dumps(saved))
        (self.folder / "bad.json").write_text("{")
        window = self.open_lab()
        window.choose("Compare", "a file")
        self.assertIn("other/cuda tiled", window.type_into("JSON file", "gpu.json")["controls"])
        state = window.type_into("JSON file", "bad.json")
        self.assertIn("bad.json", " ".join(state["messages"]))
        self.assertIn("other/cuda tiled", state["controls"])
