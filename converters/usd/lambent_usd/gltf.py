"""Builds a binary glTF file."""

import hashlib
import json
import struct
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Item = dict[str, Any]

MOST_BYTES = 2**32 - 2**26
KINDS = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
COMPONENTS = {np.float32: 5126, np.uint32: 5125, np.uint16: 5123}


class Gltf:
    def __init__(self) -> None:
        self.root: Item = {"asset": {"version": "2.0"}}
        self._buffer = bytearray()
        self._known: dict[object, int] = {}

    def add(self, kind: str, item: Item) -> int:
        items = self.root.setdefault(kind, [])
        items.append(item)
        return len(items) - 1

    def share(self, kind: str, item: Item) -> int:
        """As add, unless there is one like it already."""
        key = kind, json.dumps(item)
        if key not in self._known:
            self._known[key] = self.add(kind, item)
        return self._known[key]

    def view(self, data: bytes) -> int:
        key = hashlib.blake2b(data).digest()
        if key not in self._known:
            place = {"buffer": 0, "byteOffset": len(self._buffer), "byteLength": len(data)}
            self._known[key] = self.add("bufferViews", place)
            self._buffer += data + bytes(-len(data) % 4)
            if len(self._buffer) > MOST_BYTES:
                raise ValueError("it unfolds to more than the limit of 4 GB")
        return self._known[key]

    def accessor(self, values: ArrayLike, dtype: type[np.generic] = np.float32) -> int:
        array = np.ascontiguousarray(values, dtype)
        accessor = {"bufferView": self.view(array.tobytes()), "componentType": COMPONENTS[dtype], "count": len(array)}
        return self.share("accessors", accessor | {"type": KINDS[array[:1].size]})

    def glb(self) -> bytes:
        self.root["buffers"] = [{"byteLength": len(self._buffer)}] if self._buffer else []
        text = json.dumps(self.root, allow_nan=False).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self._buffer), b"BIN\0")
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks) + len(self._buffer)) + chunks + self._buffer


def decompose(matrices: Array) -> dict[str, Array]:
    """Split matrices for row vectors, as USD has them, into glTF's three parts. Shear is lost."""
    scales = np.linalg.norm(matrices[:, :3, :3], axis=2)
    scales[:, 0] *= np.where(np.linalg.det(matrices[:, :3, :3]) < 0, -1, 1)
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = np.moveaxis(
        matrices[:, :3, :3] / np.where(scales == 0, 1, scales)[..., None], 0, -1
    )
    # Each row is the quaternion times four of one of its parts. The largest is the most exact.
    rows = np.array(
        [
            [1 + xx - yy - zz, xy + yx, xz + zx, yz - zy],
            [xy + yx, 1 - xx + yy - zz, yz + zy, zx - xz],
            [xz + zx, yz + zy, 1 - xx - yy + zz, xy - yx],
            [yz - zy, zx - xz, xy - yx, 1 + xx + yy + zz],
        ]
    )
    rotations = rows[np.einsum("iin->in", rows).argmax(0), :, np.arange(len(matrices))]
    rotations /= np.linalg.norm(rotations, axis=1, keepdims=True)
    return {"translation": matrices[:, 3, :3], "rotation": rotations, "scale": scales}
