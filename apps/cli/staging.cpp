#include "staging.h"

#include <algorithm>

#include "assets/formats.h"
#include "core/files.h"
#include "core/text.h"
#include "outputs.h"
#include "scene/outline.h"
#include "values.h"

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
    // USD's variants are scenes, since they may change anything.
    const bool is_usd = extension_of(arguments.input).starts_with(".usd");
    if (const auto& name = is_usd && arguments.variant ? arguments.variant : arguments.scene) {
        for (const Entity owner : models_with(scene, arguments, "scene", *name, &ModelSummary::scenes)) {
            scene.edit<ModelInstance>(owner).scene = *name;
        }
    }
    if (const auto& name = arguments.variant; name && !is_usd) {
        for (const Entity owner : models_with(scene, arguments, "variant", *name, &ModelSummary::variants)) {
            scene.edit<ModelInstance>(owner).variant = *name;
        }
    }
    if (const auto& name = arguments.animation) {
        for (const Entity owner : models_with(scene, arguments, "animation", *name, clip_names)) {
            scene.edit<Animator>(owner).clip = *name;
        }
    }
    // A scene file's own word on a model comes first.
    for (const Entity owner : scene.all<ModelInstance>()) {
        const ModelInstance& model = *scene.get<ModelInstance>(owner);
        if (arguments.up != UpAxis::file && model.up == UpAxis::file)
            scene.edit<ModelInstance>(owner).up = arguments.up;
        if (arguments.units != Units::file && model.units == Units::file)
            scene.edit<ModelInstance>(owner).units = arguments.units;
        if (arguments.smooth > 0.0 && model.smooth == 0.0f)
            scene.edit<ModelInstance>(owner).smooth = static_cast<float>(arguments.smooth);
    }
    if (arguments.time || arguments.range) {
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

Framing framing_of(const Arguments& arguments) {
    Framing framing{.all_round = arguments.turntable.has_value()};
    if (arguments.orbit)
        std::tie(framing.azimuth, framing.elevation) = std::pair(arguments.orbit->x, arguments.orbit->y);
    framing.padding = arguments.padding.value_or(framing.padding);
    framing.height = arguments.frame_height.value_or(0.0);
    framing.fov = arguments.fov.value_or(framing.fov);
    // The corners of the frame must lie in a fisheye's circle.
    if (arguments.projection == Projection::fisheye)
        framing.fov = std::min(0.7f * arguments.fov.value_or(180.0f), 100.0f);
    if (const auto& lens = arguments.intrinsics) {
        const auto height = static_cast<float>(arguments.picture_size().height);
        framing.fov = glm::degrees(2.0f * std::atan(0.5f * height / std::max(lens->x, lens->y)));
    }
    return framing;
}

void warn_if_cropped(Scene& scene, Size size, Framing framing, const Viewpoint& view) {
    framing.height = framing.padding = 0.0;
    const DVec3 nearest = frame_scene(scene, size, framing).pose.translation;
    if (dot(nearest - view.pose.translation, view.pose.rotation * DVec3(0, 0, 1)) > 0.0)
        warn("it does not fit in a picture of that --frame-height");
}

}  // namespace

std::size_t digest_of(const std::filesystem::path& file, std::span<const std::uint8_t> contents) {
    return hash_value(file.filename()) ^ std::hash<std::string_view>()(as_text(contents));
}

std::shared_future<Panoramas::Panorama> Panoramas::load(const std::filesystem::path& file) {
    constexpr std::size_t capacity = 4;
    const std::scoped_lock lock(mutex_);
    for (const auto& [known, panorama] : recent_) {
        if (known == file) return panorama;
    }
    if (recent_.size() == capacity) recent_.pop_front();
    protect_input(file);
    const auto read = [file] {
        Panorama panorama;
        const Observer observer{
            .on_read = [&](const auto&, ByteSpan bytes) { panorama.digest = digest_of(file, bytes); }};
        const Observing observing(&observer);
        panorama.image = load_hdr_image(file);
        return panorama;
    };
    return recent_.emplace_back(file, std::async(std::launch::async, read)).second;
}

Scene stage_scene(const Arguments& arguments, Panoramas& panoramas) {
    std::shared_future<Panoramas::Panorama> panorama;
    if (!arguments.panorama.empty()) panorama = panoramas.load(arguments.panorama);
    Scene scene = load_scene(arguments.input);
    if (panorama.valid()) scene.settings.sky.panorama = panorama.get().image;

    choose_contents(scene, arguments);
    if (!arguments.material.empty()) replace_materials(scene, arguments);
    if (arguments.quality) apply_quality(scene.settings, *arguments.quality);
    for (const auto& [key, value] : arguments.assignments) scene.assign(key, value);
    if (arguments.time && !arguments.range) scene.advance(*arguments.time);
    scene.update();
    return scene;
}

DVec3 pivot_of(const Scene& scene, const Arguments& arguments) {
    if (arguments.target) return *arguments.target;
    return scene.bounds().empty() ? DVec3(0.0) : bounds_without_strays(scene).center();
}

Camera stage_camera(Camera camera, const Arguments& arguments) {
    camera.projection = arguments.projection.value_or(camera.projection);
    camera.shutter = arguments.shutter.value_or(camera.shutter);
    if (camera.is_panoramic()) {
        if (arguments.intrinsics || arguments.distortion)
            refuse("--intrinsics and --distortion are for a perspective camera");
        if (arguments.fov && camera.projection != Projection::fisheye)
            refuse("--fov: an equirectangular picture shows all round");
        camera.fisheye_fov = arguments.fov.value_or(camera.fisheye_fov);
        return camera;
    }
    if (arguments.fov > 179.0f) refuse("--fov: only a fisheye sees more than 179 degrees");
    if (arguments.fov || arguments.intrinsics) {
        camera.projection = Projection::perspective;
        camera.fov = arguments.fov.value_or(camera.fov);
        camera.intrinsics = arguments.intrinsics.value_or(Vec4(0.0f));
    }
    camera.distortion = arguments.distortion.value_or(camera.distortion);
    return camera;
}

Viewpoint stage_viewpoint(Scene& scene, const Arguments& arguments) {
    const Size size = arguments.picture_size();
    const std::vector<Entity> cameras = scene.all<Camera>();
    Viewpoint view;
    if (arguments.eye) {
        view.pose.translation = *arguments.eye;
    } else if (arguments.camera) {
        const Names names = camera_names(scene);
        const std::optional<std::size_t> index = find_name(names, *arguments.camera);
        if (!index) refuse_name(arguments, "camera", *arguments.camera, names);
        view = viewpoint_of(scene, size, cameras[*index]);
    } else if (arguments.orbit || arguments.padding || arguments.frame_height ||
               (arguments.turntable && is_model_file(arguments.input)) ||
               (cameras.empty() &&
                (arguments.turntable || arguments.fov || arguments.intrinsics || arguments.projection))) {
        const std::uint32_t side = std::min(size.width, size.height);
        view = frame_scene(scene, arguments.projection == Projection::fisheye ? Size{side, side} : size,
                           framing_of(arguments));
        if (arguments.frame_height) warn_if_cropped(scene, size, framing_of(arguments), view);
    } else {
        view = viewpoint_of(scene, size);
    }

    view.camera = stage_camera(view.camera, arguments);
    if (arguments.eye || arguments.target) {
        const DVec3 target = pivot_of(scene, arguments);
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
