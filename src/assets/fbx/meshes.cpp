#include "assets/fbx/meshes.h"

#include <algorithm>

#include "assets/fbx/materials.h"
#include "core/parallel.h"
#include "core/text.h"

namespace lambent::fbx {
namespace {

// The polygons that have one material slot and one colour texture of their own.
using Group = std::vector<std::uint32_t>;

struct Source {
    const Object* object = nullptr;
    Polygons polygons;
    Deformers deformers;
    std::vector<Group> groups;
    // Instances whose materials need the same of a group share its geometry.
    std::map<std::pair<std::size_t, VertexNeeds>, std::shared_ptr<Geometry>> parts;
};

std::vector<Group> group_polygons(const Polygons& polygons) {
    std::map<std::pair<std::int32_t, std::int32_t>, Group> groups;
    for (std::uint32_t polygon = 0; polygon < polygons.size(); ++polygon) {
        if (polygons.starts[polygon + 1] - polygons.starts[polygon] < 3) continue;  // a loose edge or vertex
        const Corner corner = polygons.first_corner(polygon);
        const std::int32_t texture = polygons.textures.empty() ? -1 : polygons.textures[0].at(corner, -1);
        groups[{polygons.materials.at(corner, 0), texture}].push_back(polygon);
    }
    return {std::from_range, groups | std::views::values | std::views::as_rvalue};
}

// A slot counts through the materials that are connected to the node, so instances may differ in them.
std::vector<Surface> surfaces_of(const Object& node, const Source& source) {
    const std::vector<const Object*> materials = node.sources_of("Material");
    const std::vector<const Object*> textures = node.sources_of("Texture");
    std::vector<Surface> surfaces;
    for (const Group& group : source.groups) {
        const Corner corner = source.polygons.first_corner(group[0]);
        const std::size_t slot = source.polygons.materials.at(corner, 0);
        Surface& surface = surfaces.emplace_back();
        if (!materials.empty()) surface.material = materials[slot < materials.size() ? slot : 0];
        surface.has_vertex_colors = !surface.material && source.polygons.colors;
        for (const Layer<std::int32_t>& layer : source.polygons.textures) {
            const std::size_t texture = layer.at(corner, -1);
            if (texture < textures.size()) surface.textures.emplace_back(layer.name, textures[texture]);
        }
    }
    return surfaces;
}

// Gives each different item a number, in the order of their first use.
template <class Item>
struct Numbering {
    std::vector<Item> items;
    std::map<Item, std::uint32_t> numbers;

    std::uint32_t operator()(const Item& item) {
        const auto [entry, is_new] = numbers.try_emplace(item, items.size());
        if (is_new) items.push_back(item);
        return entry->second;
    }
};

void for_each_source(std::vector<Source>& sources, std::span<const std::string> names,
                     const std::function<void(Source&)>& work) {
    parallel_for(sources.size(), [&](std::size_t i) { within(names[i], [&] { work(sources[i]); }); });
}

}  // namespace

std::vector<MeshUse> read_meshes(const Document& document, const Hierarchy& hierarchy,
                                 const std::filesystem::path& file, Model& model) {
    Numbering<const Object*> objects;
    std::vector<Source> sources;
    std::vector<std::string> names;  // for messages; the mesh itself most often has none
    for (const Node& node : hierarchy.nodes) {
        if (node.content != Node::Content::mesh || objects(node.attribute) < sources.size()) continue;
        sources.push_back({node.attribute});
        names.push_back(text("mesh \"{}\"", node.model->name));
    }
    for_each_source(sources, names, [&](Source& source) {
        source.polygons = read_polygons(document, *source.object->record);
        source.deformers = read_deformers(document, *source.object, source.polygons);
        source.groups = group_polygons(source.polygons);
    });
    for (const auto& [source, name] : std::views::zip(sources, names)) {
        if (!source.polygons.flaws.empty())
            warn(text("{}: {}: {}; drawing it without what is missing", file.string(), name,
                      join(source.polygons.flaws, "; ")));
    }

    Numbering<Surface> surfaces;
    Numbering<std::pair<std::uint32_t, std::vector<std::uint32_t>>> meshes;  // a source, and its groups' surfaces
    std::vector<MeshUse> uses(hierarchy.nodes.size());
    for (const auto& [node, use] : std::views::zip(hierarchy.nodes, uses)) {
        if (node.content != Node::Content::mesh) continue;
        const Source& source = sources[objects(node.attribute)];
        const Deformers& deformers = source.deformers;
        if (source.groups.empty()) continue;
        document.spend(64 * (source.groups.size() + deformers.clusters.size() + deformers.channels.size() +
                             deformers.shapes.size()));
        std::vector<std::uint32_t> materials;
        for (const Surface& surface : surfaces_of(*node.model, source)) materials.push_back(surfaces(surface));
        use = {meshes({objects(node.attribute), materials}), source.polygons.origin, deformers.clusters,
               deformers.channels};
    }

    Materials materials = read_materials(document, surfaces.items, file);
    model.materials = std::move(materials.materials);
    for (const auto& [source, surface_of_group] : meshes.items) {
        std::vector<Model::Part>& parts = model.meshes.emplace_back();
        for (const std::uint32_t surface : surface_of_group) {
            std::shared_ptr<Geometry>& geometry = sources[source].parts[{parts.size(), materials.needs[surface]}];
            if (!geometry) geometry = std::make_shared<Geometry>();
            parts.push_back({geometry, surface});
        }
    }
    for_each_source(sources, names, [&](Source& source) {
        PartBuilder builder(document, source.polygons, source.deformers);
        for (const auto& [key, geometry] : source.parts)
            *geometry = builder.build(source.groups[key.first], key.second);
        source = {};
    });
    return uses;
}

}  // namespace lambent::fbx
