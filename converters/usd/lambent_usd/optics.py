"""Cameras and lights. Both face -Z, as glTF's do."""

import math

import numpy as np
from pxr import Gf, Usd, UsdGeom, UsdLux

from .gltf import Item


def camera_of(prim: Usd.Prim, time: Usd.TimeCode, metres: float) -> Item:
    """The clip planes are left to fit the scene, since exporters seldom set them."""
    camera = UsdGeom.Camera(prim).GetCamera(time)
    if camera.projection == Gf.Camera.Orthographic:
        half = 0.5 * camera.verticalAperture * Gf.Camera.APERTURE_UNIT * metres
        return {"type": "orthographic", "orthographic": {"xmag": half, "ymag": half, "znear": 0, "zfar": 0}}
    fov = math.radians(camera.GetFieldOfView(Gf.Camera.FOVVertical))
    return {"type": "perspective", "perspective": {"yfov": fov, "znear": 0}}


def has_more_than_gltf(prim: Usd.Prim, time: Usd.TimeCode) -> bool:
    source = UsdGeom.Camera(prim)
    camera = source.GetCamera(time)
    is_shifted = bool(camera.horizontalApertureOffset or camera.verticalApertureOffset)
    lengths = source.GetFocalLengthAttr()
    return is_shifted or len({lengths.Get(at) for at in lengths.GetTimeSamples()}) > 1


def light_of(prim: Usd.Prim, time: Usd.TimeCode, metres: float) -> tuple[Item, Item | None] | None:
    """Give the light, and its face if it has one. UsdLux's intensity is nits, or when it is normalised, by its area."""

    def value(name: str, otherwise: float = 0.0) -> float:
        # Before USD 21.02 they had no prefix.
        attributes = [prim.GetAttribute(name), prim.GetAttribute("inputs:" + name)]
        return float(next((given for one in attributes if one and (given := one.Get(time)) is not None), otherwise))

    color = np.array(UsdLux.LightAPI(prim).GetColorAttr().Get(time))
    if value("enableColorTemperature"):
        color *= UsdLux.BlackbodyTemperatureAsRgb(value("colorTemperature", 6500))
    peak = max(float(color.max()), 1e-9)
    nits = value("intensity", 1) * 2 ** value("exposure") * peak
    light = {"type": "point", "color": (color / peak).tolist()}
    scale = np.linalg.norm(np.array(UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(time))[:3, :3], axis=1)
    kind, radius = prim.GetTypeName(), value("radius", 0.5)

    if kind == "DistantLight":
        disc = math.pi * math.sin(math.radians(min(value("angle") / 2, 90))) ** 2
        return light | {"type": "directional", "intensity": nits * (1 if value("normalize") else disc or 1)}, None
    if kind in ("RectLight", "DiskLight"):
        is_disc = kind == "DiskLight"
        width, height = (2 * radius, 2 * radius) if is_disc else (value("width", 1), value("height", 1))
        area = width * height * scale[:2].prod() * (math.pi / 4 if is_disc else 1) if value("normalize") else 1
        return light | {"intensity": nits / (area or 1)}, {"is_disc": is_disc, "width": width, "height": height}
    if kind in ("SphereLight", "CylinderLight"):
        # A convex body shows a quarter of its surface, on average.
        surface = (
            math.pi * radius * (4 * radius if kind == "SphereLight" else 2 * value("length", 1)) * scale.mean() ** 2
        )
        light["intensity"] = nits * (1 if value("normalize") else surface) / 4 * metres**2
        if (cone := value("shaping:cone:angle", 180)) < 90:
            inner = cone * (1 - min(value("shaping:cone:softness"), 1)) * 0.999
            light |= {
                "type": "spot",
                "spot": {"innerConeAngle": math.radians(inner), "outerConeAngle": math.radians(cone)},
            }
        return light, None
    return None
