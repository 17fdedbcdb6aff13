"""A renderer for a GPU or any CPU, with no display.

    frame = lambent.render("chair.glb", size=(640, 480), channels=["depth"])
    frame.image, frame.channels["depth"]

Beneath that are `Scene`, `Renderer` and a class for each component. `Dataset` and `lambent.randomize` make training
sets, and `lambent.cluster` spreads work over Dask.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from . import _core, components, randomize
from .assets import Asset, Geometry, ModelAsset, PathLike, load_image, load_model, load_panorama, make_image
from .components import *  # noqa: F403
from .dataset import Dataset
from .errors import DeviceError, Error, RenderWarning, UsageError
from .fields import Component
from .frames import Frame, Keypoint, Mask, ObjectLabel
from .physics import ColliderHit, Contact, Physics
from .renderer import Device, Hits, Renderer, RenderOptions, list_devices, render
from .scene import Entity, Scene, Viewpoint, load_scene, look_at, transform_of

__all__ = [
    "Asset",
    "ColliderHit",
    "Component",
    "Contact",
    "Dataset",
    "Device",
    "DeviceError",
    "Entity",
    "Error",
    "Frame",
    "Geometry",
    "Hits",
    "Keypoint",
    "Mask",
    "ModelAsset",
    "ObjectLabel",
    "Physics",
    "RenderOptions",
    "RenderWarning",
    "Renderer",
    "Scene",
    "UsageError",
    "Viewpoint",
    "list_devices",
    "load_image",
    "load_model",
    "load_panorama",
    "load_scene",
    "look_at",
    "make_image",
    "randomize",
    "render",
    "set_root_folder",
    "set_thread_count",
    "transform_of",
]
__all__ += components.__all__
__version__: str = _core.VERSION


def set_thread_count(count: int) -> None:
    """Set how many threads load files, and draw on a CPU. Call it before the first render."""
    _core.set_thread_count(count)


def set_root_folder(folder: PathLike | None) -> None:
    """Let inputs read anything in that folder and nothing outside it, as `--root` does. None restores the default."""
    _core.set_root_folder(folder or "")


if TYPE_CHECKING:
    from . import cluster as cluster
else:

    def __getattr__(name: str) -> ModuleType:
        if name == "cluster":  # it alone needs Dask
            return importlib.import_module(".cluster", __name__)
        raise AttributeError(
            f"module 'lambent' has no attribute {name!r}", name=name, obj=importlib.import_module(__name__)
        )
