// FBX has no public specification. What is known of it comes from Autodesk's SDK manual, from the notes of Blender's
// importer and of ufbx, and from files.
#include <algorithm>
#include <set>

#include "assets/fbx/nodes.h"
#include "assets/formats.h"
#include "core/text.h"

namespace lambent {
namespace fbx {
namespace {

// What would change the picture, had it been read.
std::set<std::string_view> features_left_out(const Document& document, const Hierarchy& hierarchy,
                                             std::span<const Placed> placed, std::span<const Take> takes) {
    constexpr std::pair<std::string_view, std::string_view> subtypes[] = {{"Nurb", "NURBS surfaces"},
                                                                          {"Nurbs", "NURBS surfaces"},
                                                                          {"NurbsSurface", "NURBS surfaces"},
                                                                          {"TrimNurbsSurface", "NURBS surfaces"},
                                                                          {"NurbsCurve", "NURBS curves"},
                                                                          {"Patch", "patches"},
                                                                          {"Line", "lines"},
                                                                          {"Subdiv", "subdivision surfaces"},
                                                                          {"VertexCacheDeformer", "vertex caches"}};
    std::set<std::string_view> features;
    for (const Object& object : document.objects()) {
        for (const auto& [subtype, feature] : subtypes) {
            if (object.subtype == subtype) features.insert(feature);
        }
        if (object.kind == "Constraint" && object.subtype != "Character") features.insert("constraints");
        if (object.kind == "LayeredTexture" && object.sources.size() > 1)
            features.insert("all but one layer of layered textures");
    }
    if (document.version() < 6000 && !document.root()["Media"]["Video"].children.empty())
        features.insert("textures, before FBX 6");
    for (const auto& [node, place] : std::views::zip(hierarchy.nodes, placed)) {
        if (node.content == Node::Content::mesh && !place.use.mesh) features.insert("meshes without faces");
    }
    for (const Take& take : takes) {
        for (const auto& [object, property] : take.tracks | std::views::keys) {
            if ((object->kind == "Material" || object->kind == "Texture") &&
                !take.signal(*object, property, 0).tracks.empty())
                features.insert("animated materials");
        }
    }
    return features;
}

}  // namespace
}  // namespace fbx

Model read_fbx(const std::filesystem::path& file) {
    const Bytes bytes = read_file(file);
    const fbx::Document document(bytes);
    fbx::Hierarchy hierarchy(document);

    // The unit is the centimetre unless a file names another.
    Model model{.scenes = {{.nodes = {0}}}, .states_axes = document.settings().find("UpAxis") != nullptr};
    const std::vector<fbx::Placed> placed =
        add_nodes(document, hierarchy, read_meshes(document, hierarchy, file, model), model);
    model.nodes[0].name = file.filename().string();

    const std::vector<fbx::Take> takes = read_takes(document);
    for (const fbx::Take& take : takes) model.clips.push_back(clip_of(document, hierarchy, placed, model, take));
    if (const auto features = fbx::features_left_out(document, hierarchy, placed, takes); !features.empty())
        warn(text("{}: drawing without what is not read: {}", file.string(), join(features)));
    return model;
}

}  // namespace lambent
