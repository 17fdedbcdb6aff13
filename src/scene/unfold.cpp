#include "scene/unfold.h"

#include <charconv>
#include <mutex>
#include <ranges>

#include "assets/conventions.h"
#include "core/text.h"

namespace lambent {
namespace {

std::vector<Entity> materials_of(const Unfolded& unfolded, const Model::Node& node, Model::Index variant) {
    std::vector<Entity> materials;
    if (!node.mesh) return materials;
    for (const Model::Part& part : unfolded.source.model->meshes[*node.mesh]) {
        const auto other = variant ? part.material_of_variant.find(*variant) : part.material_of_variant.end();
        materials.push_back(
            unfolded.materials[other == part.material_of_variant.end() ? part.material : other->second]);
    }
    return materials;
}

// What the instance adds to its model's own axes and units: a rotation and a uniform scale.
Transform correction_of(const ModelInstance& instance) {
    constexpr double metres[] = {1.0, 0.001, 0.01, 1.0, 0.0254, 0.3048};  // in the order of Units
    return y_up_in_metres(instance.model->states_axes   ? UpAxis::y
                          : instance.up == UpAxis::file ? instance.model->usual_up
                                                        : instance.up,
                          instance.model->states_units ? 1.0 : metres[std::to_underlying(instance.units)]);
}

Transform corrected(const Transform& correction, Transform root) {
    root.translation = correction.rotation * (correction.scale * root.translation);
    root.rotation = correction.rotation * root.rotation;
    root.scale *= correction.scale;
    return root;
}

// The entities stay, with all that was done to them.
void correct_again(Scene& scene, Entity owner, const Unfolded& unfolded, const ModelInstance& wanted) {
    const Transform before = correction_of(unfolded.source);
    const Transform undo{.rotation = conjugate(before.rotation), .scale = 1.0 / before.scale};
    for (std::size_t index = 0; index < unfolded.nodes.size(); ++index) {
        if (!scene.contains(unfolded.nodes[index]) || scene.parent(unfolded.nodes[index]) != owner) continue;
        Transform& root = scene.edit<Transform>(unfolded.nodes[index]);
        // Rounding would make a root that nobody moved count as changed, when the scene is saved.
        const Transform& original = wanted.model->nodes[index].transform;
        const bool was_moved = root.matrix() != corrected(before, original).matrix();
        root = corrected(correction_of(wanted), was_moved ? corrected(undo, root) : original);
    }
}

// Entities that smooth one geometry alike share the result, in any scene: saving compares them with a fresh one's.
std::shared_ptr<const Geometry> smoothed(const std::shared_ptr<const Geometry>& source, float angle) {
    if (angle == 0.0f || !source->normals.empty() || source->topology != Topology::triangles) return source;
    using Weak = std::weak_ptr<const Geometry>;
    static std::map<std::pair<const Geometry*, float>, std::pair<Weak, Weak>> cache;
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (std::has_single_bit(cache.size()))
        std::erase_if(cache, [](const auto& entry) { return entry.second.second.expired(); });
    auto& [known_source, known] = cache[{source.get(), angle}];
    if (auto found = known.lock(); found && !known_source.expired()) return found;
    auto geometry = std::make_shared<Geometry>(*source);
    generate_normals(*geometry, angle);
    known_source = source;
    known = geometry;
    return geometry;
}

void add_contents(Scene& scene, const ModelInstance& source, const Model::Node& node, Entity entity) {
    if (!node.visible) scene.set(entity, Visibility{false});
    if (node.camera) scene.set(entity, *node.camera);
    if (node.light) scene.set(entity, *node.light);
    if (!node.mesh) return;
    Mesh& mesh = scene.edit<Mesh>(entity);
    mesh.morph_weights = node.morph_weights;
    for (const Model::Part& part : source.model->meshes[*node.mesh])
        mesh.parts.push_back(smoothed(part.geometry, source.smooth));
    if (!node.instances.empty()) scene.set(entity, Instances{.items = node.instances, .include_children = false});
}

void smooth_again(Scene& scene, const Unfolded& unfolded, const ModelInstance& wanted) {
    for (const auto& [entity, node] : std::views::zip(unfolded.nodes, wanted.model->nodes)) {
        if (!node.mesh || !scene.contains(entity) || !scene.get<Mesh>(entity)) continue;
        for (auto [own, part] : std::views::zip(scene.edit<Mesh>(entity).parts, wanted.model->meshes[*node.mesh]))
            own = smoothed(part.geometry, wanted.smooth);
    }
}

void create_entities(Scene& scene, Entity owner, const Model::Roots& roots, Unfolded& unfolded) {
    const Model& model = *unfolded.source.model;
    std::vector<Model::Index> parents(model.nodes.size());
    for (std::uint32_t index = 0; index < model.nodes.size(); ++index) {
        for (const std::uint32_t child : model.nodes[index].children) parents[child] = index;
    }
    enum class Role { left_out, joint, shown };
    std::vector<Role> roles(model.nodes.size(), Role::left_out);
    for (std::vector<std::uint32_t> open = roots.nodes; !open.empty();) {
        const std::uint32_t index = open.back();
        open.pop_back();
        if (std::exchange(roles[index], Role::shown) == Role::shown) continue;
        open.append_range(model.nodes[index].children);
        // A skeleton outside the scene still places the mesh.
        const Model::Index skin = model.nodes[index].skin;
        for (const std::uint32_t joint :
             skin ? std::span(model.skins[*skin].joints) : std::span<const std::uint32_t>()) {
            for (Model::Index step = joint; step && roles[*step] == Role::left_out; step = parents[*step])
                roles[*step] = Role::joint;
        }
    }

    // Created in the file's order, so that its first camera is the scene's.
    unfolded.nodes.assign(model.nodes.size(), Entity());
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        if (roles[index] != Role::left_out) unfolded.nodes[index] = create_detached(scene, model.nodes[index].name);
    }
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const Model::Node& node = model.nodes[index];
        const Entity entity = unfolded.nodes[index];
        if (!entity) continue;
        const Entity parent =
            parents[index].transform([&](std::uint32_t above) { return unfolded.nodes[above]; }).value_or(owner);
        attach(scene, entity, parent ? parent : owner);
        const bool is_root = !parents[index] || !parent;
        scene.set(entity, is_root ? corrected(correction_of(unfolded.source), node.transform) : node.transform);
        if (roles[index] != Role::shown) continue;
        add_contents(scene, unfolded.source, node, entity);
        if (!node.skin) continue;
        Skin skin{.inverse_binds = model.skins[*node.skin].inverse_binds};
        for (const std::uint32_t joint : model.skins[*node.skin].joints) skin.joints.push_back(unfolded.nodes[joint]);
        scene.set(entity, std::move(skin));
    }
    for (const Model::NamedMaterial& material : model.materials) {
        unfolded.materials.push_back(scene.create(material.name, owner));
        scene.set(unfolded.materials.back(), material.material);
    }
}

}  // namespace

