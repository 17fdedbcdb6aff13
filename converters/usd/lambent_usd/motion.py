"""Animation: of transforms, of skeletons, and of points."""

from collections.abc import Callable, Sequence

import numpy as np
from pxr import Usd, UsdGeom, UsdSkel

from .files import Files
from .gltf import Array, Gltf, Item, decompose
from .meshes import array_of

MOST_SAMPLES = 4000
MOST_CACHED_POINTS = 4_000_000  # of one mesh, over all its samples


class Motion:
    """All that moves is one clip, which starts with the stage."""

    def __init__(self, stage: Usd.Stage, gltf: Gltf, files: Files) -> None:
        self._stage, self._gltf, self._files = stage, gltf, files
        self._start = stage.GetStartTimeCode()
        self.time = Usd.TimeCode(self._start) if stage.HasAuthoredTimeCodeRange() else Usd.TimeCode.EarliestTime()
        self.clip: Item = {"name": "animation", "channels": [], "samplers": []}
        self._skeletons = UsdSkel.Cache()
        self._joints: dict[object, list[int]] = {}

    def forget_paths(self) -> None:
        self._skeletons.Clear()
        self._joints.clear()

    def _frames(self, samples: Sequence[float]) -> list[float]:
        """Every frame between them too, since USD interpolates angles and glTF quaternions."""
        if len(samples) < 2:
            return []
        first, last = max(samples[0], self._start), samples[-1]
        if self._stage.GetEndTimeCode() > self._start:
            last = min(last, self._stage.GetEndTimeCode())
        step = self._stage.GetTimeCodesPerSecond() / max(self._stage.GetFramesPerSecond(), 24)
        even = np.arange(first, last, max(step, (last - first) / MOST_SAMPLES))
        frames = np.array([*even, last, *(one for one in samples if first <= one <= last)], np.float32)
        return list(np.unique(frames).tolist())

    def _add_channel(self, node: int, path: str, frames: Sequence[float], values: Array) -> None:
        seconds = (np.array(frames) - self._start) / self._stage.GetTimeCodesPerSecond()
        self.clip["channels"].append({"sampler": len(self.clip["samplers"]), "target": {"node": node, "path": path}})
        self.clip["samplers"].append({"input": self._gltf.accessor(seconds), "output": self._gltf.accessor(values)})

    def _place(self, node: int, rest: Array, frames: Sequence[float], poses: Callable[[], Array]) -> None:
        item = self._gltf.root["nodes"][node]
        if len(frames) < 2:
            item["matrix"] = rest.ravel().tolist()
            return
        item |= {path: values[0].tolist() for path, values in decompose(rest[None]).items()}
        for path, values in decompose(poses()).items():
            self._add_channel(node, path, frames, values)

    def place(self, prim: Usd.Prim, node: int) -> None:
        if source := UsdGeom.Xformable(prim):
            frames = self._frames(source.GetTimeSamples())
            rest = np.array(source.GetLocalTransformation(self.time))
            self._place(node, rest, frames, lambda: np.array([source.GetLocalTransformation(at) for at in frames]))

    def enter(self, prim: Usd.Prim) -> None:
        if prim.IsA(UsdSkel.Root):
            self._skeletons.Populate(UsdSkel.Root(prim), Usd.TraverseInstanceProxies())

    def joints_of(self, skeleton: UsdSkel.Skeleton) -> list[int]:
        """Its joints' nodes. A mesh may ask before the skeleton's own node is made."""
        if skeleton.GetPath() in self._joints:
            return self._joints[skeleton.GetPath()]
        query = self._skeletons.GetSkelQuery(skeleton)
        rest = query.ComputeJointLocalTransforms(self.time) if query else None
        nodes = self._joints[skeleton.GetPath()] = []
        if not rest:
            return nodes
        frames = self._frames(query.GetAnimQuery().GetJointTransformTimeSamples() if query.GetAnimQuery() else [])
        poses = np.array([query.ComputeJointLocalTransforms(at) for at in frames])
        for index, name in enumerate(query.GetJointOrder()):
            nodes.append(self._gltf.add("nodes", {"name": str(name).rpartition("/")[2], "children": []}))
            self._place(nodes[-1], np.array(rest[index]), frames, poses[:, index].copy if frames else np.array([]).copy)
            if (parent := query.GetTopology().GetParent(index)) >= 0:
                self._gltf.root["nodes"][nodes[parent]]["children"].append(nodes[-1])
        return nodes

    def root_joints_of(self, skeleton: UsdSkel.Skeleton) -> list[int]:
        nodes = self.joints_of(skeleton)
        return [node for i, node in enumerate(nodes) if self._skeletons.GetSkelQuery(skeleton).GetTopology().IsRoot(i)]

    def _skin(
        self, query: UsdSkel.SkinningQuery, skeleton: UsdSkel.Skeleton, node: Item, count: int
    ) -> dict[str, Array]:
        joints = self.joints_of(skeleton)
        influences = query.ComputeVaryingJointInfluences(count, self.time) if query.HasJointInfluences() else None
        binds = array_of(skeleton.GetBindTransformsAttr(), self.time)
        if not joints or not influences or len(binds) != len(joints):
            return {}
        indices, shares = (np.array(values).reshape(count, -1) for values in influences)
        if own_order := query.GetJointOrder():
            names = list(skeleton.GetJointsAttr().Get())
            indices = np.array([names.index(name) if name in names else 0 for name in own_order])[indices]
        used, columns = np.unique(indices, return_inverse=True)
        weights = np.zeros((count, len(used)), np.float32)
        np.add.at(weights, (np.arange(count)[:, None], columns.reshape(count, -1)), shares)
        inverse_binds = np.array(query.GetGeomBindTransform(self.time)) @ np.linalg.inv(binds[used])
        skin = {"joints": [joints[i] for i in used], "inverseBindMatrices": self._gltf.accessor(inverse_binds)}
        node["skin"] = self._gltf.share("skins", skin)
        return {"weights": weights}

    def _blend_shapes(self, prim: Usd.Prim, skeleton: UsdSkel.Skeleton, node: int, count: int) -> list[Array]:
        binding = UsdSkel.BindingAPI(prim)
        animation = self._skeletons.GetSkelQuery(skeleton).GetAnimQuery()
        known = list(animation.GetBlendShapeOrder()) if animation else []
        targets, places = [], []
        for name, path in zip(
            binding.GetBlendShapesAttr().Get() or [], binding.GetBlendShapeTargetsRel().GetTargets(), strict=False
        ):
            if name in known and (shape := UsdSkel.BlendShape(self._stage.GetPrimAtPath(path))):
                indices = array_of(shape.GetPointIndicesAttr(), self.time, int)
                targets.append(np.zeros((count, 3)))
                targets[-1][indices if len(indices) else ...] = array_of(shape.GetOffsetsAttr(), self.time).reshape(
                    -1, 3
                )
                places.append(known.index(name))
        if targets and (rest := animation.ComputeBlendShapeWeights(self.time)):
            self._gltf.root["nodes"][node]["weights"] = np.array(rest)[places].tolist()
            if frames := self._frames(animation.GetBlendShapeWeightTimeSamples()):
                weights = np.array([animation.ComputeBlendShapeWeights(at) for at in frames])
                self._add_channel(node, "weights", frames, weights[:, places].ravel())
        return targets

    def _point_cache(self, points: Usd.Attribute, node: int) -> list[Array]:
        """Each sample is a morph target."""
        rest = array_of(points, self.time)
        samples = [at for at in points.GetTimeSamples() if at >= self._start]
        if len(samples) < 2:
            return []
        kept = np.linspace(0, len(samples) - 1, np.clip(MOST_CACHED_POINTS // len(rest), 2, min(len(samples), 256)))
        frames = [samples[round(place)] for place in kept]
        poses = [array_of(points, Usd.TimeCode(at)) for at in frames]
        if any(pose.shape != rest.shape for pose in poses):
            self._files.warnings.add("a mesh whose number of points changes keeps those of the first frame")
            return []
        self._add_channel(node, "weights", frames, np.eye(len(frames)).ravel())
        return [pose - rest for pose in poses]

    def deform(self, prim: Usd.Prim, node: int) -> dict[str, Array]:
        """Bind a mesh's node to what moves its points, and give the columns that those need."""
        points = UsdGeom.PointBased(prim).GetPointsAttr() if prim.IsA(UsdGeom.PointBased) else None
        count = len(points.Get(self.time) or []) if points else 0
        if not count:
            return {}
        columns, targets = {}, []
        query, skeleton = self._skeletons.GetSkinningQuery(prim), UsdSkel.BindingAPI(prim).GetInheritedSkeleton()
        if query and skeleton:
            columns = self._skin(query, skeleton, self._gltf.root["nodes"][node], count)
            targets = self._blend_shapes(prim, skeleton, node, count)
        return columns | {f"target{i}": offsets for i, offsets in enumerate(targets or self._point_cache(points, node))}
