#include <glm/gtc/constants.hpp>

#include "scenes.h"

namespace lambent::bench {
namespace {

constexpr int designs = 36;
constexpr int triangles_per_building = 800;
constexpr double lot_side = 40.0;  // metres, with its share of the streets

// A closed tower on a regular polygon, drawn as an outline from the ground up.
class Tower {
public:
    Tower(int sides, float radius) : sides_(sides), pen_(radius, 0.0f) {}

    // Moves outwards and upwards, and leaves a band of flat faces.
    void draw(const Vec2& step, const Vec3& color) {
        const Vec2 next = pen_ + step;
        for (int side = 0; side < sides_; ++side) {
            const std::array face{corner(pen_, side), corner(pen_, side + 1), corner(next, side + 1),
                                  corner(next, side)};
            const auto first = static_cast<std::uint32_t>(geometry_.positions.size());
            geometry_.positions.append_range(face);
            geometry_.normals.insert(geometry_.normals.end(), 4,
                                     normalize(cross(face[1] - face[0], face[2] - face[0])));
            geometry_.colors.insert(geometry_.colors.end(), 4, Vec4(color, 1.0f));
            geometry_.indices.append_range(std::array{first, first + 1, first + 2});
            if (next.x > 0.0f) geometry_.indices.append_range(std::array{first, first + 2, first + 3});
        }
        pen_ = next;
    }

    Geometry roofed(const Vec3& color) && {
        draw({-pen_.x, 0.0f}, color);
        return std::move(geometry_);
    }

private:
    Vec3 corner(const Vec2& point, int side) const {
        const float angle = glm::two_pi<float>() * (static_cast<float>(side % sides_) + 0.5f) / sides_;
        return {point.x * std::sin(angle), point.y, point.x * std::cos(angle)};
    }

    int sides_;
    Vec2 pen_;  // the distance from the axis, and the height
    Geometry geometry_;
};

// Each storey is a band of windows under a ledge, which is eight triangles a side. Some storeys step back.
Geometry building(Dice& dice) {
    const int sides = 4 + 2 * static_cast<int>(dice.below(3));
    const Vec3 glass = dice.between(0.3f, 0.6f) * Vec3(0.6f, 0.8f, 1.0f);
    const Vec3 stone(0.8f);
    const float ledge = dice.between(0.15f, 0.4f);
    Tower tower(sides, dice.between(8.0f, 10.0f) / std::cos(glm::pi<float>() / sides));
    for (int storey = 0; storey < triangles_per_building / (8 * sides); ++storey) {
        tower.draw({0.0f, 2.0f}, glass);
        tower.draw({ledge, 0.0f}, stone);
        tower.draw({0.0f, 1.0f}, stone);
        tower.draw({-ledge - (dice.below(8) == 0 ? 0.8f : 0.0f), 0.0f}, stone);
    }
    return std::move(tower).roofed(stone);
}

// The lots spiral outwards from the origin, so that a bigger city starts with the whole of a smaller one.
glm::ivec2 next_lot(const glm::ivec2& lot) {
    if (lot.x > lot.y) return lot + (lot.x + lot.y > 0 ? glm::ivec2(0, 1) : glm::ivec2(1, 0));
    if (lot.x + lot.y > 0) return lot - glm::ivec2(1, 0);
    return lot + (lot.x == lot.y ? glm::ivec2(1, 0) : glm::ivec2(0, -1));
}

}  // namespace

Scene city(int buildings) {
    Scene scene;
    Dice dice(1);
    scene.add("camera", look_at({0.5 * lot_side, 1.7, 0.5 * lot_side}, {35.0, 20.0, -100.0}), Camera{.fov = 60.0f});
    add_outdoors(scene, static_cast<float>(lot_side * (std::sqrt(buildings) + 2.0)));
    scene.settings.shadows.distance = 300.0f;

    std::array<Entity, designs> kinds;
    for (Entity& kind : kinds) {
        kind = scene.add("buildings", Mesh{.parts = {std::make_shared<const Geometry>(building(dice))}},
                         Material{.roughness = dice.between(0.3f, 0.9f)});
    }
    std::array<Instances, designs> copies;
    glm::ivec2 lot(0);
    for (int index = 0; index < buildings; ++index, lot = next_lot(lot)) {
        std::vector<Instance>& items = copies[dice.below(designs)].items;
        items.push_back({.translation = lot_side * DVec3(lot.x, 0, lot.y),
                         .scale = {1.0f, dice.between(0.5f, 1.3f), 1.0f},
                         .color = {dice.between({0.75f, 0.7f, 0.6f}, {1.0f, 0.85f, 0.75f}), 1.0f}});
    }
    for (int design = 0; design < designs; ++design) scene.set(kinds[design], std::move(copies[design]));
    return scene;
}

}  // namespace lambent::bench
