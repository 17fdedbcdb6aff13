"""UsdPreviewSurface, as glTF's material. Textures are repacked where the two use other channels."""

import io
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image
from pxr import Sdf, Usd, UsdShade

from .files import Files, anchored
from .gltf import Array, Gltf, Item

WRAPS = {"clamp": 33071, "black": 33071, "mirror": 33648}
REPEAT = 10497
CHANNELS = {"r": [0], "g": [1], "b": [2], "a": [3], "rgb": [0, 1, 2]}
# The plain inputs of MaterialX's surfaces and of OmniPBR, for a material that has no preview.
OTHER_NAMES = {
    "diffuseColor": ("base_color", "diffuse_color_constant"),
    "roughness": ("specular_roughness", "reflection_roughness_constant"),
    "metallic": ("metalness", "base_metalness", "metallic_constant"),
}


@dataclass(frozen=True)
class Map:
    """Channels of a UsdUVTexture."""

    asset: str
    channels: str
    scale: tuple[float, ...]
    bias: tuple[float, ...]
    space: str
    wraps: tuple[int, int]
    primvar: str
    transform: tuple[float, ...]  # degrees, scale and translation


@dataclass
class Converted:
    index: int
    uv_primvar: str | None = None
    color_primvar: str | None = None


def _source(shader: UsdShade.Shader, name: str) -> Usd.Attribute | None:
    found = shader.GetInput(name).GetValueProducingAttributes() if shader.GetInput(name) else []
    return found[0] if found else None


def _value(shader: UsdShade.Shader, name: str, otherwise: Any) -> Any:
    source = _source(shader, name)
    value = source.Get(Usd.TimeCode.EarliestTime()) if source else None
    return otherwise if value is None else value


def _upstream(shader: UsdShade.Shader, name: str, kind: str) -> UsdShade.Shader | None:
    source = _source(shader, name)
    if not source or not UsdShade.Output.IsOutput(source):
        return None
    node = UsdShade.Shader(source.GetPrim())
    return node if kind in (node.GetShaderId() or "") else None


def _linear(values: Array) -> Array:
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def _encoded(values: Array) -> Array:
    return np.where(values <= 0.0031308, 12.92 * values, 1.055 * np.maximum(values, 0) ** (1 / 2.4) - 0.055)


