"""An environment for a learning agent, which sees a picture and its depth. A plain rule stands in for the policy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import lambent as lb

Observation = tuple[NDArray[Any], NDArray[Any]]


class Arena:
    """A rover, and a red ball to reach."""

    def __init__(self, seed: int) -> None:
        self.renderer = lb.Renderer()
        self.scene = lb.Scene()
        self.scene.add("floor", lb.Shape("plane", size=40), lb.Material(base_color=0.3))
        self.goal = self.scene.add("goal", lb.Shape("sphere"), lb.Material(base_color=(0.9, 0.02, 0.02)))
        self.rover = self.scene.add("rover", lb.Camera(fov=70), lb.Transform((0, 0.5, 0)))
        self.heading = 0.0
        lb.randomize.scatter(lb.randomize.generator(seed, 0), [self.goal], (3, 0, -6), (6, 0, 6))

    def step(self, turn: float, speed: float) -> tuple[Observation, bool]:
        """Turn left by so many degrees, and drive so many metres."""
        self.heading += turn
        angle = np.radians(self.heading)
        pose = self.rover.transform
        pose.rotation = (0, self.heading, 0)
        pose.translation = pose.translation - speed * np.array([np.sin(angle), 0, np.cos(angle)])
        frame = self.renderer.render(self.scene, size=(128, 128), channels=["depth"], in_motion=True)
        has_arrived = np.linalg.norm(pose.translation - self.goal.transform.translation) < 1
        return (frame.image[..., :3], frame.channels["depth"]), bool(has_arrived)


def policy(image: NDArray[Any], depth: NDArray[Any]) -> tuple[float, float]:
    is_red = (image[..., 0] > 2.0 * image[..., 1]) & (depth > 0)
    if not is_red.any():
        return 20.0, 0.0
    return float(0.3 * (63.5 - np.nonzero(is_red)[1].mean())), min(0.3, float(depth[is_red].min()) / 2)


if __name__ == "__main__":
    arena = Arena(seed=1)
    action = (0.0, 0.0)
    for step in range(200):
        observation, is_done = arena.step(*action)
        if is_done:
            print(f"reached the goal in {step} steps")
            break
        action = policy(*observation)
