#include "staging.h"

#include <algorithm>
#include <future>

namespace lambent::cli {
namespace {

using Names = std::vector<std::string>;

std::optional<std::size_t> find_name(const Names& names, const std::string& wanted) {
    if (const auto found = std::ranges::find(names, wanted); found != names.end()) return found - names.begin();
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (wanted == std::to_string(index)) return index;
    }
    return std::nullopt;
}

[[noreturn]] void refuse_name(const Arguments& arguments, const std::string& kind, const std::string& wanted,
                              const Names& names) {
    throw Error(arguments.input.string() + ": no " + kind + " \"" + wanted + "\"; it has " + list_names(names));
}

// A scene file may hold many models. An option that names something applies to those that have it.
std::vector<Entity> models_with(const Scene& scene, const Arguments& arguments, const std::string& kind,
                                const std::string& wanted, const std::function<Names(const ModelSummary&)>& names_of) {
    std::vector<Entity> owners;
    Names others;
    for (const Entity owner : scene.all<ModelInstance>()) {
        const Asset<Model>& model = scene.get<ModelInstance>(owner)->model;
        const Names names = model ? names_of(summarize(*model)) : Names();
        if (find_name(names, wanted)) owners.push_back(owner);
        if (others.empty()) others = names;
    }
    if (owners.empty()) refuse_name(arguments, kind, wanted, others);
    return owners;
}

void choose_contents(Scene& scene, const Arguments& arguments) {
    if (const auto& name = arguments.scene) {
        for (const Entity owner : models_with(scene, arguments, "scene", *name, &ModelSummary::scenes)) {
            scene.edit<ModelInstance>(owner).scene = *name;
        }
    }
    if (const auto& name = arguments.variant) {
        for (const Entity owner : models_with(scene, arguments, "variant", *name, &ModelSummary::variants)) {
            scene.edit<ModelInstance>(owner).variant = *name;
        }
    }
    if (const auto& name = arguments.animation) {
        for (const Entity owner : models_with(scene, arguments, "animation", *name, clip_names)) {
            scene.edit<Animator>(owner).clip = *name;
        }
    }
    if (arguments.time) {
        for (const Entity owner : scene.all<ModelInstance>()) scene.edit<Animator>(owner);
    }
}

void replace_materials(Scene& scene, const Arguments& arguments) {
    const bool is_project = arguments.input.extension() == ".json";
    const Material material =
        load_material(arguments.material, is_project ? absolute(arguments.input).parent_path() : "");
    scene.update();
    const Entity shared = scene.add("material", material);
    for (const Entity entity : scene.all<Mesh>()) {
        Mesh& mesh = scene.edit<Mesh>(entity);
        mesh.materials.assign(mesh.parts.size(), shared);
        mesh.shader = {};
        mesh.overrides.clear();
        if (!scene.get<Emitter>(entity)) scene.remove<Material>(entity);  // so that --set finds the new one
    }
}

}  // namespace

Scene stage_scene(const Arguments& arguments) {
    std::future<Asset<HdrImage>> panorama;
    if (!arguments.panorama.empty()) panorama = std::async(std::launch::async, load_hdr_image, arguments.panorama);
    Scene scene = load_scene(arguments.input);
    if (panorama.valid()) scene.settings.sky.panorama = panorama.get();

    choose_contents(scene, arguments);
    if (!arguments.material.empty()) replace_materials(scene, arguments);
    if (arguments.quality) apply_quality(scene.settings, *arguments.quality);
    for (const auto& [key, value] : arguments.assignments) scene.assign(key, value);
    if (arguments.time) scene.advance(*arguments.time);
    scene.update();
    return scene;
}

Viewpoint stage_viewpoint(Scene& scene, const Arguments& arguments) {
    const Bounds bounds = scene.bounds();
    const DVec3 middle = bounds.empty() ? DVec3(0.0) : bounds.center();
    const std::vector<Entity> cameras = scene.all<Camera>();
    Viewpoint view;
    if (arguments.eye) {
        view.pose.translation = *arguments.eye;
    } else if (arguments.camera) {
        const Names names = camera_names(scene);
        const std::optional<std::size_t> index = find_name(names, *arguments.camera);
        if (!index) refuse_name(arguments, "camera", *arguments.camera, names);
        view = viewpoint_of(scene, arguments.size, cameras[*index]);
    } else {
        view = viewpoint_of(scene, arguments.size);
    }

    if (arguments.fov) {
        // A view that framed the scene steps back or forward, so that it still does.
        if (!arguments.eye && cameras.empty()) {
            const double zoom =
                std::sin(glm::radians(view.camera.fov / 2)) / std::sin(glm::radians(*arguments.fov / 2));
            view.pose.translation = middle + zoom * (view.pose.translation - middle);
            view.camera = {};
        }
        view.camera.projection = Projection::perspective;
        view.camera.fov = *arguments.fov;
    }
    if (arguments.eye || arguments.target) {
        const DVec3 target = arguments.target.value_or(middle);
        if (target == view.pose.translation) throw Error("the eye and the target are one point", Error::Kind::usage);
        view.pose = look_at(view.pose.translation, target);
    }
    return view;
}

std::string list_names(const Names& names) {
    std::string list;
    for (std::size_t index = 0; index < names.size(); ++index) {
        list += (index ? ", " : "") + (names[index].empty() ? std::to_string(index) : '"' + names[index] + '"');
    }
    return names.empty() ? "none" : list;
}

Names clip_names(const ModelSummary& summary) {
    Names names;
    for (const ModelSummary::Clip& clip : summary.clips) names.push_back(clip.name);
    return names;
}

Names camera_names(const Scene& scene) {
    Names names;
    for (const Entity camera : scene.all<Camera>()) names.push_back(scene.name(camera));
    return names;
}

}  // namespace lambent::cli
