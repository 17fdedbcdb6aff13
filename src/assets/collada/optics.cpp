// Cameras and lights.
#include <algorithm>

#include "assets/collada/nodes.h"
#include "core/math.h"

namespace lambent::collada {
namespace {

std::optional<double> positive(Element parent, const char* name) {
    const std::optional<double> number = number_in(parent.child(name));
    return number > 0.0 ? number : std::nullopt;
}

std::optional<Camera> read_camera(const Document& document, Element source, double metres) {
    const Element optics = source.child("optics").child("technique_common");
    const Element lens = optics.child("perspective") ? optics.child("perspective") : optics.child("orthographic");
    if (!lens) return std::nullopt;
    const double aspect = positive(lens, "aspect_ratio").value_or(1.0);
    Camera camera;
    if (is(lens, "orthographic")) {
        // The magnification is half the view's extent.
        const double half = positive(lens, "ymag").value_or(positive(lens, "xmag").value_or(aspect) / aspect);
        camera.projection = Projection::orthographic;
        camera.height = static_cast<float>(std::clamp(2.0 * half * metres, 1e-6, 1e18));
    } else if (const auto yfov = positive(lens, "yfov")) {
        camera.fov = static_cast<float>(*yfov);
    } else if (const auto xfov = positive(lens, "xfov")) {
        camera.fov = static_cast<float>(glm::degrees(2.0 * std::atan(std::tan(glm::radians(*xfov) / 2.0) / aspect)));
    }
    camera.fov = std::clamp(camera.fov, 0.01f, 179.0f);
    // SketchUp writes the same two planes whatever the model's size.
    if (document.tool().contains("sketchup")) return camera;
    camera.near = static_cast<float>(std::min(positive(lens, "znear").value_or(0.0) * metres, 1e18));
    camera.far = static_cast<float>(std::min(positive(lens, "zfar").value_or(0.0) * metres, 1e18));
    if (camera.far <= camera.near) camera.far = 0.0f;
    return camera;
}

// Collada's lights have no unit: a colour of 1 shows a white surface as white, which takes pi lux. A lamp may fade in
// any way, or not at all, so it is matched at its distance from the origin, in the file's units.
std::optional<Light> read_light(Element source, double distance, double metres) {
    const Element kind = source.child("technique_common").find_child([](Element child) {
        return is(child, "directional") || is(child, "point") || is(child, "spot");
    });
    if (!kind) return std::nullopt;
    std::vector<double> rgb = numbers_in(kind.child("color"));
    rgb.resize(3, 1.0);
    const DVec3 color = max(DVec3(rgb[0], rgb[1], rgb[2]), 0.0);
    const double peak = std::max({color.r, color.g, color.b});
    if (!std::isnormal(peak) || !std::isfinite(rgb[0] + rgb[1] + rgb[2])) return std::nullopt;

    Light light{.color = color / peak};
    double intensity = pi * peak;
    if (!is(kind, "directional")) {
        light.kind = is(kind, "spot") ? LightKind::spot : LightKind::point;
        const double attenuation = number_in(kind.child("constant_attenuation")).value_or(1.0) +
                                   positive(kind, "linear_attenuation").value_or(0.0) * distance +
                                   positive(kind, "quadratic_attenuation").value_or(0.0) * square(distance);
        intensity *= square(distance * metres) / (attenuation > 0.0 ? attenuation : 1.0);
        // Blender has put a lamp's watts into its colour since version 2.8.
        const bool is_watts = peak >= 10.0 && source.child("extra").find_child_by_attribute("profile", "blender");
        if (is_watts) intensity = peak / (4.0 * pi);
    }
    light.intensity = static_cast<float>(std::min(intensity, 1e30));
    if (is(kind, "spot")) {
        // The angle is the whole cone's. The exponent is that of a cosine, and the fade starts where that is 0.9.
        const double outer = std::min(positive(kind, "falloff_angle").value_or(180.0) / 2.0, 90.0);
        const double bright =
            glm::degrees(std::acos(std::pow(0.9, 1.0 / positive(kind, "falloff_exponent").value_or(1e-9))));
        light.outer_angle = static_cast<float>(outer);
        light.inner_angle = static_cast<float>(std::min(bright, 0.9 * outer));
    }
    return light;
}

}  // namespace

void read_cameras_and_lights(const Document& document, const Hierarchy& hierarchy, Model& model) {
    if (document.all("instance_camera").empty() && document.all("instance_light").empty()) return;
    const double metres = model.nodes[0].transform.scale.x;
    std::vector<DMat4> root_from_node(model.nodes.size(), DMat4(1.0));
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        for (const std::uint32_t child : model.nodes[index].children)
            root_from_node[child] = root_from_node[index] * model.nodes[child].transform.matrix();
    }
    const auto place = [&](std::uint32_t node, Element source, auto member, const auto& value) {
        document.account_for(16);
        if (!value || is_in_blenders_startup(root_from_node[node][3])) return;
        if (model.nodes[node].*member) node = add_child(model, node, attribute(source, "id"));
        model.nodes[node].*member = value;
    };
    for (const Element element : hierarchy.elements) {
        for (const Element instance : element.children("instance_camera")) {
            const Element source = document.follow("camera", instance, "url");
            for (const std::uint32_t node : hierarchy.copies.at(element))
                place(node, source, &Model::Node::camera, read_camera(document, source, metres));
        }
        for (const Element instance : element.children("instance_light")) {
            const Element source = document.follow("light", instance, "url");
            for (const std::uint32_t node : hierarchy.copies.at(element)) {
                const double distance = length(DVec3(root_from_node[node][3]));
                const bool is_apart = std::isnormal(distance);
                place(node, source, &Model::Node::light,
                      read_light(source, is_apart ? distance : 1.0 / metres, metres));
            }
        }
    }
}

}  // namespace lambent::collada
