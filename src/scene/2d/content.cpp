#include "scene/2d/content.h"

#include <algorithm>

#include "assets/polygon.h"
#include "core/math.h"
#include "core/text.h"
#include "scene/label.h"

namespace lambent {

Entity material_owner(const Scene& scene, Entity entity, Entity named) {
    return named ? named : scene.get<Material>(entity) || scene.get<Atlas>(entity) ? entity : Entity{};
}

Vec2 size_of(const Scene& scene, const Texture& texture) {
    if (const Camera* camera = scene.contains(texture.camera) ? scene.get<Camera>(texture.camera) : nullptr)
        return {camera->texture_width, camera->texture_height};
    return texture.image ? Vec2(texture.image->size.width, texture.image->size.height) : Vec2(1.0f);
}

Frames::Frames(const Scene& scene, Entity owner) {
    if (!scene.contains(owner)) return;
    if (const Atlas* atlas = scene.get<Atlas>(owner)) atlas_ = *atlas;
    if (const Material* material = scene.get<Material>(owner))
        texture_size_ =
            size_of(scene, material->base_color_texture ? material->base_color_texture : material->normal_texture);
    const Vec2 spacing(atlas_.spacing);
    cell_ = (texture_size_ - Vec2(2 * atlas_.margin) + spacing) / Vec2(atlas_.columns, atlas_.rows) - spacing;
}

Vec2 fitted_size(const Vec2& given, const Vec4& frame) {
    const Vec2 texels = max(Vec2(frame.z, frame.w), 1e-6f);
    const Vec2 scales = given / texels;
    const float scale = given == Vec2(0.0f) ? 1.0f : std::max(scales.x, scales.y);
    return mix(given, scale * texels, equal(given, Vec2(0.0f)));
}

int frame_at(const Sprite& sprite, double time) {
    if (sprite.frame_count == 1) return sprite.frame;
    // A time that is a sum of steps falls just short of where a frame starts.
    const double played = std::clamp(std::floor((time - sprite.start) * sprite.frame_rate + 1e-6), 0.0, 1e15);
    const double count = sprite.frame_count;
    return sprite.frame + static_cast<int>(sprite.loop ? std::fmod(played, count) : std::min(played, count - 1.0));
}

Area box_of(const Sprite& sprite, const Vec4& frame) {
    const Vec2 size = fitted_size(sprite.size, frame) * Vec2(sprite.flip_x ? -1 : 1, sprite.flip_y ? 1 : -1);
    return {-sprite.pivot * size, size};
}

Vec4 linear_from_encoded(const Rgba8& color, Encoding encoding) {
    Vec4 light = Vec4(color) / 255.0f;
    for (int i = 0; i < 3; ++i)
        light[i] = encoding == Encoding::gamma22 ? std::pow(light[i], 2.2f) : linear_from_srgb(light[i]);
    return light;
}

Entity canvas_of(const Scene& scene, Entity entity) {
    while (entity && !scene.get<UiCanvas>(entity)) entity = scene.parent(entity);
    return entity;
}

void check_2d(const Scene& scene, Entity entity) {
    if (scene.get<Atlas>(entity)) {
        const Vec4 frame = Frames(scene, entity)[0];
        if (std::min(frame.z, frame.w) <= 0.0f) fail("atlas: its first frame has no texels");
    }
    const auto count_frames = [&](Entity named) { return Frames(scene, material_owner(scene, entity, named)).count(); };
    if (const Sprite* sprite = scene.get<Sprite>(entity)) {
        if (const int last = sprite->frame + sprite->frame_count - 1;
            last > 0 && last >= count_frames(sprite->material))
            fail("sprite: frame {} is past the atlas, which has {}", last, count_frames(sprite->material));
    }
    if (const Tilemap* map = scene.get<Tilemap>(entity)) {
        const int count = count_frames(map->material);
        const auto past = std::ranges::find_if(map->tiles, [&](int tile) { return tile >= count; });
        if (const auto index = past - map->tiles.begin(); past != map->tiles.end())
            fail("tilemap: tile {} in column {} of row {} is past the atlas, which has {}", *past, index % map->columns,
                 index / map->columns, count);
    }
    if (const Polygon* polygon = scene.get<Polygon>(entity)) within("polygon", [&] { check_outline(polygon->points); });
}

void check_widget(const Scene& scene, Entity entity) {
    if (!canvas_of(scene, entity)) warn(text("{}: a widget shows only below a canvas", label_of(scene, entity)));
}

}  // namespace lambent
