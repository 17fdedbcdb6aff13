// The commands that only print.
#include <cstdio>
#include <map>
#include <set>

#include "commands.h"
#include "staging.h"

namespace lambent::cli {
namespace {

void print_row(const char* label, const std::string& value) {
    std::printf("%-11s %s\n", label, value.c_str());
}

std::string brief(double number) {
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.6g", number + 0.0);  // adding 0 turns -0 into 0
    return digits;
}

std::string brief(const DVec3& point) {
    return brief(point.x) + "," + brief(point.y) + "," + brief(point.z);
}

std::string joined(const std::vector<std::string>& words) {
    std::string list;
    for (const std::string& word : words) list += (list.empty() ? "" : ", ") + word;
    return words.empty() ? "none" : list;
}

void print_geometry(const Scene& scene) {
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

    print_row("meshes", std::to_string(meshes.size()));
    print_row("vertices", std::to_string(vertices));
    print_row("triangles", std::to_string(corners[Topology::triangles] / 3));
    if (corners[Topology::lines]) print_row("lines", std::to_string(corners[Topology::lines] / 2));
    if (corners[Topology::points]) print_row("points", std::to_string(corners[Topology::points]));
    if (instances) print_row("instances", std::to_string(instances));
    if (const std::size_t skins = scene.all<Skin>().size()) print_row("skins", std::to_string(skins));
    const Bounds bounds = scene.bounds();
    print_row("bounds", bounds.empty() ? "none" : brief(bounds.min) + " to " + brief(bounds.max) + " m");
}

void print_materials(const Scene& scene) {
    const std::vector<Entity> materials = scene.all<Material>();
    std::set<const Image*> images;
    std::size_t texels = 0;
    for (const Entity entity : materials) {
        for (const Asset<Image>& image : images_of(*scene.get<Material>(entity))) {
            if (images.insert(image.data.get()).second) texels += image->size.area();
        }
    }
    print_row("materials", std::to_string(materials.size()));
    print_row("textures", std::to_string(images.size()) + (texels ? " (" + std::to_string(texels) + " texels)" : ""));
}

void print_lights(const Scene& scene) {
    std::map<LightKind, std::size_t> counts;
    for (const Entity entity : scene.all<Light>()) ++counts[scene.get<Light>(entity)->kind];
    std::vector<std::string> kinds;
    kinds.reserve(counts.size());
    for (const auto& [kind, count] : counts) {
        kinds.push_back(std::to_string(count) + (kind == LightKind::sun     ? " sun"
                                                 : kind == LightKind::point ? " point"
                                                                            : " spot"));
    }
    print_row("lights", joined(kinds));
}

void print_model(const Asset<Model>& model) {
    const ModelSummary summary = summarize(*model);
    std::vector<std::string> clips;
    for (const ModelSummary::Clip& clip : summary.clips) {
        const std::string name = clip.name.empty() ? std::to_string(clips.size()) : '"' + clip.name + '"';
        clips.push_back(name + " (" + brief(clip.seconds) + " s)");
    }
    print_row("model", model.file.filename().string());
    print_row("scenes", list_names(summary.scenes));
    print_row("variants", list_names(summary.variants));
    print_row("animations", joined(clips));
    print_row("extensions", joined(summary.extensions));
}

}  // namespace

void print_info(const Arguments& arguments) {
    Panoramas panoramas;
    const Scene scene = stage_scene(arguments, panoramas);
    print_geometry(scene);
    print_materials(scene);
    print_lights(scene);
    print_row("cameras", list_names(camera_names(scene)));
    std::set<const Model*> seen;
    for (const Entity owner : scene.all<ModelInstance>()) {
        const Asset<Model>& model = scene.get<ModelInstance>(owner)->model;
        if (model && seen.insert(model.data.get()).second) print_model(model);
    }
}

void print_devices() {
    const std::vector<DeviceInfo> devices = list_devices();
    if (devices.empty()) Renderer().device();  // its error says what to install
    for (const DeviceInfo& device : devices) {
        std::puts(device.name.c_str());
        print_row("  kind", device.is_cpu ? "cpu" : "gpu");
        print_row("  driver", device.driver);
        print_row("  features", joined(device.features));
        if (!device.missing.empty()) print_row("  lacks", device.missing);
    }
}

void print_settings(const Arguments& arguments) {
    for (const KeyDescription& entry : arguments.components ? describe_components() : describe_settings()) {
        std::printf("%s %s\n", entry.key.c_str(), entry.text.c_str());
    }
}

}  // namespace lambent::cli
