"""Drives the real window with real clicks and keys, and reads its state from its --report file."""

import json
import os
import subprocess
import time
from pathlib import Path

import xdnd

PATIENCE = 90  # Seconds. Generous, since other tests share the machine.


def start_x_server(size):
    """Returns the process of a new Xvfb and its display's name."""
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    with server.stdout:
        return server, ":" + server.stdout.readline().decode().strip()


class Window:
    """With no window manager, the window opens at the screen's top left corner."""

    def __init__(self, program, arguments, folder, display, size="1366x768"):
        self.folder = Path(folder)
        self.report = self.folder / ".report.json"
        self.report.unlink(missing_ok=True)
        self.env = os.environ | {
            "DISPLAY": display,
            "XDG_CONFIG_HOME": str(self.folder / ".config"),
        }
        self.env.pop("WAYLAND_DISPLAY", None)
        self.process = subprocess.Popen(
            [program, "view", *map(str, arguments), "--size", size, "--report", self.report],
            cwd=folder,
            env=self.env,
        )

    def __enter__(self):
        try:
            self.wait(lambda s: s["picture"] and s["settled"], "the first picture")
            # A server with no locale files gives windows no name to search for.
            self.id = int(self.xdotool("mousemove", 5, 100, "getmouselocation").split(":")[-1])
            self.xdotool("windowfocus", self.id)
            self.settle()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def quit(self):
        self.xdotool("key", "ctrl+q")
        return self.process.wait(PATIENCE)

    def xdotool(self, *words):
        return subprocess.check_output(["xdotool", *map(str, words)], env=self.env, text=True)

    @property
    def state(self):
        return json.loads(self.report.read_text())

    def wait(self, condition, what="a condition"):
        """Returns the first state for which the condition holds."""
        deadline = time.monotonic() + PATIENCE
        state = {}
        while time.monotonic() < deadline:
            if self.process.poll() is not None:
                raise AssertionError(f"the window ended with {self.process.returncode}")
            if self.report.exists() and condition(state := self.state):
                return state
            time.sleep(0.008)
        state.pop("controls", None)
        raise AssertionError(f"gave up waiting for {what}: {state}")

    def settle(self):
        """Waits until all input so far has taken effect."""
        # One frame may be under way, the next reads the input, and a third shows what it did.
        frame = self.state["frame"] + 3
        return self.wait(lambda s: s["frame"] >= frame and s["settled"], "the window to settle")

    def await_gpu_search(self):
        """Waits until the window knows whether there is a GPU."""
        return self.wait(
            lambda s: not (s["gpu_problem"] or "").startswith("still looking"),
            "the search for a GPU to end",
        )

    def key(self, *keys):
        self.xdotool("key", *keys)
        return self.settle()

    def point(self, at):
        self.xdotool("mousemove", round(at[0]), round(at[1]))

    def find(self, name, along=0.5):
        """The place of a control, once it has been scrolled into sight."""
        for _ in range(30):
            state = self.wait(lambda s: name in s["controls"], f"the control '{name}'")
            control = state["controls"][name]
            x, y = control["at"]
            if control["visible"]:
                return x + (along - 0.5) * control["size"][0], y
            middle = state["picture"]["size"][1] / 2
            self.point((x, middle))
            self.xdotool("click", "--repeat", 2, "--delay", 1, 5 if y > middle else 4)
            self.settle()
        raise AssertionError(f"'{name}' cannot be scrolled into sight")

    def click_at(self, at, settle=True):
        self.xdotool("mousemove", round(at[0]), round(at[1]), "click", "--delay", 0, 1)
        return self.settle() if settle else None

    def click(self, name, along=0.5, settle=True):
        return self.click_at(self.find(name, along), settle)

    def resize(self, width, height):
        self.xdotool("windowsize", self.id, width, height)
        self.wait(lambda s: s["picture"]["size"][1] == height, "the new size")
        return self.settle()

    def choose(self, name, option):
        self.click(name)
        return self.click(f"{name}/{option}")

    def type_into(self, name, text):
        self.click(name)
        self.xdotool("type", "--delay", 1, "--", str(text))
        return self.key("Return")

    def drag(self, start, end, button=1):
        self.point(start)
        self.xdotool("mousedown", button)
        for share in (0.5, 1):
            self.settle()
            self.point([a + share * (b - a) for a, b in zip(start, end, strict=True)])
        self.settle()
        self.xdotool("mouseup", button)
        return self.settle()

    def drop(self, path):
        xdnd.drop(self.env["DISPLAY"], self.id, Path(path).resolve().as_uri())
        return self.settle()

    def saved_by(self, act):
        """Does something that saves a file, and returns the file's path."""
        before = set(self.state["messages"])
        act()

        def news(state):
            return [m for m in state["messages"] if m.startswith("Saved ") and m not in before]

        return Path(news(self.wait(news, "a file to be saved"))[0].removeprefix("Saved "))
