"""A mesh of polygons, and the ways to triangles."""

from dataclasses import dataclass, field

import numpy as np

from .gltf import Array


def sum_by(groups: Array, values: Array, count: int) -> Array:
    """Add up the rows of each group."""
    return np.stack([np.bincount(groups, column, count) for column in values.T], axis=1)


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30))


@dataclass
class Polygons:
    sizes: Array  # of each face
    corners: Array  # their vertices, face by face
    vertices: dict[str, Array]  # a row for each; "POSITION" is one
    varying: dict[str, Array] = field(default_factory=dict)  # a row for each corner
    origins: Array = field(init=False)  # for each face, the file's own that it is part of

    def __post_init__(self) -> None:
        count = len(self.vertices["POSITION"])
        if (self.sizes < 0).any() or self.sizes.sum() != len(self.corners):
            raise ValueError(f"its faces have {self.sizes.sum()} corners, and it lists {len(self.corners)}")
        if ((self.corners < 0) | (self.corners >= count)).any():
            raise ValueError(f"an index is past the end of its {count} points")
        self.origins = np.arange(len(self.sizes))

    @property
    def faces(self) -> Array:
        """That of each corner."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @property
    def starts(self) -> Array:
        return np.cumsum(self.sizes) - self.sizes

    def neighbours(self, step: int) -> Array:
        """For each corner, the one so many further round its face."""
        starts, sizes = self.starts[self.faces], self.sizes[self.faces]
        return np.asarray(starts + (np.arange(len(self.corners)) - starts + step) % sizes)

    def _turns(self) -> tuple[Array, Array]:
        """The cross product of the edges at each corner, and each face's normal."""
        points = self.vertices["POSITION"][self.corners].astype(float)
        after, before = points[self.neighbours(1)], points[self.neighbours(-1)]
        first = points[self.starts[self.faces]]
        areas = sum_by(self.faces, np.cross(points - first, after - first), len(self.sizes))
        return np.cross(after - points, before - points), unit(areas)

    def smooth_normals(self, creases: Array) -> Array:
        """One for each corner. At the vertices of the creases, it is its face's own."""
        own = self._turns()[1][self.faces]
        shared = unit(sum_by(self.corners, own, len(self.vertices["POSITION"])))[self.corners]
        return np.where(np.isin(self.corners, creases)[:, None], own, shared)

    def triangles(self) -> Array:
        """Rows of three corners. A convex face is a fan, and any other has its ears clipped."""
        turns, normals = self._turns()
        faces, starts = self.faces, self.starts
        bends = np.einsum("ij,ij->i", unit(turns), normals[faces])
        is_concave = np.bincount(faces, bends < -1e-3, len(self.sizes)) > 0
        place = np.arange(len(faces)) - starts[faces]
        last = np.nonzero((place >= 2) & ~is_concave[faces])[0]
        parts = [np.stack([starts[faces[last]], last - 1, last], axis=1)]
        for face in np.nonzero(is_concave)[0]:
            own = starts[face] + np.arange(self.sizes[face])
            parts.append(own[_clip_ears(self.vertices["POSITION"][self.corners[own]], normals[face])])
        return np.concatenate(parts)


def _clip_ears(points: Array, normal: Array) -> Array:
    if len(points) > 10_000:
        raise ValueError("a concave face has more than the limit of 10,000 corners")
    left, found = list(range(len(points))), []
    at = misses = 0
    while len(left) > 3:
        ear = [left[(at + step) % len(left)] for step in (-1, 0, 1)]
        corners = points[ear]
        inwards = np.cross(normal, np.roll(corners, -1, 0) - corners)
        holds_none = not (np.einsum("pcx,cx->pc", points[left, None] - corners, inwards) > 1e-12).all(1).any()
        # A face that crosses itself may have no ear.
        if (np.dot(corners[2] - corners[0], inwards[0]) >= 0 and holds_none) or misses > len(left):
            found.append(ear)
            left.remove(ear[1])
            misses = 0
        else:
            at, misses = at + 1, misses + 1
    return np.array([*found, left])
