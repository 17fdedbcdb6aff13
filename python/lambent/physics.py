"""Rigid bodies and characters, step by step."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .assets import Floats
from .scene import Entity, Scene, load_physics, point_of


@dataclass(frozen=True)
class Contact:
    """Two entities have begun to touch, or ceased to. The last three fields are of the beginning."""

    first: Entity
    second: Entity
    begins: bool
    is_trigger: bool
    point: Floats
    normal: Floats  # from the first into the second
    speed: float  # at which they closed along it


@dataclass(frozen=True)
class ColliderHit:
    """Where a ray meets a collider."""

    entity: Entity
    point: Floats
    normal: Floats
    distance: float


class Physics:
    """A simulation of a scene's `Body`, `Collider` and `Character` components. It follows changes to them."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._native = load_physics().Physics()

    def step(self, seconds: float = 1 / 60) -> list[Contact]:
        """Move the bodies on by that long, and give the contacts that began or ended."""
        return [
            Contact(
                Entity(self.scene, a), Entity(self.scene, b), begins, trigger, np.array(at), np.array(normal), speed
            )
            for a, b, begins, trigger, at, normal, speed in self._native.step(self.scene._native, seconds)
        ]

    def cast_ray(self, origin: ArrayLike, direction: ArrayLike, distance: float = 1e9) -> ColliderHit | None:
        """Find the nearest collider, as the last step left them."""
        hit = self._native.cast_ray(point_of(origin), point_of(direction), distance)
        return (
            None if hit is None else ColliderHit(Entity(self.scene, hit[0]), np.array(hit[1]), np.array(hit[2]), hit[3])
        )
