#include "work/thumbnails.h"

#include <ranges>
#include "assets/shader/shader.h"
#include "lambent/ui.h"
#include "scene/scene_file.h"
#include "scene/tables.h"

namespace lambent::editor {
namespace {

constexpr Size thumbnail_size{128, 128};

void suit_to_preview(Settings& settings) {
    apply_quality(settings, Quality::fast);
    settings.samples = 4;
    settings.fixed_resolution.enabled = false;
    settings.shadows.resolution = 512;
}

Scene stage_image(const Asset<Image>& image) {
    const Vec2 shape(image->size.width, image->size.height);
    Scene scene;
    scene.settings.background.mode = BackgroundMode::transparent;
    const Entity shown = scene.create("", scene.add("", UiCanvas{Vec2(1.0f)}));
    scene.set(shown, Widget{.anchor = Vec2(0.5f), .size = shape / std::max(shape.x, shape.y)});
    scene.set(shown, UiImage{.texture = {image}});
    return scene;
}

Scene stage_file(const fs::path& file, const fs::path& project, std::vector<fs::path>& sources) {
    const FileKind kind = kind_of(file);
    if (kind == FileKind::image) return stage_image(load_image(file));
    if (kind == FileKind::material || kind == FileKind::shader) {
        const Material material = load_material(file, project);
        if (material.shader) sources = material.shader->files;
        for (const Asset<Image>& image : images_of(material)) sources.push_back(image.file);
        return stage_material(material);
    }
    Scene scene = kind == FileKind::panorama ? preview_of({.metallic = 1.0f, .roughness = 0.0f}) : load_scene(file);
    if (kind == FileKind::panorama) scene.settings.sky.panorama = load_hdr_image(file);
    if (kind == FileKind::model) scene.settings.background.mode = BackgroundMode::transparent;
    suit_to_preview(scene.settings);
    return scene;
}

}  // namespace

Scene stage_material(Material material) {
    // The cameras are in another scene.
    for (const Texture* texture : textures_of(material)) const_cast<Texture*>(texture)->camera = {};
    // One that is for a cutter has no surface to show.
    if (const Asset<Shader>& shader = material.shader; shader && shader->has("shape") && !shader->has("surface"))
        material = {};
    Scene scene = preview_of(material);
    suit_to_preview(scene.settings);
    scene.settings.ssao.enabled = false;
    // Glass needs something behind it.
    if (!scene.settings.shaders.sky && material.transmission == 0.0f)
        scene.settings.background.mode = BackgroundMode::transparent;
    return scene;
}

const Thumbnails::Thumbnail& Thumbnails::of(const fs::path& file, const fs::path& project) {
    constexpr FileKind drawn[] = {FileKind::scene,  FileKind::model, FileKind::material,
                                  FileKind::shader, FileKind::image, FileKind::panorama};
    Thumbnail& thumbnail = known_[file];
    if (!thumbnail.sources.empty() || photographer_.is_busy() || !std::ranges::contains(drawn, kind_of(file)))
        return thumbnail;
    thumbnail.sources[file] = time_of(file);
    const auto sources = std::make_shared<std::vector<fs::path>>();
    photographer_.take({[=] { return stage_file(file, project, *sources); }, {.size = thumbnail_size}},
                       [=, this](const Picture& picture, const std::string& fault) {
                           Thumbnail& taken = known_[file];
                           taken.picture = picture;
                           taken.fault = fault;
                           if (taken.sources.empty()) return;  // it has changed meanwhile
                           for (const fs::path& source : *sources) taken.sources.try_emplace(source, time_of(source));
                       });
    return thumbnail;
}

void Thumbnails::watch(const fs::path& folder) {
    std::erase_if(known_, [&](const auto& entry) { return entry.first.parent_path() != folder; });
    for (Thumbnail& thumbnail : std::views::values(known_)) {
        if (std::ranges::any_of(thumbnail.sources,
                                [](const auto& source) { return time_of(source.first) != source.second; }))
            thumbnail.sources.clear();
    }
}

}  // namespace lambent::editor
