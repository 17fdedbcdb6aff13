// Transparent layers must come out as if each pixel had sorted them.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <ranges>

#include "core/math.h"
#include "support/checks.h"
#include "support/pictures.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

// An unlit rectangle, level unless it is turned.
struct Sheet {
    Transform pose;
    Vec4 color{1.0f};
    Vec2 size{2.0f};
};

Scene scene_of(std::span<const Sheet> sheets, bool is_textured = false) {
    Scene scene = dark_scene();
    scene.settings.tonemap = Tonemap::none;
    const Texture white = is_textured ? Texture{make_asset(Image({1, 1}, Rgba8(255)))} : Texture{};
    for (const auto& [pose, color, size] : sheets) {
        scene.add("sheet", pose, Shape{.kind = ShapeKind::plane, .size = {size.x, 1, size.y}},
                  Material{.base_color = color,
                           .alpha = color.a,
                           .alpha_mode = AlphaMode::blend,
                           .double_sided = true,
                           .unlit = true,
                           .base_color_texture = white});
    }
    return scene;
}

// Meets each pixel's ray with every sheet, sorts those, and lays them over one another.
Image sorted_by_hand(std::span<const Sheet> sheets, const Viewpoint& viewpoint, Size size) {
    Image image(size);
    std::vector<std::pair<DVec3, DMat3>> eyes;  // in each sheet's space
    for (const Sheet& sheet : sheets) {
        const DQuat back = inverse(sheet.pose.rotation);
        eyes.emplace_back(back * (viewpoint.pose.translation - sheet.pose.translation),
                          mat3_cast(back * viewpoint.pose.rotation));
    }
    const double pixel = 2.0 * std::tan(glm::radians(viewpoint.camera.fov / 2.0)) / size.height;
    for (std::uint32_t i = 0; i < size.area(); ++i) {
        const glm::dvec2 place =
            pixel * (glm::dvec2(i % size.width, i / size.width) + 0.5 - 0.5 * glm::dvec2(size.width, size.height));
        std::multimap<double, Vec4, std::greater<>> met;
        for (std::size_t k = 0; k < sheets.size(); ++k) {
            const auto& [from, axes] = eyes[k];
            const auto along = [&](int axis) {
                return axes[0][axis] * place.x - axes[1][axis] * place.y - axes[2][axis];
            };
            const double depth = -from.y / along(1);
            if (depth > 0.0 && std::abs(from.x + depth * along(0)) < sheets[k].size.x / 2 &&
                std::abs(from.z + depth * along(2)) < sheets[k].size.y / 2)
                met.emplace(depth, sheets[k].color);
        }
        Vec4 sum(0.0f);
        for (const Vec4& color : std::views::values(met)) sum = mix(sum, Vec4(Vec3(color), 1.0f), color.a);
        const Vec3 straight = Vec3(sum) / std::max(sum.a, 1e-6f);
        image.pixels[i] = round(255.0f * Vec4(srgb_from_linear(straight.r), srgb_from_linear(straight.g),
                                              srgb_from_linear(straight.b), sum.a));
    }
    return image;
}

class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine(seed) {}

    float between(float low, float high) { return std::uniform_real_distribution(low, high)(engine); }
    Vec3 within(float reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }
    Vec4 color(float alpha) { return {0.5f + within(0.5f), alpha}; }

    std::mt19937 engine;
};

// They face the eye within about 50 degrees, and most of them cross.
std::vector<Sheet> crossing_sheets(Dice& dice, std::size_t count) {
    std::vector<Sheet> sheets(count);
    for (Sheet& sheet : sheets) {
        sheet = {upright_at(dice.within(0.6f)), dice.color(dice.between(0.1f, 0.9f))};
        sheet.pose.rotation = DQuat(DVec3(dice.within(0.7f))) * sheet.pose.rotation;
    }
    return sheets;
}

constexpr Size size{256, 256};
const Viewpoint from_the_front = view_from({0, 0, 4}, {0, 0, 0});

double error_of(std::span<const Sheet> sheets, bool is_textured = false) {
    Scene scene = scene_of(sheets, is_textured);
    return mean_delta_e(picture_of(scene, from_the_front, size), sorted_by_hand(sheets, from_the_front, size));
}

