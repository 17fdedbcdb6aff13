"""Time the Python module beside the C++ benchmark: python.py LAMBENT_BENCH"""

import math
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import lambent as lb

sys.path.append(str(Path(__file__).parents[1] / "examples/python"))
from detection_set import build


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def resident_mib() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def time_agent(program: str) -> None:
    """The scene is that of agent.cpp."""
    scene = lb.Scene()
    scene.add("floor", lb.Shape("plane", size=10))
    scene.add("eye", lb.Camera(), lb.look_at((0, 2, 4)))
    ball = scene.add("ball", lb.Shape("sphere"))
    renderer = lb.Renderer()

    def step(number: int) -> object:
        ball.transform.translation = (math.sin(0.1 * number), 0.5, 0)
        frame = renderer.render(scene, size=(128, 128), channels=["depth"], in_motion=True)
        return frame.image, frame.channels["depth"]

    native, own = [], []
    for _ in range(5):
        native.append(float(subprocess.check_output([program, "agent"]).split()[2]))
        own.append(statistics.median(milliseconds(partial(step, number)) for number in range(300)))
    print(f"a step: {statistics.median(own):.2f} ms from Python, {statistics.median(native):.2f} ms from C++")

    sizes = []
    for number in range(10_001):
        step(number)
        if number % 2500 == 0:
            sizes.append(f"{resident_mib():.1f}")
    print(f"resident MiB after each 2,500 frames: {', '.join(sizes)}")


def time_labels(size: tuple[int, int], has_table: bool) -> None:
    """Each picture is of a new scene, as in a set."""
    renderer = lb.Renderer()

    def time_one(number: int, labels: bool) -> float:
        scene, view = build(number)
        scene["table"].visibility.visible = has_table
        return milliseconds(lambda: renderer.render(scene, view, size=size, labels=labels))

    pairs = [(time_one(number, False), time_one(number, True)) for number in range(16)][1:]
    plain = statistics.median(before for before, _ in pairs)
    more = statistics.median(after / before - 1 for before, after in pairs)
    print(f"ten objects at {size}, {'on a' if has_table else 'with no'} table: {plain:.0f} ms; labels add {more:.0%}")


if __name__ == "__main__":
    for size in ((640, 480), (1280, 720)):
        time_labels(size, has_table=True)
        time_labels(size, has_table=False)
    time_agent(sys.argv[1])
