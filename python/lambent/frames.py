"""What a render gives."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeAlias, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core
from .assets import Floats, PathLike
from .errors import UsageError
from .scene import Entity, Scene

Channel: TypeAlias = Literal["depth", "normal", "position", "albedo", "id", "material", "uv", "motion", "class"]


class Mask:
    """Some of a picture's pixels. `numpy.asarray(mask)` is the same as `mask.array`."""

    def __init__(self, shape: tuple[int, int], corner: list[int], inside: NDArray[np.uint8], pixels: int) -> None:
        self._shape, self._inside = shape, inside
        self.pixels = pixels
        """How many it has."""
        self.box = (corner[0], corner[1], inside.shape[1], inside.shape[0]) if pixels else None
        """Left, top, width and height, as COCO has them; None if it is empty."""

    @property
    def array(self) -> NDArray[np.bool_]:
        """At the size of the picture."""
        whole = np.zeros(self._shape, bool)
        if self.box:
            left, top, width, height = self.box
            whole[top : top + height, left : left + width] = self._inside
        return whole

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.array, dtype)

    def __repr__(self) -> str:
        return f"<Mask of {self.pixels} pixels in {self.box}>"


@dataclass(frozen=True)
class Keypoint:
    """A joint of a skin."""

    name: str
    parent: int | None  # among its object's keypoints
    position: Floats  # in the world
    pixel: Floats  # from the picture's corner, so the first pixel's centre is (0.5, 0.5); NaN behind the camera
    visibility: int  # COCO's: 0 outside the picture, 1 hidden, 2 visible


@dataclass(frozen=True)
class ObjectLabel:
    """An object that is in the picture, though others may hide all of it. Lengths are in metres."""

    id: int  # in the id channel
    entity: Entity | None  # None if the scene was loaded by `render`
    name: str
    category: str
    visible: Mask
    amodal: Mask  # what it would cover if it were alone
    world_from_object: Floats  # 4 by 4, and rigid
    camera_from_object: Floats  # likewise, to OpenCV's camera: x right, y down, z ahead
    scale: Floats
    box_center: Floats  # of the oriented box, in the object's rigid frame
    box_size: Floats
    box_pixels: Floats  # its 8 corners, as `Keypoint.pixel`; an index's bits choose the greater x, y and z
    keypoints: list[Keypoint]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"entity": None}  # its scene stays behind

    @property
    def visible_share(self) -> float:
        """Of its pixels in the picture, from 0 to 1."""
        return self.visible.pixels / self.amodal.pixels


class Frame:
    """A picture and its data. The arrays have rows from the top, and are the renderer's own memory, with no copy."""

    def __init__(self, native: _core.Frame, scene: Scene | None) -> None:
        self._native, self._scene = native, scene
        self.channels: dict[str, NDArray[Any]] = native.arrays()
        """Those that were asked for: H by W, or by 2 or 3 more; float32, or uint32 for numbers."""
        self._image = self.channels.pop("image", None)

    @property
    def image(self) -> NDArray[Any]:
        """H by W by 4: uint8, unless another output was asked for."""
        if self._image is None:
            raise UsageError('the frame has no picture, since its output was "none"')
        return self._image

    @property
    def exposure(self) -> float:
        """The EV that it was drawn at."""
        return self._native.exposure

    @property
    def classes(self) -> list[str]:
        """The names of the class channel's numbers, from 1."""
        return self._native.classes()

    @property
    def materials(self) -> list[str]:
        """The names of the material channel's numbers, from 1."""
        return self._native.materials()

    @property
    def objects(self) -> list[tuple[Entity | None, int]]:
        """For each of the id channel's numbers, from 1: the entity, and which of its instances."""
        return [(self._entity(entity), copy) for entity, copy in self._native.objects()]

    def _entity(self, number: int) -> Entity | None:
        return None if self._scene is None else Entity(self._scene, number)

    def _camera(self) -> tuple[int, int, list[float], Any]:
        camera = self._native.camera()
        if camera[0] == 0:
            raise UsageError("the frame was rendered with no labels; give labels=True")
        return camera

    @property
    def intrinsics(self) -> Floats | None:
        """With labels: OpenCV's 3 by 3 matrix, or None for a camera that has no perspective."""
        fx, fy, cx, cy = self._camera()[2]
        return np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]]) if fx else None

    @property
    def camera_from_world(self) -> Floats:
        """With labels: 4 by 4, to OpenCV's camera."""
        return cast("Floats", self._camera()[3])

    @cached_property
    def labels(self) -> list[ObjectLabel]:
        """With labels: one for each object that is labelled and in the picture."""
        width, height, _, camera_from_world = self._camera()
        return [
            ObjectLabel(
                id=label["id"],
                entity=self._entity(label["entity"]),
                name=label["name"],
                category=label["category"],
                visible=Mask((height, width), *label["visible"]),
                amodal=Mask((height, width), *label["amodal"]),
                world_from_object=label["world_from_object"],
                camera_from_object=camera_from_world @ label["world_from_object"],
                scale=np.array(label["scale"]),
                box_center=np.array(label["center"]),
                box_size=np.array(label["size"]),
                box_pixels=np.array(label["corners"]),
                keypoints=[
                    Keypoint(name, parent if parent >= 0 else None, np.array(position), np.array(pixel), visibility)
                    for name, parent, position, pixel, visibility in label["keypoints"]
                ],
            )
            for label in self._native.labels()
        ]

    def save(self, file: PathLike, *, dpi: float = 0.0, quality: int = 92) -> None:
        """Save the picture as .png, .jpg, .webp or .tif, or linear output as .exr. Missing folders are made."""
        if Path(file).suffix == ".npy":
            raise UsageError(f"{file}: this saves the picture; save_channel saves depth and the other channels")
        _ = self.image
        Path(file).parent.mkdir(parents=True, exist_ok=True)
        self._native.save(file, dpi, quality)

    def save_channel(self, channel: Channel, file: PathLike) -> None:
        """Save a channel as .npy, .exr or a 16-bit .png."""
        Path(file).parent.mkdir(parents=True, exist_ok=True)
        self._native.save_channel(channel, file)

    def _repr_png_(self) -> bytes | None:
        return self._native.png() or None

    def __repr__(self) -> str:
        shapes = ([] if self._image is None else [f"image {self._image.shape}"]) + list(self.channels)
        return f"<Frame with {', '.join(shapes) or 'nothing'}>"
