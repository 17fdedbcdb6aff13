#include "assets/fbx/optics.h"

#include "core/math.h"

namespace lambent::fbx {
namespace {

constexpr double millimetres_per_inch = 25.4;
constexpr double units_per_ortho_zoom = 30.0;  // the width of Maya's default orthographic view

enum ApertureMode { both_angles, horizontal_angle, vertical_angle, focal_length };
enum LightType { point, directional, spot, area };

int aperture_mode_of(const Object& camera) {
    return camera.integer("ApertureMode", vertical_angle);
}

// Blender's lamps have had watts since 2.8. The creator is as "Blender (stable FBX IO) - 2.79 (sub 0) - 3.7.13".
bool has_watts(const Document& document) {
    return document.is_from_blender() && !document.root()["FBXHeaderExtension"]["Creator"].string().contains(") - 2.7");
}

double positive(const Object& object, std::string_view property, double fallback) {
    const double value = object.number(property, fallback);
    return value > 1e-9 && value < 1e9 ? value : fallback;
}

}  // namespace

Signal zoom_of(const Object& attribute, const Take& take) {
    switch (aperture_mode_of(attribute)) {
        case both_angles: return take.signal(attribute, "FieldOfViewY", 40.0);
        case focal_length: return take.signal(attribute, "FocalLength", 35.0);
        default: return take.signal(attribute, "FieldOfView", 40.0);
    }
}

float fov_at(const Object& attribute, double zoom) {
    const double width = positive(attribute, "FilmWidth", 0.816);  // inches
    const double height = positive(attribute, "FilmHeight", 0.612);
    const int mode = aperture_mode_of(attribute);
    const double slope = mode == focal_length
                             ? 0.5 * height * millimetres_per_inch / zoom
                             : std::tan(0.5 * glm::radians(zoom)) * (mode == horizontal_angle ? height / width : 1.0);
    return slope > 0.0 ? std::clamp(glm::degrees(2.0 * std::atan(slope)), 0.01, 179.0) : Camera().fov;
}

// The clipping planes are left to fit the scene: a file has its editor's defaults, which often cut the model.
Camera camera_of(const Document& document, const Object& attribute, double metres_per_unit) {
    Camera camera{.fov = fov_at(attribute, zoom_of(attribute, {}).rest.x)};
    if (attribute.integer("CameraProjectionType", 0) != 1) return camera;
    const double width = positive(attribute, "OrthoZoom", 1.0) *
                         (document.is_from_blender() ? 1.0 : units_per_ortho_zoom * metres_per_unit);
    const double aspect = positive(attribute, "AspectWidth", 1.0) / positive(attribute, "AspectHeight", 1.0);
    camera.projection = Projection::orthographic;
    camera.height = std::clamp(width / std::max(aspect, 1.0), 1e-6, 1e9);
    return camera;
}

Light light_of(const Document& document, const Object& attribute, double metres_per_unit, double distance) {
    const int type = attribute.integer("LightType", point);
    Light light{.kind = type == directional            ? LightKind::sun
                        : type == spot || type == area ? LightKind::spot
                                                       : LightKind::point,
                .color = clamp(attribute.vector("Color", 1.0), 0.0, 1e6)};
    if (type == area) {
        light.outer_angle = 90.0f;
    } else if (type == spot) {
        // Angles are across the whole cone. Version 6100 has other names for them.
        const double outer = attribute.number("OuterAngle", attribute.number("Cone angle", 45.0));
        const double inner = attribute.number("InnerAngle", attribute.number("HotSpot", 0.0));
        light.outer_angle = std::clamp(0.5 * outer, 0.01, 90.0);
        light.inner_angle = std::clamp<double>(0.5 * inner, 0.0, light.outer_angle);
    }

    // Blender writes 100 times its watts. Elsewhere an Intensity of 100 makes a white surface white, and a lamp may
    // decay by any power of the distance, most often 0. An inverse square can match that at one distance only.
    double full = has_watts(document) ? 1.0 : pi;
    if (type != directional && has_watts(document)) {
        full /= 4.0 * pi;
    } else if (type != directional) {
        const double start = positive(attribute, "DecayStart", 1.0) * metres_per_unit;
        const double reach = distance > metres_per_unit ? distance : 1.0;
        full *=
            square(reach) * std::pow(std::min(start / reach, 1.0), std::clamp(attribute.integer("DecayType", 0), 0, 3));
    }
    const bool is_on = attribute.integer("CastLight", 1) != 0 && attribute.integer("CastLightOnObject", 1) != 0;
    light.intensity = is_on && full < 1e20 ? full / 100.0 : 0.0;
    return light;
}

}  // namespace lambent::fbx
