"""Scenes, their entities, and where they are seen from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from .assets import Floats, Geometry, PathLike, rgba_of, rows_of
from .components import Camera, Components, Settings, Transform
from .errors import Error, UsageError
from .fields import Component, Place

if TYPE_CHECKING:
    from types import ModuleType

Quality: TypeAlias = Literal["fast", "high", "reference"]
Size: TypeAlias = tuple[int, int]


def point_of(value: ArrayLike) -> list[float]:
    """Check that it is three finite numbers."""
    point = np.asarray(value, float)
    if point.shape != (3,) or not np.isfinite(point).all():
        raise Error(f"expected three finite numbers, and found {value!r}")
    return cast("list[float]", point.tolist())


def look_at(eye: ArrayLike, target: ArrayLike = (0, 0, 0)) -> Transform:
    """Give the transform that stands at the eye and turns -Z, which cameras and lights face, to the target."""
    return Transform._from(cast("dict[str, Any]", _core.look_at(point_of(eye), point_of(target))))


def transform_of(matrix: ArrayLike) -> Transform:
    """Give the transform of a 4 by 4 matrix for column vectors. An entity's `transform` also takes the matrix."""
    return Transform._from(cast("Any", matrix))


@dataclass
class Viewpoint:
    """A camera that is in no scene."""

    pose: Transform
    camera: Camera = field(default_factory=Camera)


def load_physics() -> ModuleType:
    """Import the module that has physics, if the processor can run it."""
    if not _core.can_run_physics():
        raise Error("physics needs a processor with AVX2, and this one lacks it")
    from . import _physics

    return _physics


class Entity(Components):
    """A handle of something in a scene. Each kind of component is a property: `lamp.light.intensity = 3`.

    Assigning to that property replaces the component, and `del` removes it. Once the entity is destroyed, using it
    raises `Error`.
    """

    __slots__ = ()

    def _id_in(self, scene: Scene | None) -> int:
        if scene is not self.scene:
            raise UsageError("the entity belongs to another scene")
        self.scene._native.name(self._id)
        return self._id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entity) and self.scene is other.scene and self._id == other._id

    def __hash__(self) -> int:
        return hash(self._id)

    def __repr__(self) -> str:
        return f"<Entity {self.name!r}>" if self in self.scene else "<Entity, destroyed>"

    @property
    def name(self) -> str:
        """It need not be unique."""
        return self.scene._native.name(self._id)

    @name.setter
    def name(self, name: str) -> None:
        self.scene._native.rename(self._id, name)

    @property
    def parent(self) -> Entity | None:
        """None for a root. A new parent leaves `transform` as it is."""
        return self.scene._entity(self.scene._native.parent(self._id))

    @parent.setter
    def parent(self, parent: Entity | None) -> None:
        self.scene._native.set_parent(self._id, self.scene._id_of(parent))

    @property
    def children(self) -> list[Entity]:
        """Those of a model too."""
        return [Entity(self.scene, child) for child in self.scene._native.children(self._id)]

    def find(self, name: str) -> Entity | None:
        """Find the shallowest entity of that name, or path of names, below this one."""
        return self.scene._entity(self.scene._native.find(name, self._id))

    def has(self, kind: type[Component]) -> bool:
        """Tell whether it has a component of that class."""
        return _core.has_component(self.scene._native, self._id, kind._key)

    def destroy(self) -> None:
        """Destroy it, and all below it."""
        self.scene._native.destroy(self._id)

    @property
    def world_from_local(self) -> Floats:
        """Its 4 by 4 matrix in the world, for column vectors."""
        return cast("Floats", self.scene._native.world_from_local(self._id))

    @property
    def bounds(self) -> Floats | None:
        """The least and the greatest corner of a box in the world around its visible meshes, and those below it."""
        return self.scene._bounds(self._id)

    @property
    def parts(self) -> tuple[Geometry, ...]:
        """Its mesh's geometry, one for each material slot."""
        return tuple(Geometry._of(part) for part in self.scene._native.parts(self._id))

    @parts.setter
    def parts(self, parts: Sequence[Geometry]) -> None:
        self.scene._native.set_parts(self._id, [part._native for part in parts])

    @property
    def geometry(self) -> Geometry | None:
        """The geometry of a mesh that has one part."""
        parts = self.parts
        if len(parts) > 1:
            raise UsageError(f"{self.name} has {len(parts)} parts; see Entity.parts")
        return parts[0] if parts else None

    @geometry.setter
    def geometry(self, geometry: Geometry | None) -> None:
        self.parts = [] if geometry is None else [geometry]

    def set_instances(
        self,
        translations: ArrayLike,
        rotations: ArrayLike = (0, 0, 0, 1),
        scales: ArrayLike = 1,
        colors: ArrayLike = (1.0, 1.0, 1.0),
    ) -> None:
        """Draw its meshes once for each row. Rotations are quaternions, x y z w; one value serves for all rows."""
        places = rows_of(translations, "translations", np.float64)
        sizes = np.asarray(scales, np.float32)
        if sizes.shape == (len(places),) != (3,):
            sizes = sizes[:, np.newaxis]
        self.scene._native.set_instances(
            self._id,
            places,
            rows_of(np.broadcast_to(rotations, (len(places), 4)), "rotations", np.float64),
            rows_of(np.broadcast_to(sizes, (len(places), 3)), "scales", np.float32),
            rows_of(np.broadcast_to(rgba_of(np.atleast_2d(colors)), (len(places), 4)), "colors", np.float32),
        )

    def cross_fade(self, clip: str, seconds: float) -> None:
        """Start a clip of its model, and fade the present one out over that long."""
        self.scene._native.cross_fade(self._id, clip, seconds)


