"""Drawing."""

from __future__ import annotations

import json
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, Unpack, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .assets import Floats, ModelAsset, PathLike, rows_of
from .components import Camera, Model, Settings, Transform
from .errors import UsageError
from .fields import encode
from .frames import Channel, Frame
from .scene import Entity, Quality, Scene, Size, Viewpoint, load_physics

Output = Literal["display", "display16", "linear", "none"]


class RenderOptions(TypedDict, total=False):
    """What `Renderer.render` and `render_views` take."""

    size: Size
    """Width and height; 1280 by 720 by default."""
    channels: Sequence[Channel]
    labels: bool
    """Fills `Frame.labels`, and the id channel."""
    classes: Sequence[str]
    """Those to label, in the order of their numbers. By default they are the scene's, sorted by name."""
    output: Output
    """uint8 by default; uint16; float32 radiance with no tone mapping; or the channels alone."""
    quality: Quality
    settings: Settings | Mapping[str, Any]
    """Laid over the scene's, for this call alone, as `quality` is."""
    in_motion: bool
    """It is one frame of many, which takes a single sample and builds on the last."""
    on_progress: Callable[[float], object]


@dataclass(frozen=True)
class Device:
    """Something that can draw."""

    name: str
    driver: str
    backend: str
    is_cpu: bool
    features: list[str]
    missing: str  # what Lambent needs and it lacks


@dataclass(frozen=True)
class Hits:
    """The nearest surface along each ray, from either side."""

    entities: list[Entity | None]  # None for a miss
    instances: NDArray[np.uint64]
    distances: Floats  # infinite for a miss
    points: Floats
    normals: Floats  # of the faces, on the rays' side


def list_devices() -> list[Device]:
    """List the devices of every back end. The first is the default."""
    return [Device(**device) for device in _core.list_devices()]


def names_of(names: Iterable[str]) -> list[str]:
    """One name stands for itself, and a set, which has no order, is sorted."""
    return [names] if isinstance(names, str) else sorted(names) if isinstance(names, Set) else list(names)


def check_options(options: Mapping[str, Any]) -> None:
    """Refuse any that `RenderOptions` lacks."""
    if unknown := options.keys() - RenderOptions.__annotations__.keys():
        raise TypeError(f"{min(unknown)!r} is not one of the options {', '.join(RenderOptions.__annotations__)}")


def job_line(job: Mapping[str, Any]) -> str:
    """Write a job as a line of `--jobs` has it."""
    return json.dumps(encode(job, None))


def physics_for(job: Mapping[str, Any]) -> Any:
    """Give what a job needs in order to settle, if it does."""
    return None if job.get("settle") is None else load_physics().settler()


