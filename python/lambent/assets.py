"""Models, images and geometry. They never change, so any number of entities and scenes may share one."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .errors import Error

PathLike: TypeAlias = str | os.PathLike[str]
Floats: TypeAlias = NDArray[np.floating[Any]]


class Asset:
    """A model, an image or another file that has been loaded. A field that takes a file takes this too.

    It is pickled as the name of its file, which the other process then reads once.
    """

    def __init__(self, handle: _core.Handle, pixels: NDArray[Any] | None = None) -> None:
        self._handle, self._pixels = handle, pixels

    def __reduce__(self) -> tuple[Any, ...]:
        handle = self._handle
        if self._pixels is not None:
            return make_image, (self._pixels,)
        if self.file is None or not (handle.is_model or handle.is_panorama or handle.is_image):
            raise TypeError(f"{self!r} cannot be pickled; load it in the process that needs it")
        load = load_model if handle.is_model else load_panorama if handle.is_panorama else load_image
        return _load_once, (load, self.file, self.file.stat().st_mtime_ns)

    @property
    def file(self) -> Path | None:
        """Where it came from; None if it was made in memory."""
        return Path(self._handle.file) if self._handle.file else None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.file or 'in memory'}>"


class ModelAsset(Asset):
    """What a model file holds."""

    @property
    def clips(self) -> list[tuple[str, float]]:
        """Each animation's name and its length in seconds."""
        return cast("list[tuple[str, float]]", self._handle.summary()["clips"])

    @property
    def variants(self) -> list[str]:
        """The names of the variants of its materials."""
        return cast("list[str]", self._handle.summary()["variants"])

    @property
    def scenes(self) -> list[str]:
        """The names of its scenes."""
        return cast("list[str]", self._handle.summary()["scenes"])


def load_model(file: PathLike) -> ModelAsset:
    """Read a model once, for any number of `Model` components."""
    return ModelAsset(_core.load_model(file))


def load_image(file: PathLike) -> Asset:
    """Read a texture once, for any number of materials."""
    return Asset(_core.load_image(file))


def load_panorama(file: PathLike) -> Asset:
    """Read a sky once, for `settings.sky.panorama`."""
    return Asset(_core.load_hdr_image(file))


@functools.lru_cache(maxsize=256)
def _load_once(load: Callable[[Path], Asset], file: Path, _version: int) -> Asset:
    return load(file)


def make_image(pixels: ArrayLike) -> Asset:
    """Copy an array of rows, from the top: grey, RGB or RGBA. A texture is uint8, and a panorama linear floats."""
    array = np.asarray(pixels)
    if array.ndim == 2:
        array = array[..., np.newaxis]
    is_texture = array.dtype == np.uint8
    if array.ndim != 3 or array.shape[2] not in (1, 3, 4) or not (is_texture or array.dtype.kind == "f"):
        raise Error(
            f"a texture is uint8 and a panorama floats, H by W by 1, 3 or 4; this is {array.dtype} {array.shape}"
        )
    rgba = np.full((*array.shape[:2], 4), 255 if is_texture else 1, np.uint8 if is_texture else np.float32)
    rgba[..., : max(array.shape[2], 3)] = array
    return Asset(_core.image_of(rgba) if is_texture else _core.hdr_image_of(rgba), rgba)


def rows_of(values: ArrayLike, name: str, dtype: type[np.generic]) -> NDArray[Any]:
    """Make a table of numbers that the library can read."""
    array = np.ascontiguousarray(values, dtype)
    if array.ndim != 2:
        raise Error(f"{name}: expected an array of rows, and found the shape {array.shape}")
    return array


def rgba_of(colors: ArrayLike) -> NDArray[np.float32]:
    """Give each colour an alpha, and make encoded bytes linear."""
    array = rows_of(colors, "colors", np.float32)
    given = np.asarray(colors)
    if given.dtype == np.uint8 or (given.dtype.kind in "iu" and given.max(initial=0) > 1):
        array = array / np.float32(255)
        rgb = array[:, :3]
        array[:, :3] = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return np.pad(array, ((0, 0), (0, 1)), constant_values=1) if array.shape[1] == 3 else array


