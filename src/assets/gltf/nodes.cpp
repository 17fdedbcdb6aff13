#include "assets/gltf/accessor.h"
#include "assets/gltf/properties.h"
#include "assets/gltf/sections.h"
#include "core/fields.h"

namespace lambent::gltf {
namespace {

Transform read_transform(const Json& node) {
    if (const Json& numbers = node["matrix"]) {
        if (numbers.items().size() != 16) fail("a matrix has 16 numbers, not {}", numbers.items().size());
        DMat4 matrix;
        for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = numbers.items()[i].number();
        return Transform::from_matrix(matrix);
    }
    Transform transform;
    if (node["translation"]) transform.translation = decode_vector(node["translation"], 3);
    if (node["rotation"]) {
        const DVec4 xyzw = decode_vector(node["rotation"], 4);
        transform.rotation = {xyzw.w, xyzw.x, xyzw.y, xyzw.z};
    }
    if (node["scale"]) transform.scale = decode_vector(node["scale"], 3);
    return transform;
}

Camera read_camera(const Json& source) {
    Camera camera{.projection = source["type"].string_or("") == "orthographic" ? Projection::orthographic
                                                                               : Projection::perspective};
    read_properties(source, camera_properties(), camera);
    return camera;
}

Light read_light(const Document& document, const Json& reference) {
    const std::span<const Json> lights = follow(document["extensions"], "KHR_lights_punctual/lights").items();
    const Json& source = lights[checked_index("lights", lights.size(), reference)];
    const std::string& type = source["type"].string();
    Light light{.kind = type == "directional" ? LightKind::sun : type == "spot" ? LightKind::spot : LightKind::point};
    read_properties(source, light_properties(), light);
    return light;
}

std::vector<Instance> read_instances(const Document& document, const Json& attributes) {
    std::vector<Instance> instances;
    const auto read = [&]<class Element>(std::string_view name, Element /*type*/, const auto& assign) {
        if (!attributes[name]) return;
        const std::vector<Element> values = read_accessor<float>(document, attributes[name]).template as<Element>();
        if (!instances.empty() && values.size() != instances.size()) fail("its instance attributes differ in length");
        instances.resize(values.size());
        for (std::size_t i = 0; i < values.size(); ++i) assign(instances[i], values[i]);
    };
    read("TRANSLATION", Vec3(), [](Instance& instance, Vec3 value) { instance.translation = value; });
    read("ROTATION", Vec4(),
         [](Instance& instance, Vec4 value) { instance.rotation = {value.w, value.x, value.y, value.z}; });
    read("SCALE", Vec3(), [](Instance& instance, Vec3 value) { instance.scale = value; });
    read("_COLOR_0", Vec4(), [](Instance& instance, Vec4 value) { instance.color = max(value, 0.0f); });
    return instances;
}

Model::Node read_node(const Document& document, const Json& source) {
    const Json& extensions = source["extensions"];
    Model::Node node{.name = source["name"].string_or(""), .transform = read_transform(source)};
    for (const Json& child : source["children"].items()) node.children.push_back(document.index("nodes", child));
    if (source["mesh"]) {
        node.mesh = document.index("meshes", source["mesh"]);
        const Json& weights = source["weights"] ? source["weights"] : document.at("meshes", source["mesh"])["weights"];
        for (const Json& weight : weights.items()) node.morph_weights.push_back(static_cast<float>(weight.number()));
        if (source["skin"]) node.skin = document.index("skins", source["skin"]);
        node.instances = read_instances(document, extensions["EXT_mesh_gpu_instancing"]["attributes"]);
    }
    if (source["camera"]) node.camera = read_camera(document.at("cameras", source["camera"]));
    if (const Json& light = extensions["KHR_lights_punctual"]["light"]) node.light = read_light(document, light);
    // Our converters write this. Its intensity is in nits.
    if (const Json& face = extensions["LAMBENT_light_face"]; face && node.light) {
        node.light->kind = face["is_disc"].boolean_or(false) ? LightKind::disc : LightKind::rectangle;
        node.light->size = {face["width"].number_or(1.0), face["height"].number_or(1.0)};
    }
    node.visible = extensions["KHR_node_visibility"]["visible"].boolean_or(true);
    return node;
}

Model::Skeleton read_skin(const Document& document, const Json& source) {
    Model::Skeleton skin;
    for (const Json& joint : source["joints"].items()) skin.joints.push_back(document.index("nodes", joint));
    if (skin.joints.empty()) fail("it has no joints");
    if (const Json& matrices = source["inverseBindMatrices"]) {
        skin.inverse_binds = read_accessor<float>(document, matrices).as<Mat4>();
        if (skin.inverse_binds.size() < skin.joints.size()) {
            fail("it has {} inverse bind matrices for {} joints", skin.inverse_binds.size(), skin.joints.size());
        }
    }
    skin.inverse_binds.resize(skin.joints.size(), Mat4(1.0f));
    return skin;
}

// Returns the nodes without a parent, having made sure that the others hang from them.
std::vector<std::uint32_t> find_roots(const Model& model) {
    std::vector<int> parents(model.nodes.size(), 0);
    for (const Model::Node& node : model.nodes) {
        for (const std::uint32_t child : node.children) ++parents[child];
    }
    std::vector<std::uint32_t> roots;
    for (std::uint32_t index = 0; index < parents.size(); ++index) {
        if (parents[index] == 0) roots.push_back(index);
    }
    // Peel off nodes whose parents are all gone. What stays is in a cycle, or below one.
    std::vector<int> waiting = parents;
    for (std::vector<std::uint32_t> free = roots; !free.empty();) {
        const std::uint32_t index = free.back();
        free.pop_back();
        for (const std::uint32_t child : model.nodes[index].children) {
            if (--waiting[child] == 0) free.push_back(child);
        }
    }
    for (std::size_t index = 0; index < parents.size(); ++index) {
        if (waiting[index] > 0) fail("the nodes form a cycle, at or above nodes[{}]", index);
    }
    for (std::size_t index = 0; index < parents.size(); ++index) {
        if (parents[index] > 1) fail("nodes[{}] has more than one parent", index);
    }
    return roots;
}

}  // namespace

void read_nodes(const Document& document, Model& model) {
    model.nodes.reserve(document["nodes"].items().size());
    for_each_item("nodes", document["nodes"],
                  [&](const Json& node, std::size_t) { model.nodes.push_back(read_node(document, node)); });
    for_each_item("skins", document["skins"],
                  [&](const Json& skin, std::size_t) { model.skins.push_back(read_skin(document, skin)); });
    std::vector<std::uint32_t> roots = find_roots(model);

    for_each_item("scenes", document["scenes"], [&](const Json& source, std::size_t) {
        Model::Roots& scene = model.scenes.emplace_back(source["name"].string_or(""));
        for (const Json& node : source["nodes"].items()) scene.nodes.push_back(document.index("nodes", node));
    });
    if (model.nodes.empty()) {  // a library of meshes: show them
        for (std::uint32_t mesh = 0; mesh < model.meshes.size(); ++mesh) {
            model.nodes.push_back({.mesh = mesh});
            roots.push_back(mesh);
        }
        model.scenes.clear();
    }
    if (model.scenes.empty()) {
        model.scenes.push_back({.nodes = std::move(roots)});
    } else if (document["scene"]) {
        model.default_scene = document.index("scenes", document["scene"]);
    }
}

}  // namespace lambent::gltf
