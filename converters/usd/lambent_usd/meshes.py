"""Meshes, shapes and points, as glTF's primitives."""

from typing import Any

import numpy as np
from pxr import Sdf, Usd, UsdGeom, UsdShade

from .files import Files
from .gltf import Array, Gltf, Item
from .materials import Converted, Materials
from .polygons import Polygons, unit
from .shapes import polygons_of_shape
from .subdivision import Sharpness, subdivide

MOST_LEVELS = 3
MOST_FACES = 65_536  # that subdividing a mesh may give
MOST_FACES_IN_ALL = 4_000_000


def array_of(attribute: Any, time: Usd.TimeCode, dtype: type = float) -> Array:
    values = attribute.Get(time)
    return np.array([] if values is None else values, dtype)


def _spread(mesh: Polygons, name: str, values: Array, interpolation: str) -> None:
    """Values that do not fit are left out, as Hydra leaves them."""
    rows = {"uniform": len(mesh.sizes), "faceVarying": len(mesh.corners), "constant": 1}
    count = rows.get(interpolation, len(mesh.vertices["POSITION"]))
    if len(values) < max(count, 1):
        return
    values = values[:count].reshape(count, -1)
    if interpolation == "vertex":
        mesh.vertices[name] = values
    else:
        spread = {"uniform": mesh.faces, "varying": mesh.corners, "constant": np.zeros_like(mesh.corners)}
        mesh.varying[name] = values[spread[interpolation]] if interpolation in spread else values


def _weld(mesh: Polygons, corners: Array) -> tuple[Array, Array]:
    """Give one corner for each vertex that differs in anything, and the index of each corner's."""
    keys = np.hstack([mesh.corners[corners, None], *(values[corners] for values in mesh.varying.values())]).astype(
        float
    )
    rows = np.ascontiguousarray(keys).view(f"V{8 * keys.shape[1]}") if mesh.varying else keys
    _, first, indices = np.unique(rows.ravel(), return_index=True, return_inverse=True)
    return corners[first], indices


