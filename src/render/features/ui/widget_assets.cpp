#include "render/features/ui/widget_assets.h"

#include "lambent/ui.h"

namespace lambent {

// What is used now is acquired before what was used is released, so that what stays is not uploaded again.
void WidgetAssets::sync(const SceneUpdate& update) {
    if (!update.touches<UiImage, Widget>() && update.stale == Stale::none) return;
    const Scene& scene = update.world;
    const auto textures = std::exchange(textures_, {});
    const auto shaders = std::exchange(shaders_, {});
    cameras_.clear();
    for (const Entity entity : scene.all<UiImage>()) {
        const Texture& texture = scene.get<UiImage>(entity)->texture;
        if (texture) textures_[entity] = materials_.textures().acquire(texture, {.is_srgb = true}, true);
        if (texture.camera && scene.is_visible(entity)) cameras_.push_back(texture.camera);
    }
    const auto acquire = [&](Entity entity, const Asset<Shader>& shader, const Parameters& values) {
        MaterialTable::Entry* entry = materials_.acquire_parameters(scene, shader, "surface", values, entity);
        if (entry) cameras_.append_range((shaders_[entity] = entry)->cameras);
    };
    acquire({}, update.settings.shaders.ui, update.settings.shaders.parameters);
    for (const Entity entity : scene.all<Widget>())
        acquire(entity, scene.get<Widget>(entity)->shader, scene.get<Widget>(entity)->parameters);

    for (const std::uint32_t index : std::views::values(textures)) materials_.textures().release(index);
    for (MaterialTable::Entry* entry : std::views::values(shaders)) materials_.release(*entry);
}

std::optional<std::uint32_t> WidgetAssets::texture_of(Entity widget) const {
    return textures_.contains(widget) ? std::optional(textures_.at(widget)) : std::nullopt;
}

const MaterialTable::Entry* WidgetAssets::shader_of(Entity widget) const {
    const auto found = shaders_.find(shaders_.contains(widget) ? widget : Entity{});
    return found == shaders_.end() ? nullptr : found->second;
}

}  // namespace lambent