TEST(Transparency, RandomCrossingLayersAreCloseToExactSorting) {
    Dice dice(1);
    for (const std::size_t count : {2, 3, 4, 6, 9, 12, 16, 16}) {
        const std::vector<Sheet> sheets = crossing_sheets(dice, count);
        for (const bool is_textured : {false, true}) {
            EXPECT_LT(error_of(sheets, is_textured), count <= 3 ? 0.2 : 2.0) << count << " layers";
        }
    }
}

TEST(Transparency, TheOrderOfDrawingMakesNoDifference) {
    Dice dice(2);
    std::vector<Sheet> sheets = crossing_sheets(dice, 12);
    sheets.push_back({sheets[0].pose, dice.color(0.5f)});  // in the same plane as another
    Scene first = scene_of(sheets);
    const Image expected = picture_of(first, from_the_front, {97, 65});
    for (int round = 0; round < 3; ++round) {
        std::ranges::shuffle(sheets, dice.engine);
        Scene shuffled = scene_of(sheets);
        EXPECT_EQ(differing_pixels(picture_of(shuffled, from_the_front, {97, 65}), expected), 0);
    }
}

TEST(Transparency, SlantedLayersAMillimetreApartKeepTheirOrder) {
    const DQuat slant = angleAxis(0.9, DVec3(0, 1, 0)) * upright_at({}).rotation;
    for (const Vec3 alphas : {Vec3(0.5f), Vec3(0.9f, 0.7f, 0.3f), Vec3(0.4f, 1.0f, 0.6f), Vec3(1.0f)}) {
        const double gap = 0.001 * 256 * vertex_snap();  // a coarser rasteriser cannot tell them apart so closely
        const Sheet sheets[] = {{{{0, 0, 0}, slant}, {0, 1, 0, alphas.y}},
                                {{{0, 0, gap}, slant}, {1, 0, 0, alphas.x}},
                                {{{0, 0, -gap}, slant}, {0, 0, 1, alphas.z}}};
        EXPECT_LT(error_of(sheets), 0.2) << alphas.x << ' ' << alphas.y;
    }
}

// Each is under two pixels wide, and the volume's cells are eight.
TEST(Transparency, StrandsThinnerThanACellNeitherVanishNorDimTheirNeighbours) {
    Dice dice(3);
    std::vector<Sheet> sheets;
    for (int i = 0; i < 120; ++i) {
        sheets.push_back(
            {upright_at(dice.within(0.8f)), dice.color(i % 3 ? dice.between(0.3f, 0.95f) : 1.0f), {0.02f, 2.0f}});
        sheets.back().pose.rotation = DQuat(DVec3(dice.within(0.2f))) * sheets.back().pose.rotation;
    }
    sheets.push_back({upright_at({0, 0, -1.5}), {1, 1, 1, 0.5f}, Vec2(4.0f)});
    for (const bool is_textured : {false, true}) EXPECT_LT(error_of(sheets, is_textured), 1.0);
}

TEST(Transparency, SortedBlendingRemainsAndOrdersWholeObjects) {
    const Sheet sheets[] = {{upright_at({0, 0, 0.5}), {1, 0, 0, 0.5f}}, {upright_at({0, 0, 0}), {0, 1, 0, 0.5f}}};
    Scene scene = scene_of(sheets);
    scene.settings.transparency.method = TransparencyMethod::sorted;
    const Frame frame =
        renderer().render(scene, {.size = {8, 8}, .viewpoint = from_the_front, .output = Output::linear});
    EXPECT_TRUE(near(frame.radiance.at(4, 4), {0.5, 0.25, 0, 0.75}, 0.002));
    EXPECT_FALSE(std::ranges::contains(frame.stats.passes, "transparency volume", &FrameStats::Pass::name));
}

Material tinted_glass(const Vec3& color, float thickness = 0.0f) {
    return {.base_color = color, .roughness = 0.0f, .specular = 0.0f, .transmission = 1.0f, .thickness = thickness};
}