def _indices_of(indices: ArrayLike) -> NDArray[np.uint32]:
    array = np.asarray(indices)
    if array.size and (array.dtype.kind not in "iu" or array.min() < 0 or array.max() >= 2**32):
        raise Error("indices: they are whole numbers from 0")
    if array.ndim == 1 and array.size % 3 == 0:
        array = array.reshape(-1, 3)
    return rows_of(array, "indices", np.uint32)


class Geometry:
    """Vertices, and the triangles, lines or points between them. Its arrays are read-only views, or None.

    A row of `indices` has 3 for a triangle, which winds counter-clockwise, 2 for a line or 1 for a point. With none,
    every three positions are a triangle. With no `normals`, triangles are faceted. `colors` are RGB or RGBA: linear
    floats, or sRGB bytes. `uvs` run from an image's top left corner.
    """

    def __init__(
        self,
        positions: ArrayLike,
        indices: ArrayLike | None = None,
        *,
        normals: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        colors: ArrayLike | None = None,
        tangents: ArrayLike | None = None,
    ) -> None:
        if indices is None:
            indices = np.arange(len(rows_of(positions, "positions", np.float32)))
        attributes = dict(positions=positions, normals=normals, uvs=uvs, colors=colors, tangents=tangents)
        self._native = self._make(None, indices, attributes)

    @staticmethod
    def _make(base: _core.Geometry | None, indices: ArrayLike | None, attributes: dict[str, Any]) -> _core.Geometry:
        rows = {
            name: rgba_of(values) if name == "colors" else rows_of(values, name, np.float32)
            for name, values in attributes.items()
            if values is not None
        }
        return _core.geometry_of(base, rows, None if indices is None else _indices_of(indices))

    @classmethod
    def _of(cls, native: _core.Geometry) -> Geometry:
        geometry = cls.__new__(cls)
        geometry._native = native
        return geometry

    def __reduce__(self) -> tuple[Any, ...]:
        arrays = self._native.arrays()
        return functools.partial(Geometry, **{name: np.array(values) for name, values in arrays.items()}), ()

    def replace(
        self,
        *,
        positions: ArrayLike | None = None,
        indices: ArrayLike | None = None,
        normals: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        colors: ArrayLike | None = None,
        tangents: ArrayLike | None = None,
    ) -> Geometry:
        """Make a copy in which those arrays are changed. Give it to an entity to move its vertices."""
        attributes = dict(positions=positions, normals=normals, uvs=uvs, colors=colors, tangents=tangents)
        return self._of(self._make(self._native, indices, attributes))

    def with_tangents(self) -> Geometry:
        """Make a copy that has the tangents which a normal map needs."""
        return self._of(self._native.with_tangents())

    def _array(self, name: str) -> Any:
        array = self._native.arrays().get(name)
        # A view of read-only memory cannot be made writable again.
        return None if array is None else np.asarray(array.data.toreadonly())

    @property
    def positions(self) -> NDArray[np.float32]:
        """N by 3."""
        return cast("NDArray[np.float32]", self._array("positions"))

    @property
    def indices(self) -> NDArray[np.uint32]:
        """A row for each triangle, line or point."""
        return cast("NDArray[np.uint32]", self._array("indices"))

    @property
    def normals(self) -> NDArray[np.float32] | None:
        """N by 3."""
        return cast("NDArray[np.float32] | None", self._array("normals"))

    @property
    def uvs(self) -> NDArray[np.float32] | None:
        """N by 2."""
        return cast("NDArray[np.float32] | None", self._array("uvs"))

    @property
    def colors(self) -> NDArray[np.float32] | None:
        """N by 4, linear."""
        return cast("NDArray[np.float32] | None", self._array("colors"))