class Renderer:
    """Draws scenes on one device, and keeps there what it needs of the last one. Threads take turns with it.

    `device` is auto, cpu, gpu or a part of a name. `backend` is as `--backend`; the default is $LAMBENT_BACKEND.
    """

    def __init__(self, device: str = "auto", backend: str = "", *, validate: bool = False) -> None:
        self._native = _core.Renderer(device, backend, validate)
        self._lock = threading.RLock()
        self.device = Device(**self._native.device())

    def _turn(self) -> threading.RLock:
        _core.refuse_after_fork()  # whoever held the lock may be gone
        return self._lock

    def render(
        self, scene: Scene, viewpoint: Viewpoint | Transform | Entity | None = None, **options: Unpack[RenderOptions]
    ) -> Frame:
        """Draw the scene from a viewpoint, a pose or a camera: by default its first camera, or else a view of it all.

        A still does not depend on what was drawn before it. The motion channel points to the last call's places.
        """
        return self.render_views(scene, [viewpoint], **options)[0]

    def render_views(
        self,
        scene: Scene,
        viewpoints: Iterable[Viewpoint | Transform | Entity | None],
        **options: Unpack[RenderOptions],
    ) -> list[Frame]:
        """Draw the scene from each viewpoint. They share the work that does not depend on the view.

        Simpler meshes pay over many views, so a picture may differ from `render`'s by `geometry.lod_error`.
        """
        check_options(options)
        output = options.get("output", "display")
        if output not in get_args(Output):
            raise UsageError(f"output: {output!r} is not one of {', '.join(get_args(Output))}")
        size = options.get("size", (1280, 720))
        if np.shape(size) != (2,) or not all(side == int(side) and 0 < side < 2**16 for side in size):
            raise UsageError(f"size: {size!r} is not a width and a height from 1 to 65535")
        channels = names_of(options.get("channels", ()))
        in_motion = options.get("in_motion", False)

        def eye_of(view: Viewpoint | Transform | Entity | None) -> Any:
            if not isinstance(view, Viewpoint | Entity | None):
                view = Viewpoint(Transform._from(view), Camera())
            if isinstance(view, Viewpoint):
                return encode(view.pose, scene), encode(view.camera, scene)
            return scene._id_of(view)

        with self._turn():
            frames = self._native.render(
                scene._native,
                [eye_of(view) for view in viewpoints],
                [int(side) for side in size],
                output,
                channels,
                options.get("labels", False),
                names_of(options.get("classes", ())),
                in_motion,
                not in_motion and "motion" not in channels,
                options.get("quality"),
                encode(Settings._from(options["settings"]), scene) if "settings" in options else {},
                options.get("on_progress"),
            )
        return [Frame(frame, scene) for frame in frames]

    def render_file(
        self,
        file: PathLike,
        *,
        channels: Sequence[Channel] = (),
        labels: bool = False,
        classes: Sequence[str] = (),
        output: Output = "display",
        **options: Any,
    ) -> Frame:
        """Draw a model or a scene file as `lambent render` does, with its options as a line of `--jobs` has them."""
        if output not in get_args(Output):
            raise UsageError(f"output: {output!r} is not one of {', '.join(get_args(Output))}; see Frame.save")
        if named := options.keys() & {"aov", "save_cameras"}:
            raise UsageError(f"{min(named)}: this writes no file; see `channels` and Frame.save_channel")
        # The command line tells what to draw by the files that are named. None is written.
        job = {
            "input": file,
            "output": {"linear": "frame.exr", "none": None}.get(output, "frame.png"),
            "bits": 16 if output == "display16" else None,
            "aov": {name: "frame.npy" for name in names_of(channels)} | ({"labels": "frame.json"} if labels else {}),
        }
        with self._turn():
            return Frame(
                self._native.render_job(job_line(job | options), names_of(classes), physics_for(options)), None
            )

    def cast(self, scene: Scene, origins: ArrayLike, directions: ArrayLike, reach: float = 1e30) -> Hits:
        """Cast rays at the meshes as they are drawn. Each array is N by 3, or one vector for all the rays."""
        starts, ways = np.broadcast_arrays(np.atleast_2d(origins), np.atleast_2d(directions))
        with self._turn():
            numbers, instances, distances, points, normals = self._native.cast(
                scene._native, rows_of(starts, "origins", np.float64), rows_of(ways, "directions", np.float32), reach
            )
        distances[numbers == np.uint64(_core.NO_ENTITY)] = np.inf
        return Hits([scene._entity(number) for number in numbers.tolist()], instances, distances, points, normals)


_shared: list[Renderer] = []
_making = threading.Lock()


def shared_renderer() -> Renderer:
    """Give the process's own renderer, which is made when it is first needed."""
    _core.refuse_after_fork()
    with _making:
        if not _shared:
            _shared.append(Renderer())
        return _shared[0]


def drop_shared_renderer() -> None:
    """Let go of that renderer, as one must once its device is lost."""
    _shared.clear()


def render(source: PathLike | ModelAsset | Scene, **options: Any) -> Frame:
    """Draw a model, a scene file or a `Scene`, with a renderer that is kept for the next call.

    All take `size`, `channels`, `labels`, `classes`, `quality` and `output`. A file also takes the command line's
    options, such as `orbit=(30, 20)` and `background="transparent"`; a `Scene` or a loaded
    model those of `Renderer.render`.
    """
    if isinstance(source, ModelAsset):
        model, source = source, Scene()
        source.add("model", Model(model))
    if isinstance(source, Scene):
        return shared_renderer().render(source, **options)
    return shared_renderer().render_file(source, **options)
