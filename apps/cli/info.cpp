// lambent info. What a file holds is gathered as JSON, and the table is printed from that.
#include <cstdio>
#include <map>
#include <ranges>
#include <set>

#include "commands.h"
#include "scene/parts.h"
#include "scene/tables.h"
#include "staging.h"

namespace lambent::cli {
namespace {

constexpr std::size_t most_entities_printed = 100;

Json count(std::size_t number) {
    return static_cast<double>(number);
}

Json list_of(const auto& items) {
    return Json::Array(std::ranges::begin(items), std::ranges::end(items));
}

void describe_geometry(const Scene& scene, Json::Object& out) {
    const std::vector<Entity> meshes = scene.all<Mesh>();
    std::map<Topology, std::size_t> corners;
    std::size_t vertices = 0;
    for (const Entity entity : meshes) {
        for (const auto& part : scene.get<Mesh>(entity)->parts) {
            corners[part->topology] += part->indices.size();
            vertices += part->positions.size();
        }
    }
    std::size_t instances = 0;
    for (const Entity entity : scene.all<Instances>()) instances += scene.get<Instances>(entity)->items.size();
    const Bounds bounds = scene.bounds();
    const auto point = [](const DVec3& at) { return list_of(std::array{at.x + 0.0, at.y + 0.0, at.z + 0.0}); };
    out.append_range(Json::Object{
        {"meshes", count(meshes.size())},
        {"vertices", count(vertices)},
        {"triangles", count(corners[Topology::triangles] / 3)},
        {"lines", count(corners[Topology::lines] / 2)},
        {"points", count(corners[Topology::points])},
        {"instances", count(instances)},
        {"skins", count(scene.all<Skin>().size())},
        {"bounds", bounds.empty() ? Json() : Json::Object{{"min", point(bounds.min)}, {"max", point(bounds.max)}}}});
}

void describe_looks(const Scene& scene, Json::Object& out) {
    const std::vector<Entity> materials = scene.all<Material>();
    std::set<const Image*> images;
    std::size_t texels = 0;
    for (const Entity entity : materials) {
        for (const Asset<Image>& image : images_of(*scene.get<Material>(entity))) {
            if (images.insert(image.data.get()).second) texels += image->size.area();
        }
    }
    std::array<std::size_t, 3> lights{};
    for (const Entity entity : scene.all<Light>()) ++lights.at(std::to_underlying(scene.get<Light>(entity)->kind));
    out.append_range(Json::Object{
        {"materials", count(materials.size())},
        {"textures", count(images.size())},
        {"texels", count(texels)},
        {"lights", Json::Object{{"sun", count(lights[0])}, {"point", count(lights[1])}, {"spot", count(lights[2])}}},
        {"cameras", list_of(camera_names(scene))}});
}

Json describe_models(const Scene& scene) {
    Json::Array models;
    std::set<const Model*> seen;
    for (const Entity owner : scene.all<ModelInstance>()) {
        const Asset<Model>& model = scene.get<ModelInstance>(owner)->model;
        if (!model || !seen.insert(model.data.get()).second) continue;
        const ModelSummary summary = summarize(*model);
        Json::Array clips;
        for (const ModelSummary::Clip& clip : summary.clips)
            clips.emplace_back(Json::Object{{"name", clip.name}, {"seconds", widen(clip.seconds)}});
        models.emplace_back(Json::Object{{"file", model.file.filename().string()},
                                         {"scenes", list_of(summary.scenes)},
                                         {"variants", list_of(summary.variants)},
                                         {"animations", std::move(clips)},
                                         {"extensions", list_of(summary.extensions)}});
    }
    return models;
}

// Depth first. Each has an address that --set takes for it, and if it is a model's, its key in "parts".
Json describe_entities(const Scene& scene) {
    std::map<Entity, std::pair<Entity, std::string>> parts;
    for (const Entity owner : scene.all<Transform>()) {
        for (const auto& [key, part] : parts_of(scene, owner)) parts[part] = {owner, key};
    }
    std::map<std::string, std::size_t> uses;
    for (const Entity entity : scene.all<Transform>()) ++uses[scene.name(entity)];
    References references{scene};
    const auto address_of = [&](Entity entity) { return Codec<Entity>::encode(entity, references).string(); };

    Json::Array entities;
    std::vector<std::pair<Entity, std::size_t>> open;
    for (const Entity root : scene.children() | std::views::reverse) open.emplace_back(root, 0);
    while (!open.empty()) {
        const auto [entity, depth] = open.back();
        open.pop_back();
        for (const Entity child : scene.children(entity) | std::views::reverse) open.emplace_back(child, depth + 1);
        Json::Array components;
        for (const ComponentType& type : component_types()) {
            if (type.name != "transform" && type.get(scene, entity)) components.emplace_back(std::string(type.name));
        }
        const std::string& name = scene.name(entity);
        const auto part = parts.find(entity);
        const bool is_part = part != parts.end();
        entities.emplace_back(
            Json::Object{{"name", name},
                         {"address", !name.empty() && uses[name] == 1 ? name
                                     : is_part ? address_of(part->second.first) + "/" + part->second.second
                                               : address_of(entity)},
                         {"part", is_part ? Json(part->second.second) : Json()},
                         {"depth", count(depth)},
                         {"components", std::move(components)}});
    }
    return entities;
}

std::vector<std::string> strings_of(const Json& list) {
    return {std::from_range, list.items() | std::views::transform(&Json::string)};
}

void print_list(const char* label, const std::vector<std::string>& words) {
    print_row(label, words.empty() ? "none" : join(words));
}

void print_model(const Json& model) {
    std::vector<std::string> clips;
    for (const Json& clip : model["animations"].items()) {
        const std::string& name = clip["name"].string();
        clips.push_back(text("{} ({:.6g} s)", name.empty() ? std::to_string(clips.size()) : '"' + name + '"',
                             clip["seconds"].number()));
    }
    print_row("model", model["file"].string());
    for (const char* key : {"scenes", "variants"}) print_row(key, list_names(strings_of(model[key])));
    print_list("animations", clips);
    print_list("extensions", strings_of(model["extensions"]));
}

void print_entities(std::span<const Json> entities) {
    print_row("entities",
              text("{}, as --set names them; where the key for \"parts\" differs, it is in brackets", entities.size()));
    for (const Json& entity : entities | std::views::take(most_entities_printed)) {
        const std::string& address = entity["address"].string();
        const std::string part = entity["part"].string_or(address);
        std::puts(text("{}{}{}{}{}", std::string(2 + 2 * std::min(entity["depth"].count(), 20uz), ' '), address,
                       part == address ? "" : " [" + part + "]", entity["components"].items().empty() ? "" : ": ",
                       join(strings_of(entity["components"])))
                      .c_str());
    }
    if (entities.size() > most_entities_printed) std::puts("  and more, which --json lists");
}

void print_table(const Json& all) {
    for (const char* key : {"meshes", "vertices", "triangles"}) print_row(key, all[key].dump());
    for (const char* key : {"lines", "points", "instances", "skins"}) {
        if (all[key].count() > 0) print_row(key, all[key].dump());
    }
    const auto corner = [&](const char* key) {
        const std::span at = all["bounds"][key].items();
        return text("{:.6g},{:.6g},{:.6g}", at[0].number(), at[1].number(), at[2].number());
    };
    print_row("bounds", all["bounds"] ? corner("min") + " to " + corner("max") + " m" : "none");
    print_row("materials", all["materials"].dump());
    print_row("textures",
              all["textures"].dump() + (all["texels"].count() ? " (" + all["texels"].dump() + " texels)" : ""));
    std::vector<std::string> lights;
    for (const auto& [kind, number] : all["lights"].members()) {
        if (number.count() > 0) lights.push_back(number.dump() + " " + kind);
    }
    print_list("lights", lights);
    print_row("cameras", list_names(strings_of(all["cameras"])));
    for (const Json& model : all["models"].items()) print_model(model);
    print_entities(all["entities"].items());
}

}  // namespace

void print_info(const Arguments& arguments) {
    Panoramas panoramas;
    const Scene scene = stage_scene(arguments, panoramas);
    Json::Object all;
    describe_geometry(scene, all);
    describe_looks(scene, all);
    all.emplace_back("models", describe_models(scene));
    all.emplace_back("entities", describe_entities(scene));
    const Json whole(std::move(all));
    arguments.json ? void(std::puts(whole.dump().c_str())) : print_table(whole);
}

}  // namespace lambent::cli
