"""Time the command line on generated files, each at two sizes, to show how its cost grows: files.py LAMBENT"""

import json
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Json = dict[str, Any]
TRIANGLE = {"attributes": {"POSITION": 0}, "indices": 1}


def terrain(triangles: int) -> tuple[NDArray[np.float32], NDArray[np.uint32]]:
    """Give the points and faces of a wavy unit square."""
    side = math.ceil(math.sqrt(triangles / 2)) + 1
    x, z = np.mgrid[:side, :side].reshape(2, -1) / (side - 1)
    first = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    faces = (first + np.array([0, 1, side, 1, side + 1, side])).reshape(-1, 3)[:triangles]
    return np.stack([x, 0.05 * np.sin(20 * x) * np.cos(20 * z), z], 1).astype(np.float32), faces.astype(np.uint32)


def place(number: int) -> list[int]:
    return [number % 300, 0, number // 300]


def gltf(folder: Path, triangles: int = 1, **sections: object) -> Path:
    """Its accessors are positions, indices, texture coordinates, two times and two translations."""
    points, faces = terrain(triangles)
    arrays = [points, faces.reshape(-1, 1), points[:, ::2], np.array([[0], [1]], "f4"), np.eye(2, 3, dtype="f4")]
    views: list[Json] = []
    accessors: list[Json] = []
    with (folder / "a.bin").open("wb") as buffer:
        for array in arrays:
            accessor = {"bufferView": len(views), "componentType": 5126 if array.dtype == "f4" else 5125}
            accessor["count"] = len(array)
            kind = ["SCALAR", "VEC2", "VEC3"][array.shape[1] - 1]
            accessors.append(accessor | {"type": kind, "min": array.min(0).tolist(), "max": array.max(0).tolist()})
            views.append({"buffer": 0, "byteOffset": buffer.tell(), "byteLength": buffer.write(array.tobytes())})
        document = {
            "asset": {"version": "2.0"},
            "buffers": [{"uri": "a.bin", "byteLength": buffer.tell()}],
            "bufferViews": views,
            "accessors": accessors,
            "meshes": [{"primitives": [TRIANGLE]}],
            "nodes": [{"mesh": 0}],
            "scenes": [{"nodes": [0]}],
        }
    file = folder / "a.gltf"
    file.write_text(json.dumps(document | sections))
    return file


def sibling_nodes(folder: Path, count: int) -> Path:
    nodes = [{"mesh": 0, "translation": place(i)} for i in range(count)]
    return gltf(folder, nodes=nodes, scenes=[{"nodes": list(range(count))}])


def nested_nodes(folder: Path, count: int) -> Path:
    nodes = [{"mesh": 0, "translation": [0, 0.001, 0], "children": [i]} for i in range(1, count)]
    return gltf(folder, nodes=[*nodes, {"mesh": 0}])


def meshes(folder: Path, count: int) -> Path:
    return gltf(
        folder,
        materials=[{"pbrMetallicRoughness": {"roughnessFactor": i / count}} for i in range(count)],
        meshes=[{"primitives": [TRIANGLE | {"material": i}]} for i in range(count)],
        nodes=[{"mesh": i, "translation": place(i)} for i in range(count)],
        scenes=[{"nodes": list(range(count))}],
    )


def animations(folder: Path, count: int) -> Path:
    channel = {"sampler": 0, "target": {"node": 0, "path": "translation"}}
    return gltf(folder, animations=count * [{"samplers": [{"input": 3, "output": 4}], "channels": [channel]}])


def obj_triangles(folder: Path, count: int) -> Path:
    points, faces = terrain(count)
    file = folder / "a.obj"
    with file.open("w") as lines:
        np.savetxt(lines, points, "v %f %f %f")
        np.savetxt(lines, faces + 1, "f %d %d %d")
    return file


def entities(folder: Path, count: int) -> Path:
    boxes = [{"name": f"box{i}", "shape": {}, "transform": {"translation": place(i)}} for i in range(count)]
    file = folder / "a.scene.json"
    file.write_text(json.dumps({"format": 1, "entities": boxes}))
    return file


def texels(folder: Path, count: int) -> Path:
    side = math.isqrt(count)
    noise = np.random.default_rng(1).integers(0, 256, (side // 8, side // 8, 3), np.uint8)
    Image.fromarray(noise).resize((side, side)).save(folder / "a.png", compress_level=1)
    return gltf(
        folder,
        images=[{"uri": "a.png"}],
        textures=[{"source": 0}],
        materials=[{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        meshes=[{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 2}, "indices": 1, "material": 0}]}],
    )


Maker = Callable[[Path, int], Path]
SUBJECTS: list[tuple[str, Maker, int]] = [
    ("triangles", gltf, 1),
    ("glTF nodes, side by side", sibling_nodes, 10_000),
    ("nodes, each below the last", nested_nodes, 10_000),
    ("meshes, each with a material", meshes, 2_000),
    ("animations", animations, 2_000),
    ("triangles", gltf, 200_000),
    ("triangles in an OBJ", obj_triangles, 100_000),
    ("entities of a scene file", entities, 4_000),
    ("texels in a PNG", texels, 2048**2),
]


def cost(program: str, make: Maker, count: int) -> str:
    """Of the second of two runs, since the first fills the shader cache."""
    # A child's peak memory starts from its parent's, so another process makes the file.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as maker:
        file = maker.submit(make, Path(folder), count).result()
        command = [program, "render", str(file), "--size", "128x128", "--samples", "1", "-o", f"{folder}/out.png"]
        subprocess.run(command, check=True)
        _, _, used = os.wait4(os.posix_spawn(program, command, os.environ), 0)
    return f"{count:>10,} {used.ru_utime + used.ru_stime:5.2f} s {used.ru_maxrss // 1024:4} MiB"


if __name__ == "__main__":
    for name, make, count in SUBJECTS:
        print(f"{name:30}{cost(sys.argv[1], make, count)}  {cost(sys.argv[1], make, 10 * count)}", flush=True)
