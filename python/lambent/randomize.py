"""Seeded draws of places, cameras, lights, skies and materials. A pair of numbers is a range to draw from."""

from __future__ import annotations

import colorsys
import math
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from .assets import Asset, Floats, PathLike
from .components import Camera, Light, Material, SkySettings, Transform
from .errors import Error
from .scene import Entity, Viewpoint, look_at

Range: TypeAlias = float | tuple[float, float]


def generator(seed: int, number: int) -> Generator:
    """Give the random numbers of one image. They depend on the seed and the image's number, and on nothing else."""
    return np.random.default_rng([seed, number])


def _within(random: Generator, limits: Range) -> float:
    return float(random.uniform(np.min(limits), np.max(limits)))


def direction(random: Generator, azimuth: Range = (0, 360), elevation: Range = (-90, 90)) -> Floats:
    """Draw a unit vector, evenly by area. The angles are degrees, and the azimuth runs from +Z towards +X."""
    turn = math.radians(_within(random, azimuth))
    height = float(random.uniform(*np.sin(np.radians([np.min(elevation), np.max(elevation)]))))
    level = math.sqrt(1 - height * height)
    return np.array([level * math.sin(turn), height, level * math.cos(turn)])


def rotation(random: Generator, *, upright: bool = False) -> Floats:
    """Draw a quaternion, evenly among all rotations, or among those about +Y."""
    quaternion = random.normal(size=4) * ((0, 1, 0, 1) if upright else 1)
    return quaternion / math.hypot(*quaternion)


def scatter(
    random: Generator,
    entities: Iterable[Entity],
    low: ArrayLike,
    high: ArrayLike,
    *,
    upright: bool = True,
    avoid: Iterable[Entity] = (),
    tries: int = 200,
) -> None:
    """Turn and move the entities so that no two of their boxes overlap, nor any of those to avoid.

    The middle of each box's underside lies between the corners `low` and `high`, in the world. To drop things, give
    those some height and `upright=False`, and then call `Scene.settle`.
    """
    taken = [box for other in avoid if (box := other.bounds) is not None]
    for entity in entities:
        parent = np.eye(3) if entity.parent is None else entity.parent.world_from_local[:3, :3]
        for _ in range(tries):
            entity.transform.translation = (0, 0, 0)
            entity.transform.rotation = rotation(random, upright=upright)
            box = entity.bounds
            if box is None:
                raise Error(f"{entity.name} has no visible mesh to place")
            foot = (box[0] + box[1] * (1, 0, 1)) / (2, 1, 2)
            shift = random.uniform(np.asarray(low, float), np.asarray(high, float), 3) - foot
            box = box + shift
            if not any((box[0] < other[1]).all() and (other[0] < box[1]).all() for other in taken):
                entity.transform.translation = np.linalg.solve(parent, shift)
                taken.append(box)
                break
        else:
            raise Error(f"{entity.name} found no room in {tries} tries; give a larger region, or fewer entities")


def camera(
    random: Generator,
    target: ArrayLike = (0, 0, 0),
    distance: Range = (2, 4),
    *,
    azimuth: Range = (0, 360),
    elevation: Range = (10, 70),
    fov: Range = 40,
) -> Viewpoint:
    """Draw an upright view of the target, from a shell around it."""
    eye = np.asarray(target, float) + _within(random, distance) * direction(random, azimuth, elevation)
    return Viewpoint(look_at(eye, target), Camera(fov=_within(random, fov)))


def _tint(random: Generator) -> tuple[float, float, float]:
    warmth = _within(random, (-0.25, 0.25))
    return 1 + warmth, 1, 1 - warmth


def sun(random: Generator, intensity: Range = (1, 4), *, elevation: Range = (20, 80)) -> tuple[Light, Transform]:
    """Draw a sun's components, from warm to cool: `scene.add("sun", *sun(random))`."""
    light = Light("sun", intensity=_within(random, intensity), color=_tint(random))
    return light, look_at(direction(random, elevation=elevation))


def lamp(
    random: Generator,
    target: ArrayLike = (0, 0, 0),
    distance: Range = (1, 3),
    illuminance: Range = (1, 4),
    *,
    elevation: Range = (20, 80),
) -> tuple[Light, Transform]:
    """Draw a point light's components. It gives the target that many lux."""
    away = _within(random, distance)
    light = Light("point", intensity=_within(random, illuminance) * away**2, color=_tint(random))
    return light, Transform(np.asarray(target, float) + away * direction(random, elevation=elevation))


def sky(random: Generator, panoramas: Sequence[Asset | PathLike] = (), intensity: Range = (0.4, 1.2)) -> SkySettings:
    """Draw one of the panoramas, or with none a studio, turned any way: `scene.settings.sky = sky(random)`."""
    settings = SkySettings(intensity=_within(random, intensity), rotation=_within(random, (0, 360)))
    settings.source = "auto" if panoramas else "studio"
    if panoramas:
        settings.panorama = panoramas[int(random.integers(len(panoramas)))]
    else:
        studios: Any = ("soft", "bright", "dark")
        settings.studio = studios[random.integers(len(studios))]
    return settings


def material(random: Generator, *, metal_share: float = 0.2, roughness: Range = (0.15, 0.9)) -> Material:
    """Draw a plain material of any hue. That share of them are metals."""
    color = colorsys.hsv_to_rgb(_within(random, (0, 1)), _within(random, (0, 0.95)), _within(random, (0.1, 0.9)))
    return Material(
        base_color=color, metallic=float(random.random() < metal_share), roughness=_within(random, roughness)
    )