Material veil(const Vec4& color) {
    return {.base_color = color, .alpha = color.a, .alpha_mode = AlphaMode::blend, .unlit = true};
}

TEST(Transparency, GlassTintsWhatIsBehindItAndNotWhatIsBeforeIt) {
    const DVec3 top(1.0, 0.5, 0.25);
    const DVec3 lower(0.5, 1.0, 0.8);
    for (const bool has_floor : {true, false}) {
        // Without the floor the background shows instead, which is as bright.
        Scene scene = furnace_scene(1.0f);
        scene.settings.background = {BackgroundMode::color, Vec3(1.0f)};
        if (has_floor) scene.add("floor", square_of(2), flat(Vec3(1.0f)));
        scene.add("deep veil", square_of(2), veil({0, 0, 1, 0.5f}), Transform{{0, 1, 0}});
        scene.add("lower glass", square_of(2), tinted_glass(lower), Transform{{0, 2, 0}});
        scene.add("veil between", square_of(2), veil({1, 0, 0, 0.25f}), Transform{{0, 3, 0}});
        scene.add("top glass", square_of(2), tinted_glass(top, 0.1f), Transform{{0, 4, 0}});
        scene.add("top veil", square_of(2), veil({0, 1, 0, 0.3f}), Transform{{0, 5, 0}});
        const DVec3 expected = mix(top * mix(lower * DVec3(0.5, 0.5, 1.0), DVec3(1, 0, 0), 0.25), DVec3(0, 1, 0), 0.3);
        EXPECT_TRUE(near(radiance_of(scene, view_from_above(1.0f)).at(16, 16), DVec4(expected, 1.0), 0.01))
            << has_floor;
    }
}

TEST(Transparency, ParticlesTakeTheirPlaceBetweenSheets) {
    for (const bool additive : {false, true}) {
        Scene scene = dark_scene();
        scene.add("floor", square_of(2), flat(Vec3(0.0f)));
        scene.add("below", square_of(2), veil({0, 1, 0, 0.5f}), Transform{{0, 1, 0}});
        scene.add("above", square_of(2), veil({0, 0, 1, 0.5f}), Transform{{0, 3, 0}});
        scene.add("puff", Transform{{0, 2, 0}},
                  Emitter{.rate = 0,
                          .burst = 1,
                          .speed = Vec2(0.0f),
                          .colors = {{1, 0, 0, 0.5f}},
                          .sizes = {2.0f},
                          .additive = additive});
        EXPECT_TRUE(near(radiance_of(scene, view_from_above(1.0f), {33, 33}).at(16, 16),
                         {0.25, additive ? 0.25 : 0.125, 0.5, 1}, 0.01));
    }
}

// Under perspective, where the pattern is seen depends on how far behind the slab the ray meets it.
TEST(Refraction, ASlabShiftsAPatternBySnellsLaw) {
    constexpr double thickness = 0.5;
    constexpr double incidence = 0.7;
    constexpr double depth = 8.0;
    const double shift = thickness * std::sin(incidence - std::asin(std::sin(incidence) / 1.5)) /
                         std::cos(std::asin(std::sin(incidence) / 1.5));
    const Viewpoint viewpoint = view_from({0, 0, 0}, {0, 0, -1}, {.fov = 10.0f});
    for (const bool is_blended : {false, true}) {
        Scene scene = furnace_scene(0.0f);
        scene.add("wall", square_of(8), flat(Vec3(0.0f)), upright_at({0, 0, -depth - 0.001}));
        scene.add("spot", square_of(0.1f), is_blended ? veil({1, 1, 1, 0.5f}) : flat(Vec3(1.0f)),
                  upright_at({shift, 0, -depth}));
        scene.add("slab", Shape{.size = {3, 3, thickness}}, tinted_glass(Vec3(1.0f), thickness),
                  Transform{{0, 0, -3}, angleAxis(-incidence, DVec3(0, 1, 0))});
        // The ray along the axis is the one that the slab moves onto the spot.
        EXPECT_TRUE(near(centroid_of(radiance_of(scene, viewpoint, {128, 128}), 0), {64, 64}, 0.6)) << is_blended;
    }
}

}  // namespace
}  // namespace lambent::test