std::uint32_t index_of_name(std::string_view kind, const std::vector<std::string>& names, const std::string& wanted) {
    auto index = static_cast<std::uint32_t>(std::ranges::find(names, wanted) - names.begin());
    if (index == names.size() && wanted.find_first_not_of("0123456789") == std::string::npos) {
        std::from_chars(wanted.data(), wanted.data() + wanted.size(), index);
    }
    if (index < names.size()) return index;
    std::vector<std::string> listed;
    listed.reserve(names.size());
    for (const std::string& name : names)
        listed.push_back(name.empty() ? text("{}", listed.size()) : text("\"{}\"", name));
    fail("no {} \"{}\"; there {}", kind, wanted,
         names.empty() ? "are none" : (names.size() == 1 ? "is " : "are ") + join(listed));
}

void unfold(Scene& scene, Entity owner, Unfolded& unfolded) {
    const ModelInstance wanted = scene.get<ModelInstance>(owner) ? *scene.get<ModelInstance>(owner) : ModelInstance();
    std::uint32_t roots = 0;
    Model::Index variant;
    if (wanted.model) {
        roots = wanted.scene.empty() ? wanted.model->default_scene
                                     : index_of_name("scene", summarize(*wanted.model).scenes, wanted.scene);
        if (!wanted.variant.empty()) variant = index_of_name("variant", wanted.model->variants, wanted.variant);
    }
    if (wanted.model != unfolded.source.model || wanted.scene != unfolded.source.scene) {
        for (const auto* entities : {&unfolded.materials, &unfolded.nodes}) {
            for (const Entity entity : *entities | std::views::reverse) {
                if (scene.contains(entity)) scene.destroy(entity);
            }
        }
        unfolded = {.source = wanted, .link = unfolded.link};
        const std::vector<Entity> others(std::from_range, scene.children(owner));
        if (wanted.model) create_entities(scene, owner, wanted.model->scenes[roots], unfolded);
        // The model's entities come first, as they do once the scene has been saved and loaded.
        for (const Entity other : others) scene.set_parent(other, owner);
        if (scene.get<Animator>(owner)) scene.edit<Animator>(owner);
    } else {
        if (wanted.model && (wanted.up != unfolded.source.up || wanted.units != unfolded.source.units))
            correct_again(scene, owner, unfolded, wanted);
        if (wanted.model && wanted.smooth != unfolded.source.smooth) smooth_again(scene, unfolded, wanted);
        if (std::exchange(unfolded.source, wanted).variant == wanted.variant) return;
    }
    for (std::size_t index = 0; index < unfolded.nodes.size(); ++index) {
        const Entity entity = unfolded.nodes[index];
        if (!scene.contains(entity) || !scene.get<Mesh>(entity)) continue;
        scene.edit<Mesh>(entity).materials = materials_of(unfolded, wanted.model->nodes[index], variant);
    }
}

}  // namespace lambent
