"""Labelled training sets on disk."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self, Unpack, cast

from . import _core
from .assets import PathLike
from .components import Transform
from .errors import UsageError
from .frames import Frame
from .renderer import Renderer, RenderOptions, names_of, shared_renderer
from .scene import Entity, Scene, Viewpoint


class Dataset:
    """A set of `count` images, numbered from 0, in any of COCO's, BOP's and YOLO's formats.

    Iterating gives the numbers to draw: with `shard=(i, n)` every nth, and with `resume` only those that are not yet on
    disk. Leaving a `with` block lists all that any process has added so far. `classes` gives the order of their
    numbers, which is otherwise by name. Files that Lambent did not write are replaced only with `overwrite`.
    """

    def __init__(
        self,
        count: int,
        *,
        coco: PathLike | None = None,
        bop: PathLike | None = None,
        yolo: PathLike | None = None,
        classes: Sequence[str] = (),
        shard: tuple[int, int] = (0, 1),
        resume: bool = False,
        overwrite: bool = False,
    ) -> None:
        places = {"coco": coco, "bop": bop, "yolo": yolo}
        self._places = {form: Path(place).absolute() for form, place in places.items() if place is not None}
        if not self._places:
            raise UsageError("give a place for coco, bop or yolo")
        if coco is not None and Path(coco).suffix.lower() != ".json":
            raise UsageError(f"{coco}: COCO is saved as .json")
        if not 0 <= shard[0] <= shard[1] > 0:
            raise UsageError(f"shard: {shard} is not like (2, 8)")
        self.count, self.classes, self.shard = count, names_of(classes), shard
        self.resume, self.overwrite = resume, overwrite
        self._added: set[int] = set()

    def __contains__(self, number: int) -> bool:
        """Tell whether that image is on disk, in every format."""
        files = (file for form, place in self._places.items() for file in _core.set_files(form, place, number))
        return all(file.is_file() and file.stat().st_size > 0 for file in files)

    def __iter__(self) -> Iterator[int]:
        index, shards = self.shard
        return (number for number in range(index % shards, self.count, shards) if not (self.resume and number in self))

    def render(
        self,
        number: int,
        scene: Scene,
        viewpoint: Viewpoint | Transform | Entity | None = None,
        *,
        renderer: Renderer | None = None,
        **options: Unpack[RenderOptions],
    ) -> Frame:
        """Draw the scene with all that the formats need, and add it as that image."""
        options["labels"] = True
        options.setdefault("classes", self.classes)
        if "bop" in self._places:
            options["channels"] = [*cast("Any", names_of(options.get("channels", ()))), "depth"]
        frame = (renderer or shared_renderer()).render(scene, viewpoint, **options)
        self.add(number, frame)
        return frame

    def add(self, number: int, frame: Frame) -> None:
        """Save a frame that has labels, and for BOP depth. Changes made in place to its arrays are saved too."""
        if not 0 <= number < self.count:
            raise UsageError(f"the set has the images 0 to {self.count - 1}, and not {number}")
        for form, place in self._places.items():
            _core.add_to_set(form, place, number, frame._native, self.overwrite)
        self._added.add(number)

    def finish(self, left_out: Iterable[int] = ()) -> int:
        """Write the formats' lists of the images that are there, and tell how many that is. With none, write none."""
        numbers = set(left_out)
        return min(
            _core.finish_set(form, place, self.classes, self.count, numbers, self.overwrite)
            for form, place in self._places.items()
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, raised: object, *_: object) -> None:
        # What this run has not reached may be an earlier run's.
        self.finish(set(self) - self._added if raised else ())
