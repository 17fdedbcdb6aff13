// What a scene's 2D components and widgets come to, for those who draw them.
#pragma once

#include "lambent/scene_2d.h"
#include "lambent/ui.h"
#include "scene/2d/area.h"

namespace lambent {

// Seen or hidden. Flat content is those shapes, text, widgets and layers.
bool has_meshes(const Scene& scene);
bool has_2d_shapes(const Scene& scene);
bool has_2d_content(const Scene& scene);
// Those that Change::flat tells of.
std::vector<Entity> entities_2d(const Scene& scene);
// It counts the entities that were created before.
std::uint64_t birth_of(const Scene& scene, Entity entity);

// The entity whose Material and Atlas a 2D component draws with. It may be none, or have been destroyed.
Entity material_owner(const Scene& scene, Entity entity, Entity named);
// In texels; 1 by 1 for no texture.
Vec2 size_of(const Scene& scene, const Texture& texture);

// The frames of an entity's Material, as its Atlas cuts them.
class Frames {
public:
    Frames() = default;
    Frames(const Scene& scene, Entity owner);

    int count() const { return atlas_.regions.empty() ? atlas_.columns * atlas_.rows : std::ssize(atlas_.regions); }
    const Vec2& texture_size() const { return texture_size_; }
    // Left, top, width and height, in texels.
    Vec4 operator[](int frame) const {
        if (!atlas_.regions.empty()) return atlas_.regions[frame];
        const Vec2 place(frame % atlas_.columns, frame / atlas_.columns);
        return {static_cast<float>(atlas_.margin) + place * (cell_ + static_cast<float>(atlas_.spacing)), cell_};
    }

private:
    Atlas atlas_;
    Vec2 texture_size_{1.0f};
    Vec2 cell_{1.0f};
};

// A size that is given in part or not at all, for a frame.
Vec2 fitted_size(const Vec2& given, const Vec4& frame);
int frame_at(const Sprite& sprite, double time);

// In the entity's plane.
Area box_of(const Sprite& sprite, const Vec4& frame);

// From one tile's top left corner to that of the next column and row.
inline Vec2 step_of(const Tilemap& map, const Frames& frames) {
    return Vec2(1, -1) * fitted_size(map.tile_size, frames[0]);
}
// By column and row; -1 outside the map.
inline int tile_at(const Tilemap& map, glm::ivec2 place) {
    const std::int64_t index = std::int64_t{place.y} * map.columns + place.x;
    return place.x >= 0 && place.x < map.columns && index >= 0 && index < std::ssize(map.tiles) ? map.tiles[index] : -1;
}

// The light that comes out as that colour.
Vec4 linear_from_encoded(const Rgba8& color, Encoding encoding);

// The nearest above, or itself; none if it is no widget.
Entity canvas_of(const Scene& scene, Entity entity);

// What the field tables cannot check.
void check_2d(const Scene& scene, Entity entity);
void check_widget(const Scene& scene, Entity entity);

}  // namespace lambent
