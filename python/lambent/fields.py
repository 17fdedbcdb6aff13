"""How a property reaches a field of the library's tables. `components` has the classes that are made from them."""

from __future__ import annotations

import difflib
import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, cast, overload

import numpy as np

from . import _core
from .assets import Asset, make_image

if TYPE_CHECKING:
    from .scene import Scene

Read = TypeVar("Read")
Written = TypeVar("Written")
Group = TypeVar("Group", bound="Fields")


def encode(value: object, scene: Scene | None) -> Any:
    """Turn a value into what the library takes: JSON's types, and handles."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Asset):
        return value._handle
    if isinstance(value, Fields):
        return encode(value._given(), scene)
    if isinstance(value, HasComponents):
        return _core.Handle(value._id_in(scene))
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {key: encode(item, scene) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [encode(item, scene) for item in value]
    return value


def decode(value: Any, scene: Scene) -> Any:
    """Undo `encode`."""
    if isinstance(value, _core.Handle):
        return Asset(value) if value.entity is None else scene._entity(value.entity)
    if isinstance(value, dict):
        return {key: decode(item, scene) for key, item in value.items()}
    if isinstance(value, list):
        return tuple(decode(item, scene) for item in value)
    return value


class Place:
    """Where fields lie in a scene: among an entity's components, or with no entity among the settings."""

    def __init__(self, scene: Scene, entity: int, prefix: str = "") -> None:
        self.scene, self.entity, self.prefix = scene, entity, prefix

    def below(self, name: str) -> Place:
        return Place(self.scene, self.entity, f"{self.prefix}{name}.")

    def read(self, name: str) -> Any:
        return decode(_core.read_field(self.scene._native, self.entity, self.prefix + name), self.scene)

    def write(self, name: str, value: object) -> None:
        _core.write_field(self.scene._native, self.entity, self.prefix + name, encode(value, self.scene))


class Field(Generic[Read, Written]):
    """A property of `Fields`. Vectors are read as read-only arrays and lists as tuples: assign to change one."""

    def __init__(self, key: str, kind: str, default: object, doc: str) -> None:
        self.key, self.kind, self.default, self.__doc__ = key, kind, default, doc

    @overload
    def __get__(self, owner: None, _: type) -> Self: ...
    @overload
    def __get__(self, owner: Fields, _: type | None = None) -> Read: ...
    def __get__(self, owner: Fields | None, _: type | None = None) -> Any:
        if owner is None:
            return self
        value = owner._place.read(self.key) if owner._place else owner._values.get(self.key, self.default)
        if self.kind != "vector":
            return int(value) if self.kind == "integer" else value
        vector = np.array(value, float)
        vector.flags.writeable = False
        return vector

    def __set__(self, owner: Fields, value: Written) -> None:
        if owner._place:
            owner._place.write(self.key, self.prepare(value))
        else:
            owner._values[self.key] = self.prepare(value)

    def prepare(self, value: object) -> object:
        """Give the value as it is kept: later changes to an array do not reach it."""
        if hasattr(value, "__array__") or hasattr(value, "__array_interface__"):
            array = np.asarray(value)
            return make_image(array) if self.kind == "file" else array.tolist()
        return value


class Nested(Field[Group, Written]):
    """A field that has fields. Assigning sets those that are given; a texture also takes its file or its pixels."""

    def __init__(self, key: str, group: type[Group], doc: str) -> None:
        super().__init__(key, "object", None, doc)
        self.group = group

    @overload
    def __get__(self, owner: None, _: type) -> Self: ...
    @overload
    def __get__(self, owner: Fields, _: type | None = None) -> Group: ...
    def __get__(self, owner: Fields | None, _: type | None = None) -> Any:
        if owner is None:
            return self
        if owner._place:
            return self.group._at(owner._place.below(self.key))
        return owner._values.setdefault(self.key, self.group())

    def prepare(self, value: object) -> object:
        return self.group._from(value if isinstance(value, Fields | Mapping) else {"file": value})


