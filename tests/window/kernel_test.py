import json
import subprocess
from pathlib import Path

from harness import PROGRAM, WindowTest

STARTER = (Path(__file__).parents[2] / "assets/kernels/starter.cl").read_text()


def says(words):
    return lambda state: any(words in message for message in state["messages"])


class Kernel(WindowTest):
    def test_is_reloaded_and_a_faulty_one_leaves_the_last_good_solver(self):
        info = subprocess.check_output([Path(PROGRAM).with_name("nbody"), "info", "--json"])
        if not json.loads(info)["opencl_devices"]:
            self.skipTest("there is no OpenCL device")
        file = self.folder / "mine.cl"
        file.write_text("\n\nnonsense\n")
        window = self.window("plummer", "-n", 500, "--kernel", "mine.cl")
        self.assertEqual(window.wait(says("mine.cl:3:"))["simulation"]["solver"], "tiled")

        file.write_text(STARTER)
        window.wait(lambda s: s["simulation"]["solver"] == "custom", "the mended kernel")
        file.write_text(STARTER.replace("j < end", "j < end / 2"))
        step = window.wait(says("wrong forces"))["step"]
        state = window.wait(lambda s: s["step"] > step + 5, "the scene to go on")
        self.assertEqual(state["simulation"]["solver"], "custom")
        self.assertLess(state["simulation"]["force_error_p99"] or 0, 1e-4)
        self.assertEqual(window.click("Backend/CPU")["simulation"]["backend"], "cpu")

        window.click("Lab")
        window.wait(lambda s: "kernel fault" in s["controls"], "the lab to refuse it")
        window.wait(lambda s: "Measure" in s["controls"], "the first race to end")
        window.click("Lab bodies/1,024")
        file.write_text(STARTER)
        window.wait(lambda s: "kernel fault" not in s["controls"], "the lab to reload it")
        window.wait(lambda s: "Stop" in s["controls"], "the race to start")
        window.wait(lambda s: "Measure" in s["controls"], "the race to end")
        results = json.loads(window.saved_by(lambda: window.click("Save results")).read_text())
        self.assertTrue({r["solver"]: r["verified"] for r in results["results"]}["custom"])