class Scene:
    """A tree of entities, and the settings that it is drawn with. Metres, +Y up, and linear colours, as in glTF.

    `scene["car/wheel"]` is an entity by its name or its path, and iterating gives them all.
    """

    __slots__ = ("_native",)

    def __init__(self) -> None:
        self._native = _core.Scene()

    def _entity(self, number: int) -> Entity | None:
        return None if number == _core.NO_ENTITY else Entity(self, number)

    def _id_of(self, entity: Entity | None) -> int:
        if not isinstance(entity, Entity | None):
            raise TypeError(f"expected an Entity, and found {type(entity).__name__}")
        return _core.NO_ENTITY if entity is None else entity._id_in(self)

    def _bounds(self, entity: int) -> Floats | None:
        corners = self._native.bounds(entity)
        return None if corners is None else np.array(corners)

    @property
    def settings(self) -> Settings:
        """Such as `settings.sky.intensity`."""
        return Settings._at(Place(self, _core.NO_ENTITY))

    def set_quality(self, quality: Quality) -> None:
        """Change the settings to a preset: rasterised, with rays, or path-traced."""
        self._native.apply_quality(quality)

    def add(
        self,
        name: str = "",
        *components: Component | Geometry,
        parent: Entity | None = None,
        **by_name: Component | Mapping[str, Any],
    ) -> Entity:
        """Make an entity. A component may also be given as a scene file has it: `light={"intensity": 3}`."""
        if not isinstance(name, str):
            raise TypeError("an entity's name comes before its components")
        entity = Entity(self, self._native.create(name, self._id_of(parent)))
        try:
            for component in components:
                if not isinstance(component, Component | Geometry):
                    raise TypeError(f"{component!r} is no component; a model goes in Model(...)")
                setattr(entity, "geometry" if isinstance(component, Geometry) else component._key, component)
            for key, values in by_name.items():
                setattr(entity, key, values)
        except BaseException:
            entity.destroy()
            raise
        return entity

    def find(self, name: str) -> Entity | None:
        """Find the shallowest entity of that name. In a path such as "car/wheel", each lies below the one before."""
        return self._entity(self._native.find(name, _core.NO_ENTITY))

    def __getitem__(self, name: str) -> Entity:
        entity = self.find(name)
        if entity is None:
            raise KeyError(name)
        return entity

    def __contains__(self, item: Entity | str) -> bool:
        if isinstance(item, str):
            return self.find(item) is not None
        return item.scene is self and self._native.contains(item._id)

    def __iter__(self) -> Iterator[Entity]:
        return (Entity(self, number) for number in self._native.entities())

    def all(self, kind: type[Component]) -> list[Entity]:
        """List the entities that have a component of that class, oldest first."""
        return [entity for entity in self if entity.has(kind)]

    @property
    def roots(self) -> list[Entity]:
        """The entities that have no parent."""
        return [Entity(self, root) for root in self._native.children(_core.NO_ENTITY)]

    @property
    def bounds(self) -> Floats | None:
        """The least and the greatest corner of a box around the visible meshes."""
        return self._bounds(_core.NO_ENTITY)

    @property
    def time(self) -> float:
        """In seconds."""
        return self._native.time()

    def advance(self, seconds: float) -> None:
        """Move time on, for animators, particles and shaders. Bodies are moved by `Physics` or `settle`."""
        if not np.isfinite(seconds):
            raise Error(f"time cannot move on by {seconds} seconds")
        self._native.advance(seconds)

    def settle(self, seconds: float = 10.0) -> bool:
        """Run physics for that long, or until all is at rest, and tell whether it is."""
        return bool(load_physics().settle(self._native, seconds))

    def frame(
        self,
        size: Size = (1280, 720),
        azimuth: float = 31.0,
        elevation: float = 19.0,
        *,
        padding: float = 0.08,
        fov: float = 40.0,
        all_round: bool = False,
    ) -> Viewpoint:
        """Find a view that holds all the meshes. The angles are degrees, and the azimuth runs from +Z towards +X.

        With `all_round` they fit at every azimuth, as on a turntable.
        """
        pose, camera = cast(
            "tuple[Any, Any]", _core.frame_scene(self._native, size, azimuth, elevation, padding, fov, all_round)
        )
        return Viewpoint(Transform._from(pose), Camera._from(camera))

    def save(self, file: PathLike) -> None:
        """Write a scene file. Geometry and images that exist only in memory are refused."""
        self._native.save(file)


def load_scene(file: PathLike) -> Scene:
    """Open a scene file, or make a scene whose one root holds a model."""
    scene = Scene.__new__(Scene)
    scene._native = _core.load_scene(file)
    return scene
