"""The window under random changes, and on a GPU whose memory runs out."""

import os
import random
from pathlib import Path

from gpu_memory import GpuMemory
from harness import WindowTest

CHANGES = int(os.environ.get("NBODY_CHANGES", "60"))
SEED = int(os.environ.get("NBODY_SEED", "1"))
MB = 1 << 20
SIZE = (1000, 640)


def options_of(state, name):
    controls = state["controls"].items()
    prefix = f"{name}/"
    return [k.removeprefix(prefix) for k, c in controls if k.startswith(prefix) and c["enabled"]]


def resident_bytes(process):
    pages = Path(f"/proc/{process.pid}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGE_SIZE")


class Stress(WindowTest):
    def open(self, *arguments):
        window = self.window(*arguments, size="{}x{}".format(*SIZE))
        window.await_gpu_search()
        return window

    def choose_any(self, window, name):
        window.click(name, settle=False)
        state = window.wait(lambda s: options_of(s, name), f"the list of '{name}'")
        option = self.random.choice(options_of(state, name))
        window.click(f"{name}/{option}", settle=False)
        window.wait(lambda s: not options_of(s, name), "the list to close")
        return option

    def change_scene(self, window):
        title = self.choose_any(window, "Scene")
        window.wait(lambda s: s["title"] == title and s["settled"], title)

    def change_solver(self, window):
        self.choose_any(window, "Solver")
        window.settle()

    def change_backend(self, window):
        backends = [b for b in options_of(window.state, "Backend") if b != "OpenCL"]
        if len(backends) == 1 or self.random.random() < 0.1:
            backends.append("OpenCL")
        window.click(f"Backend/{self.random.choice(backends)}")

    def change_bodies(self, window):
        if "Bodies" not in window.state["controls"]:
            return self.change_scene(window)
        window.click("Bodies", along=self.random.uniform(0.02, 0.6))

    def change_size(self, window):
        window.resize(self.random.randint(700, SIZE[0]), self.random.randint(500, SIZE[1]))

    def memory_at_rest(self, window, gpu):
        """In the same small scene each time, which drops the timeline."""
        window.resize(*SIZE)
        window.choose("Scene", self.first_title)
        window.click("Bodies", along=0.2)
        window.click("Backend/CPU")
        return resident_bytes(window.process), gpu.used() if gpu else 0

    def test_outlasts_random_changes(self):
        self.random = random.Random(SEED)
        window = self.open("plummer", "-n", 1000)
        self.first_title = window.state["title"]
        gpu = None if window.state["gpu_problem"] else self.enterContext(GpuMemory())
        changes = [getattr(self, name) for name in dir(self) if name.startswith("change_")]
        memory = []
        for _ in range(4):
            for _ in range(CHANGES // 4):
                self.random.choice(changes)(window)
                if window.state["messages"]:  # Such as a refusal of a solver.
                    print(window.state["messages"])
                    if "Dismiss" in window.state["controls"]:
                        window.click("Dismiss")
            memory.append(self.memory_at_rest(window, gpu))
            print("host and GPU memory, in MB:", [size // MB for size in memory[-1]])
        # By half way, the drivers have loaded their code and the allocators have their pools.
        (host, device), (last_host, last_device) = memory[1], memory[3]
        self.assertLess(last_host, 1.2 * host + 100 * MB)
        self.assertLess(last_device, device + 64 * MB)
        step = window.state["step"]
        window.wait(lambda s: s["step"] > step, "it to play on")
        self.assertEqual(window.quit(), 0)

    def test_outlasts_a_full_gpu(self):
        window = self.open("plummer", "-n", "300k", "--backend", "cpu", "--paused")
        if window.state["gpu_problem"]:
            self.skipTest(window.state["gpu_problem"])
        gpu = self.enterContext(GpuMemory())
        shared = window.click("Backend/GPU")["picture"]["route"] == "zero-copy"
        window.click("Backend/CPU")

        def told(words):
            state = window.wait(lambda s: any(words in m for m in s["messages"]), words)
            print(state["messages"], state["simulation"]["backend"], state["picture"]["route"])
            window.click("Dismiss")
            return state

        gpu.fill()
        window.click("Backend/GPU")
        self.assertEqual(told("memory")["simulation"]["backend"], "cpu")
        self.assertEqual(window.click("Step once")["step"], 1)

        # The simulation has its memory, but the next frames need more, by either route.
        gpu.release()
        window.click("Backend/GPU")
        window.click("Step once")
        gpu.fill()
        if shared:
            window.click("Zero-copy drawing")
            state = told("waits on the CPU")
            self.assertEqual((state["simulation"]["backend"], state["step"]), ("cpu", 2))
        self.assertEqual(window.click("Step once")["step"], 3)

        gpu.release()
        self.assertEqual(window.click("Backend/GPU")["simulation"]["backend"], "cuda")
        self.assertEqual(window.click("Step once")["step"], 4)
        self.assertEqual(window.quit(), 0)

    def test_outlasts_sharing_that_finds_no_memory(self):
        window = self.open("plummer", "-n", "8M", "--paused", "--no-interop")
        if window.state["gpu_problem"]:
            self.skipTest(window.state["gpu_problem"])
        window.click("Step once")
        gpu = self.enterContext(GpuMemory())
        gpu.fill()
        window.click("Zero-copy drawing")
        for _ in range(3):  # Once round the slots.
            gpu.fill()
            state = window.click("Step once")
        picture = state["picture"]
        print(state["messages"], picture["route"], picture["sharing_problem"])
        self.assertEqual(state["step"], 4)
        if picture["route"] == "zero-copy":
            self.skipTest("this driver shares buffers even when the GPU is full")
        self.assertTrue(picture["sharing_problem"] or state["messages"])