class Fields:
    """Values by name. One that you make holds its own, which are checked when a scene is given it.

    One that you get from an entity or a scene reads and changes that.
    """

    __slots__ = ("_place", "_values")
    _fields: ClassVar[dict[str, Field[Any, Any]]]  # by key

    def __init_subclass__(cls) -> None:
        cls._fields = {field.key: field for field in vars(cls).values() if isinstance(field, Field)}

    def __init__(self, values: Mapping[str, Any] | None = None) -> None:
        self._place: Place | None = None
        self._values: dict[str, Any] = {}
        for key, value in (values or {}).items():
            group, _, rest = key.partition(".")
            if rest and isinstance(self._fields.get(group), Nested):  # as --set has it: "background.mode"
                inner = self._fields[group].__get__(self)
                Fields.__init__(inner, {**inner._values, rest: value})
                continue
            if key not in self._fields:
                nearest = difflib.get_close_matches(key, self._fields, 1, 0)[0]
                raise TypeError(f"{type(self).__name__} has no field {key!r}; did you mean {nearest!r}?")
            if value is not ...:
                self._fields[key].__set__(self, value)

    @classmethod
    def _at(cls, place: Place) -> Self:
        fields = cls()
        fields._place = place
        return fields

    @classmethod
    def _from(cls, values: Fields | Mapping[str, Any]) -> Self:
        if cls.__name__ == "Transform" and np.shape(cast("Any", values)) == (4, 4):
            values = cast("dict[str, Any]", _core.transform_of(np.asarray(values, float).tolist()))
        if not isinstance(values, cls | Mapping):
            raise TypeError(f"expected a {cls.__name__} or a dict, and found {type(values).__name__}")
        fields = cls()
        Fields.__init__(fields, values._given() if isinstance(values, Fields) else values)
        return fields

    def _given(self) -> dict[str, Any]:
        if not self._place:
            return self._values
        return {key: field.__get__(self) for key, field in self._fields.items()}

    def copy(self) -> Self:
        """Make one that holds these values itself."""
        return self._from(self)

    def __repr__(self) -> str:
        def differs(key: str, value: Any) -> bool:
            if isinstance(value, Fields):
                return not repr(value).endswith("()")
            return not np.array_equal(np.array(value, object), np.array(self._fields[key].default, object))

        shown = {key: value for key, value in self._given().items() if differs(key, value)}
        listed = (
            f"{key}={value.tolist() if isinstance(value, np.ndarray) else value!r}" for key, value in shown.items()
        )
        return f"{type(self).__name__}({', '.join(listed)})"


class Component(Fields):
    """Something that an entity can have."""

    __slots__ = ()
    _key: ClassVar[str]  # its name in a scene file


Kind = TypeVar("Kind", bound=Component)


class HasComponents:
    """An entity, as its components see it."""

    __slots__ = ("_id", "scene")

    def __init__(self, scene: Scene, number: int) -> None:
        self.scene = scene
        self._id = number

    def _id_in(self, scene: Scene | None) -> int:
        raise NotImplementedError


class Slot(Generic[Kind]):
    """An entity's component. One that is missing reads as its defaults, and setting any field adds it."""

    def __init__(self, kind: type[Kind]) -> None:
        self.kind, self.__doc__ = kind, kind.__doc__

    @overload
    def __get__(self, entity: None, _: type) -> Self: ...
    @overload
    def __get__(self, entity: HasComponents, _: type | None = None) -> Kind: ...
    def __get__(self, entity: HasComponents | None, _: type | None = None) -> Any:
        return self if entity is None else self.kind._at(Place(entity.scene, entity._id, self.kind._key + "."))

    def __set__(self, entity: HasComponents, value: Kind | Mapping[str, Any]) -> None:
        values = cast("dict[str, Any]", encode(self.kind._from(value), entity.scene))
        _core.replace_component(entity.scene._native, entity._id, self.kind._key, values)

    def __delete__(self, entity: HasComponents) -> None:
        _core.remove_component(entity.scene._native, entity._id, self.kind._key)
