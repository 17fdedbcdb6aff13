"""Write a package's components.py: a class for each of the library's field tables."""

import importlib
import keyword
import math
import sys
from pathlib import Path
from typing import Any

Row = dict[str, Any]

HEAD = """\
'''The components and the settings. The build writes this file from the library's field tables.'''

from __future__ import annotations

from collections.abc import Mapping
from types import EllipsisType as _Default
from typing import TYPE_CHECKING, Any, Literal

from numpy.typing import ArrayLike, NDArray

from .assets import Asset, Floats, PathLike
from .fields import Component, Field, Fields, HasComponents, Nested, Slot

if TYPE_CHECKING:
    from .scene import Entity
"""

FILE = "Asset | PathLike | NDArray[Any] | None"
# For each type of the tables: its kind, what is read, and what may be written.
TYPES = {
    "true|false": ("switch", "bool", "bool"),
    "integer": ("integer", "int", "int"),
    "number": ("number", "float", "float"),
    "text": ("text", "str", "str"),
    "#rrggbb[aa]": ("text", "str", "str"),
    "entity": ("entity", "Entity | None", "Entity | str | None"),
    "file": ("file", "Any", FILE),
    "list": ("list", "tuple[Any, ...]", "Any"),
    "values by name": ("map", "dict[str, Any]", "Mapping[str, Any]"),
}


def camel(key: str) -> str:
    return "".join(word.capitalize() for word in key.split("_"))


def attribute(row: Row) -> str:
    return str(row["name"]) + ("_" if keyword.iskeyword(row["name"]) else "")


def group_of(row: Row) -> str:
    return "Texture" if row["type"] == "texture" else camel(row["name"]) + "Settings"


def types_of(row: Row) -> tuple[str, str, str]:
    if row["fields"]:
        group = group_of(row)
        return "object", group, f"{group} | Mapping[str, Any]" + (f" | {FILE}" if group == "Texture" else "")
    if row["type"] == "choice":
        names = f"Literal{row['choices'].split('|')}"
        return "choice", names, names
    return ("vector", "Floats", "ArrayLike") if row["type"].startswith("x,y") else TYPES[row["type"]]


def doc_of(row: Row) -> str:
    notes = [row["unit"], row["choices"].replace("|", ", ")]
    notes += [f"{word} {row[key]:g}" for word, key in (("from", "min"), ("to", "max")) if math.isfinite(row[key])]
    notes += [f"default {row['default']}"] if row["default"] not in (None, "", [], {}) else []
    return str(row["help"]) + (f" ({'; '.join(filter(None, notes))})" if any(notes) else "")


def write_class(classes: dict[str, str], name: str, rows: list[Row], doc: str, key: str = "") -> None:
    for row in rows:
        if row["fields"] and group_of(row) not in classes:
            about = "An image, and how it lies on a surface" if row["type"] == "texture" else row["help"]
            write_class(classes, group_of(row), row["fields"], about)

    parameters = [f"{attribute(row)}: {types_of(row)[2]} | _Default = ..." for row in rows]
    if len(parameters) > 1:
        parameters.insert(1, "*")
    lines = [f"class {name}({'Component' if key else 'Fields'}):", f"    {doc!r}", "    __slots__ = ()"]
    lines += [f"    _key = {key!r}"] if key else []
    lines += [f"    def __init__(self, {', '.join(parameters)}) -> None:"]
    lines += [f"        super().__init__({{{', '.join(repr(row['name']) + ': ' + attribute(row) for row in rows)}}})"]
    for row in rows:
        kind, read, written = types_of(row)
        made = (
            f"Nested[{read}, {written}] = Nested({row['name']!r}, {read}, {doc_of(row)!r})"
            if row["fields"]
            else f"Field[{read}, {written}] = Field({row['name']!r}, {kind!r}, {row['default']!r}, {doc_of(row)!r})"
        )
        lines += [f"    {attribute(row)}: {made}", f"    {doc_of(row)!r}"]
    classes[name] = "\n".join(lines)


def main(package: Path) -> None:
    sys.path.insert(0, str(package))
    tables = importlib.import_module("_core").describe_tables()
    classes: dict[str, str] = {}
    write_class(classes, "Settings", tables.pop("settings"), "How a scene is drawn")
    for key, rows in tables.items():
        write_class(classes, camel(key), rows, f'The component that a scene file calls "{key}"', key)
    slots = ["class Components(HasComponents):", '    "A property for each kind of component"', "    __slots__ = ()"]
    slots += [f"    {key} = Slot({camel(key)})" for key in tables]
    parts = [HEAD, f"__all__ = {sorted(classes)}", *classes.values(), "\n".join(slots)]
    (package / "components.py").write_text("\n\n".join(parts) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
