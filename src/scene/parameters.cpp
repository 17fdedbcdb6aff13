// Shader parameters in files, and which shader a mesh is drawn with.
#include "scene/parameters.h"

#include "assets/geometry.h"
#include "assets/shader/shader.h"
#include "scene/pose.h"
#include "scene/tables.h"

namespace lambent {
namespace {

Parameter decode_parameter(const Json& value, References& references) {
    if (value.is<bool>()) return value.boolean();
    if (value.is<double>()) {
        const double number = value.number();
        if (number == std::trunc(number) && std::abs(number) < 0x1p31) return static_cast<int>(number);
        return static_cast<float>(number);
    }
    if (value.is<Json::Array>()) {
        const std::size_t length = value.items().size();
        if (length < 2 || length > 4) fail("a vector has 2, 3 or 4 numbers");
        const Vec4 parts(decode_vector(value, static_cast<int>(length)));
        return length == 2 ? Parameter(Vec2(parts)) : length == 3 ? Parameter(Vec3(parts)) : parts;
    }
    Texture texture;
    Codec<Texture>::decode(texture, value.is<std::string>() ? nest_under("file", value) : value, {}, references);
    return texture;
}

}  // namespace

Json Codec<Parameters>::encode(const Parameters& values, References& references, const Parameters& baseline) {
    Json::Object object;
    for (const auto& [name, value] : baseline) {
        if (!values.contains(name)) object.emplace_back(name, Json());
    }
    for (const auto& [name, value] : values) {
        if (baseline.contains(name) && baseline.at(name) == value) continue;
        object.emplace_back(name, within(name, [&] {
                                return std::visit(
                                    [&]<class T>(const T& held) { return Codec<T>::encode(held, references); }, value);
                            }));
    }
    return object;
}

void Codec<Parameters>::decode(Parameters& out, const Json& value, const FieldInfo& /*info*/, References& references) {
    for (const auto& [name, item] : value.unique_members()) {
        out.erase(name);
        if (item) out[name] = within(name, [&] { return decode_parameter(item, references); });
    }
}

void Codec<Parameters>::check(const Parameters& values, const FieldInfo& /*info*/) {
    for (const auto& [name, value] : values) {
        within(name, [&] { std::visit([]<class T>(const T& held) { Codec<T>::check(held, FieldInfo{}); }, value); });
    }
}

Entity material_in_slot(const Scene& scene, Entity entity, std::size_t slot) {
    const std::vector<Entity>& named = scene.get<Mesh>(entity)->materials;
    if (slot < named.size() && scene.contains(named[slot]) && scene.get<Material>(named[slot])) return named[slot];
    return scene.get<Material>(entity) ? entity : Entity{};
}

const Asset<Shader>& shader_in_slot(const Scene& scene, Entity entity, std::size_t slot,
                                    const ShaderSettings& defaults) {
    const Mesh& mesh = *scene.get<Mesh>(entity);
    if (mesh.shader) return mesh.shader;
    if (const Entity owner = material_in_slot(scene, entity, slot); owner && scene.get<Material>(owner)->shader)
        return scene.get<Material>(owner)->shader;
    const Topology topology = mesh.parts[slot]->topology;
    return topology == Topology::points  ? defaults.points
           : topology == Topology::lines ? defaults.lines
                                         : defaults.mesh;
}

bool is_drawn_as_splats(const Scene& scene, Entity entity, std::size_t slot, const ShaderSettings& defaults) {
    const Geometry& geometry = *scene.get<Mesh>(entity)->parts[slot];
    if (geometry.splats || !is_scan(geometry)) return geometry.splats != nullptr;
    return geometry.normals.empty() && geometry.uvs[0].empty() && geometry.joint_weights.empty() &&
           geometry.morph_targets.empty() && !shader_in_slot(scene, entity, slot, defaults) &&
           !receiver_of(scene, entity);
}

void check_overrides(const Scene& scene, Entity entity) {
    const Mesh& mesh = *scene.get<Mesh>(entity);
    for (const auto& [name, value] : mesh.overrides) {
        std::string cause = mesh.parts.empty() ? "" : text("it has no shader, and so no parameter \"{}\"", name);
        for (std::size_t slot = 0; slot < mesh.parts.size() && !cause.empty(); ++slot) {
            const Asset<Shader>& shader = shader_in_slot(scene, entity, slot, scene.settings.shaders);
            if (!shader) continue;
            try {
                if (shader->fault.empty()) check_parameter(*shader, name, value);
                cause.clear();
            } catch (const Error& error) {
                cause = error.what();
            }
        }
        if (!cause.empty()) fail("mesh: overrides: {}", cause);
    }
}

}  // namespace lambent
