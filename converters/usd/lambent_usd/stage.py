"""A composed stage, as glTF's nodes and scenes."""

import numpy as np
from pxr import Usd, UsdGeom, UsdLux, UsdSkel

from .files import Files
from .gltf import Array, Gltf, Item, decompose
from .meshes import Meshes, array_of
from .motion import Motion
from .optics import camera_of, has_more_than_gltf, light_of

MOST_NODES = 1_048_576
MOST_COPIES = 16_777_216
MOST_DEPTH = 200
MOST_SCENES = 32
MOST_FACES_FOR_SCENES = 1_000_000


class StageConverter:
    def __init__(self, stage: Usd.Stage, files: Files) -> None:
        self._stage, self._files, self._gltf = stage, files, Gltf()
        self._motion = Motion(stage, self._gltf, files)
        self._time = self._motion.time
        self._meshes = Meshes(self._gltf, files, self._time)
        self._metres = UsdGeom.GetStageMetersPerUnit(stage)
        self._lights: list[Item] = []
        self._top: Item = {}

    def _is_shown(self, prim: Usd.Prim) -> bool:
        if prim.GetTypeName() in ("Material", "Shader", "NodeGraph", "GeomSubset", "SkelAnimation", "BlendShape"):
            return False
        image = UsdGeom.Imageable(prim)
        return not image or (
            image.GetVisibilityAttr().Get(self._time) != "invisible"
            and image.GetPurposeAttr().Get() in ("default", "render")
        )

    def _add_node(self, parent: Item, node: Item) -> int:
        index = self._gltf.add("nodes", node)
        if index > MOST_NODES:
            raise ValueError(f"it has more than the limit of {MOST_NODES} prims, with its instances")
        parent.setdefault("children", []).append(index)
        return index

    def _mesh(self, prim: Usd.Prim, columns: dict[str, Array]) -> int | None:
        mesh = self._meshes.convert(prim, columns)
        if mesh is None and prim.GetTypeName() not in ("Mesh", "Points"):
            self._files.warnings.add(f"prims of the type {prim.GetTypeName()} are left out")
        return mesh

    def _add_instancer(self, prim: Usd.Prim, node: Item, outer: Array, depth: int) -> None:
        """Each mesh of a prototype gets a node, with all its copies."""
        instancer = UsdGeom.PointInstancer(prim)
        choices = array_of(instancer.GetProtoIndicesAttr(), self._time, int)
        places = instancer.ComputeInstanceTransformsAtTime(
            self._time, self._time, UsdGeom.PointInstancer.ExcludeProtoXform, UsdGeom.PointInstancer.IgnoreMask
        )
        if len(places) != len(choices) or not len(choices):
            return
        if len(places) * len(outer) > MOST_COPIES:
            raise ValueError(f"{prim.GetPath()} has more than the limit of {MOST_COPIES} instances")
        if instancer.GetPositionsAttr().ValueMightBeTimeVarying():
            self._files.warnings.add("a PointInstancer keeps the places of the first frame")
        is_shown = np.array(instancer.ComputeMaskAtTime(self._time) or True)
        for index, path in enumerate(instancer.GetPrototypesRel().GetForwardedTargets()):
            own = np.array(places)[(choices == index) & is_shown]
            if len(own) and (prototype := self._stage.GetPrimAtPath(path)):
                self._add_copies(prototype, node, (own[:, None] @ outer).reshape(-1, 4, 4), depth + 1)

    def _add_copies(self, prim: Usd.Prim, parent: Item, places: Array, depth: int) -> None:
        if depth > MOST_DEPTH:
            raise ValueError(f"{prim.GetPath()} lies deeper than the limit of {MOST_DEPTH}, or instances itself")
        if not self._is_shown(prim):
            return
        if source := UsdGeom.Xformable(prim):
            places = np.array(source.GetLocalTransformation(self._time)) @ places
        if prim.IsA(UsdGeom.PointInstancer):
            return self._add_instancer(prim, parent, places, depth)
        if prim.IsA(UsdGeom.Gprim) and (mesh := self._mesh(prim, {})) is not None:
            parts = {path.upper(): self._gltf.accessor(values) for path, values in decompose(places).items()}
            copies = {"EXT_mesh_gpu_instancing": {"attributes": parts}}
            self._add_node(parent, {"name": prim.GetName(), "mesh": mesh, "extensions": copies})
        for child in prim.GetFilteredChildren(Usd.TraverseInstanceProxies()):
            self._add_copies(child, parent, places, depth + 1)

    def _add_light(self, prim: Usd.Prim, node: Item) -> None:
        if found := light_of(prim, self._time, self._metres):
            node["extensions"] = {"KHR_lights_punctual": {"light": len(self._lights)}, "LAMBENT_light_face": found[1]}
            self._lights.append(found[0])
        else:
            advice = "; --env gives a sky" if "Dome" in prim.GetTypeName() else ""
            self._files.warnings.add(f"lights of the type {prim.GetTypeName()} are left out{advice}")

    def _add(self, prim: Usd.Prim, parent: Item, depth: int) -> None:
        if depth > MOST_DEPTH:
            raise ValueError(f"{prim.GetPath()} lies deeper than the limit of {MOST_DEPTH}")
        if not self._is_shown(prim):
            return
        node: Item = {"name": prim.GetName()}
        resets = prim.IsA(UsdGeom.Xformable) and UsdGeom.Xformable(prim).GetResetXformStack()
        index = self._add_node(self._top if resets else parent, node)
        self._motion.enter(prim)
        self._motion.place(prim, index)
        if prim.IsA(UsdGeom.PointInstancer):
            return self._add_instancer(prim, node, np.eye(4)[None], depth)
        if prim.IsA(UsdSkel.Skeleton):
            node["children"] = self._motion.root_joints_of(UsdSkel.Skeleton(prim))
        elif prim.IsA(UsdGeom.Gprim):
            node["mesh"] = self._mesh(prim, self._motion.deform(prim, index))
        elif prim.IsA(UsdGeom.Camera):
            node["camera"] = self._gltf.add("cameras", camera_of(prim, self._time, self._metres))
            if has_more_than_gltf(prim, self._time):
                self._files.warnings.add("a camera's lens keeps no shift and no animation")
        elif prim.HasAPI(UsdLux.LightAPI):
            self._add_light(prim, node)
        for child in prim.GetFilteredChildren(Usd.TraverseInstanceProxies()):
            self._add(child, node, depth + 1)

    def _add_scene(self, name: str) -> None:
        self._files.note_layers(self._stage)
        self._meshes.forget_paths()
        self._motion.forget_paths()
        self._top = {"name": self._files.input.stem, "scale": [self._metres] * 3}
        if UsdGeom.GetStageUpAxis(self._stage) == "Z":
            self._top["rotation"] = [-(0.5**0.5), 0, 0, 0.5**0.5]
        self._gltf.add("scenes", {"name": name, "nodes": [self._gltf.add("nodes", self._top)]})
        for prim in self._stage.GetPseudoRoot().GetFilteredChildren(Usd.TraverseInstanceProxies()):
            self._add(prim, self._top, 0)

    def _add_variants(self, prim: Usd.Prim) -> None:
        """Each variant of the default prim is a scene too, named SET=VARIANT."""
        self._stage.SetEditTarget(self._stage.GetSessionLayer())
        for name in prim.GetVariantSets().GetNames():
            choices = prim.GetVariantSet(name)
            for variant in choices.GetVariantNames():
                if len(self._gltf.root["scenes"]) > MOST_SCENES or self._meshes.faces_made > MOST_FACES_FOR_SCENES:
                    return
                choices.SetVariantSelection(variant)
                self._add_scene(f"{name}={variant}")
            choices.ClearVariantSelection()

    def convert(self) -> bytes:
        self._add_scene("default")
        if prim := self._stage.GetDefaultPrim():
            warnings = set(self._files.warnings)
            self._add_variants(prim)
            self._files.warnings = warnings
        self._gltf.root["extensions"] = {"KHR_lights_punctual": {"lights": self._lights}}
        if self._motion.clip["channels"]:
            self._gltf.add("animations", self._motion.clip)
        return self._gltf.glb()