class Materials:
    def __init__(self, gltf: Gltf, files: Files) -> None:
        self._gltf, self._files = gltf, files
        self._images: dict[object, int] = {}
        self._contents: dict[str, bytes | None] = {}

    def plain(self, color: Array, opacity: float) -> Converted:
        """For what has only a display colour."""
        factors = {"baseColorFactor": [*color.tolist(), opacity], "metallicFactor": 0, "roughnessFactor": 0.5}
        material = {"name": "default", "doubleSided": True, "pbrMetallicRoughness": factors}
        return Converted(self._gltf.share("materials", material | ({"alphaMode": "BLEND"} if opacity < 1 else {})))

    def _read(self, asset: str) -> bytes | None:
        if asset not in self._contents:
            contents = self._contents[asset] = self._files.read(asset)
            try:
                if contents is not None:
                    Image.open(io.BytesIO(contents)).load()
            except (OSError, SyntaxError, Image.DecompressionBombError):
                self._files.warnings.add(
                    f"{asset} is damaged, or of a format such as EXR that is not read; drawing without it"
                )
                self._contents[asset] = None
        return self._contents[asset]

    def _map(self, surface: UsdShade.Shader, name: str) -> Map | None:
        texture = _upstream(surface, name, "UsdUVTexture")
        file, output = texture and _source(texture, "file"), _source(surface, name)
        path = file.Get(Usd.TimeCode.EarliestTime()) if file else None
        if not file or not output or not isinstance(path, Sdf.AssetPath) or not path.path:
            return None
        asset = path.resolvedPath or anchored(file.GetPropertyStack(Usd.TimeCode.EarliestTime())[0].layer, path.path)
        if "<UDIM>" in asset:
            self._files.warnings.add("of a texture in UDIM tiles, only the first is read")
        asset = asset.replace("<UDIM>", "1001")
        if self._read(asset) is None:
            return None
        moved = _upstream(texture, "st", "UsdTransform2d")
        reader = _upstream(moved, "in", "UsdPrimvarReader") if moved else _upstream(texture, "st", "UsdPrimvarReader")
        transform = (0, 1, 1, 0, 0)
        if moved:
            transform = (
                _value(moved, "rotation", 0),
                *_value(moved, "scale", (1, 1)),
                *_value(moved, "translation", (0, 0)),
            )
        return Map(
            asset,
            output.GetBaseName() if output.GetBaseName() in CHANNELS else "rgb",
            tuple(np.broadcast_to(_value(texture, "scale", 1.0), 4).tolist()),
            tuple(np.broadcast_to(_value(texture, "bias", 0.0), 4).tolist()),
            _value(texture, "sourceColorSpace", "auto"),
            (WRAPS.get(_value(texture, "wrapS", ""), REPEAT), WRAPS.get(_value(texture, "wrapT", ""), REPEAT)),
            _value(reader, "varname", "st") if reader else "st",
            transform,
        )

    def _open(self, source: Map) -> Image.Image:
        return Image.open(io.BytesIO(self._read(source.asset) or b""))

    def _bytes(self, source: Map, size: tuple[int, int], role: str) -> Array:
        """Its channels after their scale and bias, as glTF encodes that role. Each is looked up in a table."""
        image = self._open(source)
        if image.mode.startswith("I"):
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        texels = np.asarray(image.convert("RGBA").resize(size))
        is_srgb = source.space == "sRGB" or (source.space == "auto" and role == "color")
        columns = []
        for channel in CHANNELS[source.channels]:
            table = np.arange(256) / 255
            table = _linear(table) if is_srgb and channel < 3 else table
            if role != "normal":
                table = table * source.scale[channel] + source.bias[channel]
            elif any(source.bias):  # exporters often leave the unpacking out
                table = (table * source.scale[channel] + source.bias[channel]) / 2 + 0.5
            table = np.clip(_encoded(table) if role == "color" else table, 0, 1)
            columns.append(np.round(255 * table).astype(np.uint8)[texels[..., channel]])
        return np.stack(columns, -1)

    def _image(self, parts: tuple[tuple[Map, str, str], ...]) -> int:
        """Each part is a map, the channels that it goes to, and its role."""
        size = max((self._open(source).size for source, _, _ in parts), key=math.prod)
        texels = np.full((size[1], size[0], 4), 255, np.uint8)
        for source, channels, role in parts:
            target = CHANNELS[channels]
            texels[..., target] = self._bytes(source, size, role)[..., : len(target)]
        # A TIFF with no compression is the quickest to write and to read.
        file = io.BytesIO()
        Image.fromarray(texels if (texels[..., 3] < 255).any() else texels[..., :3]).save(file, "TIFF")
        return self._gltf.share("images", {"bufferView": self._gltf.view(file.getvalue())})

    def _texture(self, *wanted: tuple[Map | None, str, str]) -> Item | None:
        parts = tuple((source, channels, role) for source, channels, role in wanted if source)
        if not parts:
            return None
        if parts not in self._images:
            self._images[parts] = self._image(parts)
        first = parts[0][0]
        sampler = self._gltf.share("samplers", {"wrapS": first.wraps[0], "wrapT": first.wraps[1]})
        # V runs the other way in glTF, both before the transform and after it.
        degrees, wide, high, right, up = first.transform
        turn = math.radians(degrees)
        offset = [right - high * math.sin(turn), 1 - up - high * math.cos(turn)]
        return {
            "index": self._gltf.share("textures", {"source": self._images[parts], "sampler": sampler}),
            "extensions": {"KHR_texture_transform": {"offset": offset, "rotation": turn, "scale": [wide, high]}},
        }

    def convert(self, material: UsdShade.Material) -> Converted | None:
        surfaces = [material.ComputeSurfaceSource(context)[0] for context in ("", "mtlx", "mdl")]
        surface = next(filter(None, surfaces), None)
        if surface is None or "UsdPreviewSurface" not in (surface.GetShaderId() or ""):
            self._files.warnings.add("materials that have no UsdPreviewSurface keep at most their plain colours")
        if surface is None:
            return None
        names = (
            "diffuseColor",
            "opacity",
            "roughness",
            "metallic",
            "emissiveColor",
            "normal",
            "occlusion",
            "clearcoat",
        )
        maps = {name: self._map(surface, name) for name in names}
        reader = _upstream(surface, "diffuseColor", "UsdPrimvarReader")

        def factor(name: str, default: float, count: int = 1) -> list[float]:
            value = default
            for each in (*OTHER_NAMES.get(name, ()), name):
                value = _value(surface, each, value)
            is_mapped = maps.get(name) or (reader and name == "diffuseColor")
            return list(np.resize(np.array(1 if is_mapped else value, float), count).tolist())

        (opacity,), (threshold,) = factor("opacity", 1), factor("opacityThreshold", 0)
        glow = factor("emissiveColor", 0, 3)
        strength = max(*glow, 1)
        is_specular = _value(surface, "useSpecularWorkflow", 0)
        base = {
            "baseColorFactor": [*factor("diffuseColor", 0.18, 3), opacity],
            "baseColorTexture": self._texture((maps["diffuseColor"], "rgb", "color"), (maps["opacity"], "a", "data")),
            "metallicFactor": 0 if is_specular else factor("metallic", 0)[0],
            "roughnessFactor": factor("roughness", 0.5)[0],
            "metallicRoughnessTexture": self._texture(
                (maps["roughness"], "g", "data"), (maps["metallic"], "b", "data")
            ),
        }
        coat = {
            "clearcoatFactor": factor("clearcoat", 0)[0],
            "clearcoatTexture": self._texture((maps["clearcoat"], "r", "data")),
            "clearcoatRoughnessFactor": factor("clearcoatRoughness", 0.01)[0],
        }
        layers = {"emissive_strength": {"emissiveStrength": strength}, "clearcoat": coat}
        if is_specular:
            layers["specular"] = {"specularColorFactor": [part / 0.04 for part in factor("specularColor", 0, 3)]}
        else:
            layers["ior"] = {"ior": factor("ior", 1.5)[0]}
        item = {
            "name": material.GetPrim().GetName(),
            "doubleSided": True,
            "pbrMetallicRoughness": base,
            "alphaMode": "MASK" if threshold > 0 else "BLEND" if opacity < 1 or maps["opacity"] else "OPAQUE",
            "alphaCutoff": threshold,
            "emissiveFactor": [part / strength for part in glow],
            "emissiveTexture": self._texture((maps["emissiveColor"], "rgb", "color")),
            "normalTexture": self._texture((maps["normal"], "rgb", "normal")),
            "occlusionTexture": self._texture((maps["occlusion"], "r", "data")),
            "extensions": {f"KHR_materials_{name}": layer for name, layer in layers.items()},
        }
        uvs = next((source.primvar for source in maps.values() if source), None)
        return Converted(self._gltf.share("materials", item), uvs, _value(reader, "varname", None) if reader else None)
