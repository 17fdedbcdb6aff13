"""Catmull-Clark subdivision, with semi-sharp creases (DeRose et al. 1998). What varies by corner stays linear."""

from dataclasses import dataclass

import numpy as np

from .gltf import Array
from .polygons import Polygons, sum_by

SHARP = 10.0  # USD's infinite sharpness


@dataclass
class Sharpness:
    edges: Array  # rows of two vertices
    of_edges: Array
    of_vertices: Array
    pins_corners: bool  # a boundary's vertex that has one face


def _keys(ends: Array, count: int) -> Array:
    return np.asarray(ends.min(1).astype(np.int64) * count + ends.max(1))


def subdivide(mesh: Polygons, sharp: Sharpness) -> tuple[Polygons, Sharpness]:
    """Make a quad of each corner. The vertices are the old ones, then one for each edge, then one for each face."""
    count, faces = len(mesh.vertices["POSITION"]), mesh.faces
    after, before = mesh.neighbours(1), mesh.neighbours(-1)
    keys, edge_of = np.unique(_keys(np.stack([mesh.corners, mesh.corners[after]], 1), count), return_inverse=True)
    ends = np.stack([keys // count, keys % count], 1)
    both = ends.ravel()

    creased = np.zeros(len(keys))
    found = np.minimum(np.searchsorted(keys, _keys(sharp.edges, count)), len(keys) - 1)
    is_edge = keys[found] == _keys(sharp.edges, count)
    creased[found[is_edge]] = sharp.of_edges[is_edge]
    creased[np.bincount(edge_of) != 2] = SHARP

    valence = np.maximum(np.bincount(both, minlength=count), 1)[:, None]
    face_count = np.bincount(mesh.corners, minlength=count)[:, None]
    is_sharp = np.repeat(creased > 0, 2)
    creases = np.bincount(both, is_sharp, count)[:, None]
    crease_share = np.minimum(np.bincount(both, np.repeat(creased, 2), count)[:, None] / np.maximum(creases, 1), 1)
    pinned = np.maximum(np.minimum(sharp.of_vertices, 1)[:, None], face_count <= sharp.pins_corners)

    def refine(values: Array) -> Array:
        centres = sum_by(faces, values[mesh.corners], len(mesh.sizes)) / np.maximum(mesh.sizes, 1)[:, None]
        middles = values[ends].mean(1)
        smooth_edges = middles / 2 + sum_by(edge_of, centres[faces], len(keys)) / 4
        others = values[ends[:, ::-1].ravel()]
        around = sum_by(mesh.corners, centres[faces], count) / np.maximum(face_count, 1)
        smooth = ((valence - 2) * values + sum_by(both, others, count) / valence + around) / valence
        along = 0.75 * values + sum_by(both, others * is_sharp[:, None], count) / 8
        moved = smooth + (creases >= 2) * crease_share * (np.where(creases == 2, along, values) - smooth)
        edge_share = np.minimum(creased, 1)[:, None]
        return np.concatenate(
            [moved + pinned * (values - moved), smooth_edges + edge_share * (middles - smooth_edges), centres]
        )

    def split(values: Array) -> Array:
        centres = (sum_by(faces, values, len(mesh.sizes)) / np.maximum(mesh.sizes, 1)[:, None])[faces]
        quads = np.stack([values, (values + values[after]) / 2, centres, (values + values[before]) / 2], 1)
        return quads.reshape(-1, values.shape[1])

    finer = Polygons(
        np.full(len(faces), 4),
        np.stack([mesh.corners, count + edge_of, count + len(keys) + faces, count + edge_of[before]], 1).ravel(),
        {name: refine(values) for name, values in mesh.vertices.items()},
        {name: split(values) for name, values in mesh.varying.items()},
    )
    finer.origins = mesh.origins[faces]

    def decayed(values: Array) -> Array:
        return np.where(values < SHARP, np.maximum(values - 1, 0), SHARP)

    halves = np.stack([both, count + np.repeat(np.arange(len(keys)), 2)], 1)[is_sharp]
    of_vertices = np.pad(decayed(sharp.of_vertices), (0, len(keys) + len(mesh.sizes)))
    return finer, Sharpness(halves, decayed(np.repeat(creased, 2)[is_sharp]), of_vertices, sharp.pins_corners)
