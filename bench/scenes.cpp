#include "scenes.h"

#include <glm/gtc/constants.hpp>
#include <ranges>

namespace lambent::bench {
namespace {

constexpr float turn = glm::two_pi<float>();

Vec3 hue(float turns) {
    return 0.5f + 0.45f * cos(turn * (turns + Vec3(0, 1, 2) / 3.0f));
}

// A unit sphere, roughened by waves whose heights fall with their lengths.
Geometry boulder(Geometry geometry, Dice& dice) {
    geometry.tangents.clear();
    geometry.uvs[0].clear();
    std::array<Vec4, 16> waves{};  // a wave vector and a phase
    for (float frequency = 1.5f; Vec4& wave : waves) {
        wave = Vec4(frequency * normalize(dice.between(Vec3(-1.0f), Vec3(1.0f))), 0.0f);
        wave.w = dice.between(0.0f, turn);
        frequency *= 1.23f;
    }
    for (std::size_t i = 0; i < geometry.positions.size(); ++i) {
        const Vec3 outwards = geometry.normals[i];
        float radius = 1.0f;
        Vec3 slope(0.0f);
        for (const Vec4& wave : waves) {
            const float height = 0.17f / length(Vec3(wave));
            const float phase = dot(wave, Vec4(outwards, 1.0f));
            radius += height * std::sin(phase);
            slope += height * std::cos(phase) * Vec3(wave);
        }
        geometry.positions[i] = radius * outwards;
        geometry.normals[i] = normalize((radius + dot(slope, outwards)) * outwards - slope);
    }
    return geometry;
}

}  // namespace

void add_outdoors(Scene& scene, float side) {
    scene.settings.sky.source = SkySource::studio;
    scene.add("sun", look_at({-0.5, 0.8, 0.4}, DVec3(0.0)), Light{.color = {1.0f, 0.9f, 0.75f}, .intensity = 2.5f});
    scene.add("ground", Shape{.kind = ShapeKind::plane, .size = Vec3(side)},
              Material{.base_color = Vec3(0.25f), .roughness = 0.9f});
}

Scene material_study() {
    const Material rows[] = {
        {.base_color = {0.8f, 0.15f, 0.1f}},
        {.base_color = {1.0f, 0.77f, 0.34f}, .metallic = 1.0f},
        {.base_color = {0.9f, 0.9f, 0.9f}, .metallic = 1.0f, .anisotropy = 0.8f},
        {.base_color = {0.05f, 0.2f, 0.7f}, .clearcoat = 1.0f, .iridescence = 1.0f},
        {.base_color = {0.2f, 0.02f, 0.2f}, .sheen_color = {1.0f, 0.6f, 0.9f}, .sheen_roughness = 0.5f},
        {.base_color = {0.8f, 1.0f, 0.9f}, .transmission = 1.0f, .thickness = 0.9f},
    };
    constexpr int columns = 10;
    Scene scene;
    scene.add("camera", look_at({4.5, 2.5, 9.0}, {4.5, 2.5, 0.0}), Camera{});
    for (double y = 0.0; Material material : rows) {
        for (int column = 0; column < columns; ++column) {
            material.roughness = static_cast<float>(column) / (columns - 1);
            scene.add("sphere", Transform{.translation = {column, y, 0.0}},
                      Shape{.kind = ShapeKind::sphere, .radius = 0.45f}, material);
        }
        ++y;
    }
    return scene;
}

Scene boulders() {
    Scene scene;
    Dice dice(1);
    scene.add("camera", look_at({0.0, 4.0, 0.0}, {0.0, 0.0, -30.0}), Camera{});
    add_outdoors(scene, 500.0f);
    const Geometry sphere = make_geometry({.kind = ShapeKind::sphere, .radius = 1.0f, .segments = 174});
    for (int index = 0; index < 100; ++index) {
        const float distance = 10.0f + 2.0f * static_cast<float>(index);
        scene.add("boulder", Transform{.translation = {distance * dice.between(-0.55f, 0.55f), 0.7, -distance}},
                  Mesh{.parts = {std::make_shared<const Geometry>(boulder(sphere, dice))}},
                  Material{.base_color = dice.between(0.5f, 1.0f) * Vec3(0.6f, 0.5f, 0.4f), .roughness = 0.8f});
    }
    return scene;
}

Scene panes() {
    Scene scene;
    Dice dice(1);
    scene.add("camera", look_at({0.0, 0.0, 9.0}, DVec3(0.0)), Camera{});
    for (int index = 0; index < 40; ++index) {
        const Vec3 place = dice.between({-3.5f, -1.8f, 0.0f}, {3.5f, 1.8f, 0.0f}) - Vec3(0, 0, 0.1 * index);
        const Vec3 angles = dice.between({0.24f, -0.01f, 0.0f}, {0.26f, 0.01f, 1.0f});  // turns
        scene.add("pane", Transform{.translation = place, .rotation = DQuat(DVec3(turn * angles))},
                  Shape{.kind = ShapeKind::plane, .size = Vec3(3.5f)},
                  Material{.base_color = hue(dice.between(0.0f, 1.0f)),
                           .alpha = 0.3f,
                           .roughness = 0.2f,
                           .alpha_mode = AlphaMode::blend,
                           .double_sided = true});
    }
    return scene;
}

Scene crowd() {
    Scene scene;
    Dice dice(1);
    scene.add("camera", look_at({4.0, 7.0, 14.0}, {0.0, 0.0, -6.0}), Camera{});
    add_outdoors(scene, 100.0f);
    const Asset<Model> character = walking_character();
    for (int row = 0; row < 25; ++row) {
        for (int column = 0; column < 20; ++column) {
            scene.add("character", Transform{.translation = 1.2 * DVec3(column - 9.5, 0.0, -row)},
                      ModelInstance{character}, Animator{.time = dice.between(0.0f, 1.0f)});
        }
    }
    return scene;
}

Scene gallery(std::initializer_list<std::pair<const char*, const char*>> settings) {
    Scene scene;
    scene.add("camera", look_at({0.0, 1.6, 6.0}, {0.0, 0.3, 0.0}), Camera{});
    scene.add("floor", Shape{.kind = ShapeKind::plane, .size = Vec3(20.0f)},
              Material{.base_color = Vec3(0.3f), .roughness = 0.15f});
    for (int index = 0; index < 25; ++index) {
        scene.add("sphere", Transform{.translation = {1.3 * (index % 5 - 2), 0.5, 1.5 - 0.3 * index}},
                  Shape{.kind = ShapeKind::sphere},
                  Material{.base_color = hue(0.13f * static_cast<float>(index)), .roughness = 0.3f});
    }
    scene.settings.antialiasing = Antialiasing::none;
    scene.settings.ssao.enabled = false;
    scene.settings.depth_of_field = {.focus_distance = 5.0f, .aperture = 0.1f};
    for (const auto& [key, value] : settings) scene.assign(key, value);
    return scene;
}

Scene glassware(std::initializer_list<std::pair<const char*, const char*>> settings) {
    Scene scene = gallery(settings);
    scene.settings.sky = {.source = SkySource::studio, .intensity = 0.3f};
    scene.add("sun", look_at({-0.6, 0.8, -0.5}, DVec3(0.0)), Light{.intensity = 4.0f, .angular_radius = 2.0f});
    const std::vector<Entity> shapes = scene.all<Shape>();
    for (std::size_t index = 1; index < shapes.size(); index += 2) {
        Material& material = scene.edit<Material>(shapes[index]);
        material = {
            .base_color = sqrt(material.base_color), .roughness = 0.0f, .transmission = 1.0f, .thickness = 1.0f};
    }
    return scene;
}

Scene cut_gallery() {
    Scene scene = gallery({});
    for (const Entity sphere : scene.all<Shape>() | std::views::drop(1)) scene.set(sphere, Receiver{});
    scene.add("plane", Transform{.translation = {0.0, 0.75, 0.0}}, Cutter{});
    scene.add("drill", Transform{.translation = {0.0, 0.5, 0.0}, .rotation = DQuat(DVec3(0.0, 0.0, turn / 4.0))},
              Cutter{.shape = CutterShape::cylinder, .radius = 0.3f, .height = 8.0f});
    return scene;
}

Scene fountain() {
    Scene scene = gallery({});
    scene.add("fountain", Transform{.translation = {0.0, 0.0, 2.0}},
              Emitter{.rate = 50'000.0f,
                      .speed = {2.5f, 4.5f},
                      .force = {0.0f, -4.0f, 0.0f},
                      .colors = {{4.0f, 2.0f, 0.5f, 1.0f}, {1.0f, 0.1f, 0.0f, 0.5f}},
                      .sizes = {0.01f}});
    return scene;
}

Scene lamps(int count, bool cast_shadows) {
    constexpr float side = 40.0f;
    Scene scene;
    Dice dice(1);
    scene.add("camera", look_at({0.0, 13.0, 24.0}, {0.0, 0.0, 4.0}), Camera{});
    scene.add("floor", Shape{.kind = ShapeKind::plane, .size = Vec3(side)}, Material{.base_color = Vec3(0.7f)});
    Instances pillars;
    for (int row = -5; row <= 5; ++row) {
        for (int column = -5; column <= 5; ++column) pillars.items.push_back({{3.5 * column, 1.0, 3.5 * row}});
    }
    scene.add("pillars", Shape{.kind = ShapeKind::cylinder, .radius = 0.25f, .height = 2.0f}, pillars);

    const float spacing = side / std::sqrt(static_cast<float>(count));
    for (int index = 0; index < count; ++index) {
        const Vec3 place = dice.between({-side / 2, 0.3f * spacing, -side / 2}, {side / 2, 0.7f * spacing, side / 2});
        scene.add("lamp", Transform{.translation = place},
                  Light{.kind = LightKind::point,
                        .color = hue(dice.between(0.0f, 1.0f)),
                        .intensity = 0.6f * spacing * spacing,
                        .range = 1.85f * spacing,
                        .casts_shadows = cast_shadows});
    }
    return scene;
}

}  // namespace lambent::bench
