"""USD's built-in shapes, as polygons."""

import numpy as np
from pxr import Usd

from .gltf import Array
from .polygons import Polygons, unit

SEGMENTS = 48


def _lathe(outline: Array, axis: str) -> Polygons:
    """Each row of the outline is a radius, a height, and the normal in those two. It runs upwards."""
    turns = np.linspace(0, 2 * np.pi, SEGMENTS + 1)

    def swept(across: Array, along: Array) -> Array:
        parts = np.outer(across, np.cos(turns)), np.outer(across, np.sin(turns)), np.outer(along, np.ones(len(turns)))
        return np.roll(np.stack(parts, -1).reshape(-1, 3), "XYZ".index(axis) + 1, 1)

    first = (np.arange(len(outline) - 1)[:, None] * len(turns) + np.arange(SEGMENTS)).reshape(-1, 1)
    quads = first + np.array([0, 1, len(turns) + 1, len(turns)])
    vertices = {"POSITION": swept(*outline.T[:2]), "NORMAL": unit(swept(*outline.T[2:]))}
    return Polygons(np.full(len(quads), 4), quads.ravel(), vertices)


def _arc(radius: float, height: float, start: float, end: float) -> Array:
    angles = np.radians(np.linspace(start, end, round((end - start) / 360 * SEGMENTS) + 1))
    across, along = np.cos(angles), np.sin(angles)
    return np.stack([radius * across, height + radius * along, across, along], 1)


def polygons_of_shape(prim: Usd.Prim, time: Usd.TimeCode) -> Polygons | None:
    def value(name: str, otherwise: float = 0.0) -> float:
        return float(prim.GetAttribute(name).Get(time)) if prim.HasAttribute(name) else otherwise

    kind = prim.GetTypeName().removesuffix("_1")
    axis = prim.GetAttribute("axis").Get(time) if prim.HasAttribute("axis") else "Z"
    half = value("height") / 2
    low, high = value("radiusBottom", value("radius")), value("radiusTop", value("radius") * (kind != "Cone"))
    if kind == "Cube":
        corners = np.array([0, 1, 3, 2, 4, 6, 7, 5, 0, 4, 5, 1, 2, 3, 7, 6, 0, 2, 6, 4, 1, 5, 7, 3])
        return Polygons(
            np.full(6, 4), corners, {"POSITION": (np.indices((2, 2, 2)).reshape(3, 8).T - 0.5) * value("size")}
        )
    if kind == "Plane":
        square = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * (value("width"), value("length"), 0) / 2
        order = {"X": [2, 1, 0], "Y": [0, 2, 1], "Z": [0, 1, 2]}[axis]
        return Polygons(np.array([4]), np.arange(4), {"POSITION": square[:, order]})
    if kind in ("Sphere", "Capsule"):
        return _lathe(np.concatenate([_arc(low, -half, -90, 0), _arc(high, half, 0, 90)]), axis)
    if kind in ("Cylinder", "Cone"):
        side = 2 * half, low - high
        bottom, top = [(0, -half, 0, -1), (low, -half, 0, -1)], [(high, half, 0, 1), (0, half, 0, 1)]
        return _lathe(np.array([*bottom, (low, -half, *side), (high, half, *side), *top]), axis)
    return None