class Meshes:
    def __init__(self, gltf: Gltf, files: Files, time: Usd.TimeCode) -> None:
        self._gltf, self._time = gltf, time
        self._materials = Materials(gltf, files)
        self._converted: dict[Sdf.Path, Converted | None] = {}
        self._known: dict[object, int | None] = {}
        self.faces_made = 0

    def forget_paths(self) -> None:
        """Another variant has other things at the same paths."""
        self._converted.clear()
        self._known.clear()

    def _primvar(self, prim: Usd.Prim, name: str | None) -> tuple[Array, str]:
        primvar = name and UsdGeom.PrimvarsAPI(prim).FindPrimvarWithInheritance(name)
        values = primvar.ComputeFlattened(self._time) if primvar else None
        if values is None or not primvar:
            return np.array([]), "constant"
        array = np.array(values, float)
        return array if primvar.GetTypeName().isArray else array[None], primvar.GetInterpolation()

    def _material(self, bound: Usd.Prim, prim: Usd.Prim) -> Converted:
        material = UsdShade.MaterialBindingAPI(bound).ComputeBoundMaterial(UsdShade.Tokens.preview)[0]
        if material:
            own = material.GetPrim()
            path = (own.GetPrimInPrototype() if own.IsInstanceProxy() else own).GetPath()
            if path not in self._converted:
                self._converted[path] = self._materials.convert(material)
            if converted := self._converted[path]:
                return converted
        (colors, _), (opacities, _) = self._primvar(prim, "displayColor"), self._primvar(prim, "displayOpacity")
        color = colors[0] if len(colors) == 1 else np.ones(3) * (1 if len(colors) else 0.5)
        plain = self._materials.plain(color, float(opacities.mean()) if len(opacities) else 1.0)
        return Converted(plain.index, color_primvar="displayColor" if len(colors) > 1 else None)

    def _polygons(self, prim: Usd.Prim) -> Polygons | None:
        if not prim.IsA(UsdGeom.Mesh) and not prim.IsA(UsdGeom.Points):
            return polygons_of_shape(prim, self._time)
        source = UsdGeom.PointBased(prim)
        points = array_of(source.GetPointsAttr(), self._time).reshape(-1, 3)
        sizes, corners = np.ones(len(points), int), np.arange(len(points))
        if prim.IsA(UsdGeom.Mesh):
            sizes = array_of(UsdGeom.Mesh(prim).GetFaceVertexCountsAttr(), self._time, int)
            corners = array_of(UsdGeom.Mesh(prim).GetFaceVertexIndicesAttr(), self._time, int)
        if not len(points) or not len(corners):
            return None
        mesh = Polygons(sizes, corners, {"POSITION": points})
        normals = self._primvar(prim, "normals")
        if not len(normals[0]):
            normals = array_of(source.GetNormalsAttr(), self._time), source.GetNormalsInterpolation()
        _spread(mesh, "NORMAL", *normals)
        return mesh

    def _sharpness(self, source: UsdGeom.Mesh, count: int) -> Sharpness:
        time = self._time
        indices, lengths = (
            array_of(source.GetCreaseIndicesAttr(), time, int),
            array_of(source.GetCreaseLengthsAttr(), time, int),
        )
        values = array_of(source.GetCreaseSharpnessesAttr(), time)
        starts = np.delete(np.arange(len(indices)), np.cumsum(lengths) - 1)
        of_vertices = np.zeros(count)
        of_vertices[array_of(source.GetCornerIndicesAttr(), time, int)] = array_of(
            source.GetCornerSharpnessesAttr(), time
        )
        return Sharpness(
            np.stack([indices[starts], indices[starts + 1]], 1),
            values if len(values) == len(starts) else np.repeat(values, lengths - 1),
            of_vertices,
            source.GetInterpolateBoundaryAttr().Get() != "edgeOnly",
        )

    def _refined(self, prim: Usd.Prim, mesh: Polygons) -> Polygons:
        """A mesh that comes with normals was meant as polygons, though exporters forget to say so."""
        source = UsdGeom.Mesh(prim)
        if not source or source.GetSubdivisionSchemeAttr().Get() in ("none", "bilinear"):
            return mesh
        if "NORMAL" in mesh.vertices | mesh.varying:
            return mesh
        sharp = self._sharpness(source, len(mesh.vertices["POSITION"]))
        for _ in range(MOST_LEVELS):
            if len(mesh.corners) <= MOST_FACES and self.faces_made < MOST_FACES_IN_ALL:
                mesh, sharp = subdivide(mesh, sharp)
        mesh.varying["NORMAL"] = mesh.smooth_normals(sharp.edges[sharp.of_edges > 0])
        if source.GetOrientationAttr().Get() == "leftHanded":
            mesh.varying["NORMAL"] *= -1
        return mesh

    def _primitive(self, mesh: Polygons, corners: Array, material: Converted, mode: int) -> Item:
        kept, indices = _weld(mesh, corners.ravel())
        columns = {name: values[mesh.corners[kept]] for name, values in mesh.vertices.items()}
        columns |= {name: values[kept] for name, values in mesh.varying.items()}
        attributes = {"POSITION": self._gltf.accessor(columns["POSITION"])}
        if "NORMAL" in columns:
            attributes["NORMAL"] = self._gltf.accessor(unit(columns["NORMAL"]))
        if (uvs := columns.get(f"primvars:{material.uv_primvar}")) is not None and uvs.shape[1] >= 2:
            attributes["TEXCOORD_0"] = self._gltf.accessor(uvs[:, :2] * (1, -1) + (0, 1))
        if (colors := columns.get(f"primvars:{material.color_primvar}")) is not None and colors.shape[1] >= 3:
            attributes["COLOR_0"] = self._gltf.accessor(colors[:, :3])
        if (weights := columns.get("weights")) is not None:
            weights = np.pad(weights, ((0, 0), (0, -weights.shape[1] % 4)))
            joints = np.argsort(-weights, 1)
            for first in range(0, (weights > 1e-4).sum(1).max(), 4):
                own = joints[:, first : first + 4]
                attributes[f"JOINTS_{first // 4}"] = self._gltf.accessor(own, np.uint16)
                attributes[f"WEIGHTS_{first // 4}"] = self._gltf.accessor(np.take_along_axis(weights, own, 1))
        targets = [
            {"POSITION": self._gltf.accessor(values)} for name, values in columns.items() if name.startswith("target")
        ]
        primitive = {"attributes": attributes, "indices": self._gltf.accessor(indices, np.uint32), "mode": mode}
        return primitive | {"material": material.index, "targets": targets}

    def _convert(
        self, prim: Usd.Prim, paints: list[tuple[Array | None, Converted]], extra: dict[str, Array]
    ) -> int | None:
        mesh = self._polygons(prim)
        if mesh is None:
            return None
        mesh.vertices |= extra
        for name in sorted({name for _, paint in paints for name in (paint.uv_primvar, paint.color_primvar) if name}):
            _spread(mesh, f"primvars:{name}", *self._primvar(prim, name))
        paint_of = np.zeros(len(mesh.sizes), int)
        for number, (faces, _) in enumerate(paints):
            if faces is not None:
                paint_of[faces[faces < len(paint_of)]] = number
        if prim.IsA(UsdGeom.Mesh):
            paint_of[array_of(UsdGeom.Mesh(prim).GetHoleIndicesAttr(), self._time, int)] = -1
        mesh = self._refined(prim, mesh)
        self.faces_made += len(mesh.sizes)

        is_cloud = prim.IsA(UsdGeom.Points)
        rows = mesh.corners[:, None] if is_cloud else mesh.triangles()
        if prim.IsA(UsdGeom.Mesh) and UsdGeom.Gprim(prim).GetOrientationAttr().Get() == "leftHanded":
            rows = rows[:, ::-1]
        paint_of = paint_of[mesh.origins[mesh.faces[rows[:, 0]]]]
        primitives = [
            self._primitive(mesh, rows[paint_of == number], paint, 0 if is_cloud else 4)
            for number, (_, paint) in enumerate(paints)
            if (paint_of == number).any()
        ]
        return self._gltf.share("meshes", {"primitives": primitives}) if primitives else None

    def convert(self, prim: Usd.Prim, extra: dict[str, Array]) -> int | None:
        """The extra columns have a row for each point: "weights", with one for each joint, and "target0" onwards."""
        paints: list[tuple[Array | None, Converted]] = [(None, self._material(prim, prim))]
        paints += [
            (array_of(UsdGeom.Subset(child).GetIndicesAttr(), self._time, int), self._material(child, prim))
            for child in prim.GetFilteredChildren(Usd.TraverseInstanceProxies())
            if child.IsA(UsdGeom.Subset) and UsdShade.MaterialBindingAPI(child).GetDirectBindingRel()
        ]
        path = (prim.GetPrimInPrototype() if prim.IsInstanceProxy() else prim).GetPath()
        key = path, tuple(paint.index for _, paint in paints), tuple(extra)
        if key not in self._known:
            try:
                self._known[key] = self._convert(prim, paints, extra)
            except (ValueError, IndexError) as error:
                raise ValueError(f"{prim.GetPath()}: {error}") from None
        return self._known[key]
