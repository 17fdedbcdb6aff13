// How materials scatter light. A scene holds many of them at once, so that few pipelines are compiled.
#include <gtest/gtest.h>

#include <algorithm>
#include <ranges>

#include "core/math.h"
#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

using DVec2 = glm::dvec2;

constexpr float sky = 0.5f;  // not 1, so that a clamp cannot hide a gain

// A flat sample of a material, seen at an angle from its normal. Its tangent lies in the plane of that angle.
struct Swatch {
    std::string name;
    Material material;
    double degrees = 0.0;
    double scale = 1.0;
};

std::ostream& operator<<(std::ostream& out, const Swatch& swatch) {
    return out << swatch.name << " of roughness " << swatch.material.roughness << " at " << swatch.degrees
               << " degrees";
}

// Lays the swatches in a row, with five pixels each way for each, and returns the share of the sky's radiance that each
// shows.
std::vector<DVec3> measure(Scene scene, const std::vector<Swatch>& swatches) {
    const auto count = static_cast<std::uint32_t>(swatches.size());
    for (double x = 0.5 - 0.5 * count; const Swatch& swatch : swatches) {
        scene.add(swatch.name,
                  Transform{.translation = {x++, 0, 0},
                            .rotation = angleAxis(glm::radians(swatch.degrees), DVec3(0, 0, 1)),
                            .scale = DVec3(swatch.scale)},
                  Shape{.kind = ShapeKind::plane, .size = Vec3(0.5f)}, swatch.material);
    }
    std::vector<DVec3> shares;
    scene.settings.background.mode = BackgroundMode::sky;  // for glass to show
    const Frame frame =
        renderer().render(scene, {{5 * count, 5}, view_from_above(1.0f), Output::linear, {Channel::depth}});
    for (std::uint32_t i = 0; i < count; ++i) {
        EXPECT_GT(frame.channels.depth.at(5 * i + 2, 2), 0.0f) << swatches[i] << " is not there";
        shares.emplace_back(frame.radiance.at(5 * i + 2, 2) / sky);
    }
    return shares;
}

// The furnace again, but made of suns: a Fibonacci lattice, each with the light of its share of the sphere.
Scene furnace_of_suns() {
    constexpr int count = 4000;
    Scene scene = dark_scene();
    for (int index = 0; index < count; ++index) {
        const double z = 1.0 - (2.0 * index + 1.0) / count;
        const double turn = 2.0 * pi * std::numbers::phi * index;
        scene.add("sun", shining_along({std::sqrt(1.0 - z * z) * DVec2(std::cos(turn), std::sin(turn)), z}),
                  Light{.intensity = 4.0f * pi * sky / count, .casts_shadows = false});
    }
    return scene;
}

// Each layer of glTF over a base of that colour, at each roughness and at several angles.
std::vector<Swatch> every_layer(const Vec3& color, std::initializer_list<float> roughnesses) {
    const Swatch layers[] = {
        {"plastic", {}},
        {"metal", {.metallic = 1.0f}},
        {"half metal", {.metallic = 0.5f}},
        {"high ior", {.ior = 2.4f}},
        {"weak specular", {.specular = 0.3f}},
        {"strong specular", {.specular_color = Vec3(5.0f)}},
        {"specular-glossiness", {.specular_color = Vec3(0.3f), .specular_glossiness = true}},
        {"clear coat", {.clearcoat = 1.0f}},
        {"coated metal", {.metallic = 1.0f, .clearcoat = 0.6f}},
        {"sheen", {.sheen_color = Vec3(1.0f)}},
        {"diffuse transmission", {.diffuse_transmission = 0.6f}},
        {"transmission", {.transmission = 0.7f}},
        {"iridescent metal", {.metallic = 1.0f, .iridescence = 1.0f}},
        {"brushed metal", {.metallic = 1.0f, .anisotropy = 0.7f}},
        {"metal brushed across", {.metallic = 1.0f, .anisotropy = 1.0f, .anisotropy_rotation = 90.0f}},
        {"all at once", {.clearcoat = 1.0f, .sheen_color = Vec3(0.5f), .diffuse_transmission = 0.3f}},
    };
    std::vector<Swatch> swatches;
    for (Swatch swatch : layers) {
        swatch.material.base_color = color;
        for (const float roughness : roughnesses) {
            swatch.material.roughness = swatch.material.clearcoat_roughness = swatch.material.sheen_roughness =
                roughness;
            for (const double degrees : {0.0, 45.0, 75.0}) {
                swatch.degrees = degrees;
                swatches.push_back(swatch);
            }
        }
    }
    return swatches;
}

TEST(Layers, AWhiteSurfaceVanishesInTheFurnaceWithAnyOfThem) {
    const std::vector<Swatch> swatches = every_layer(Vec3(1.0f), {0.0f, 0.3f, 0.6f, 1.0f});
    for (const auto& [swatch, share] : std::views::zip(swatches, measure(furnace_scene(sky), swatches))) {
        EXPECT_TRUE(near(share, DVec3(1.0), 0.01)) << swatch;
    }
}

// A film's colours come from taking some wavelengths out of the reflection, and it can add to none.
TEST(Layers, AThinFilmOverWhiteHasColourButNoGain) {
    std::vector<Swatch> swatches;
    for (const float nanometres : {100.0f, 250.0f, 400.0f, 800.0f}) {
        for (const double degrees : {0.0, 45.0, 75.0}) {
            swatches.push_back({"film",
                                {.iridescence = 1.0f, .iridescence_ior = 2.0f, .iridescence_thickness_max = nanometres},
                                degrees});
        }
    }
    double strongest_colour = 0.0;
    for (const auto& [swatch, share] : std::views::zip(swatches, measure(furnace_scene(sky), swatches))) {
        const auto [least, most] = std::minmax({share.r, share.g, share.b});
        EXPECT_NEAR(most, 1.0, 0.01) << swatch;
        strongest_colour = std::max(strongest_colour, most - least);
    }
    EXPECT_GT(strongest_colour, 0.1);
}

// The suns integrate the lobes themselves, and the sky takes their albedos. A smoother lobe would slip between suns.
TEST(Layers, SunsFromAllAroundLightThemAsAnEvenSkyDoes) {
    const std::vector<Swatch> swatches = every_layer({1.0f, 0.5f, 0.1f}, {0.5f, 1.0f});
    for (const auto& [swatch, by_suns, by_sky] :
         std::views::zip(swatches, measure(furnace_of_suns(), swatches), measure(furnace_scene(sky), swatches))) {
        // A brushed lobe's albedo is borrowed from a round one.
        EXPECT_TRUE(near(by_suns, by_sky, swatch.material.anisotropy > 0.0f ? 0.07 : 0.04)) << swatch;
    }
}

TEST(Layers, BrushingStretchesAHighlightAlongItsDirection) {
    const Material brushed{.metallic = 1.0f, .roughness = 0.3f, .anisotropy = 0.8f};
    Material across = brushed;
    across.anisotropy_rotation = 90.0f;
    Scene scene = dark_scene();
    scene.add("sun", shining_along({-1, -1, 0}), Light{.casts_shadows = false});
    const std::vector<DVec3> shares = measure(std::move(scene), {{"along", brushed}, {"across", across}});
    EXPECT_GT(shares[0].r, 50.0 * shares[1].r);
}

// The mean of a function over the unit square, by the midpoint rule.
template <class Function>
auto integrate(const Function& function) {
    constexpr int steps = 96;
    decltype(function(0.0, 0.0)) sum(0.0);
    for (int i = 0; i < steps; ++i) {
        for (int j = 0; j < steps; ++j) sum += function((i + 0.5) / steps, (j + 0.5) / steps);
    }
    return sum / static_cast<double>(steps * steps);
}

DVec3 polar(double from_normal, double around = 0.0) {
    return {std::sin(from_normal) * DVec2(std::cos(around), std::sin(around)), std::cos(from_normal)};
}

// What one bounce off GGX's facets returns if they are perfect mirrors, and if Schlick's term starts from 0. It sums
// over the facets' slopes with Smith's masking function (Heitz 2014), and shares no formula with the shaders.
DVec2 ggx_albedos(double alpha, const DVec3& to_eye) {
    const auto lambda = [&](const DVec3& w) {
        return 0.5 * (std::sqrt(1.0 + alpha * alpha * (1.0 / (w.z * w.z) - 1.0)) - 1.0);
    };
    return integrate([&](double u, double v) {
        // The facets up to this slope have 1 - u^2 of the area, which leaves samples for the long tail.
        const DVec3 facet = polar(std::atan(alpha * std::sqrt(1.0 - u * u) / u), pi * v);
        const DVec3 to_light = reflect(-to_eye, facet);
        if (to_light.z <= 0.0) return DVec2(0.0);
        const double cosine = dot(to_eye, facet);
        const double seen = cosine / (to_eye.z * facet.z * (1.0 + lambda(to_eye) + lambda(to_light)));
        return 2.0 * u * seen * DVec2(1.0, std::pow(1.0 - cosine, 5.0));
    });
}

// Equations 2 and 3 and table 1 of Estevez and Kulla 2017.
double sheen_albedo(double alpha, const DVec3& to_eye) {
    const auto curve = [&](double x) {
        const auto at = [&](double smooth, double rough) {
            return std::lerp(rough, smooth, std::pow(1.0 - alpha, 2.0));
        };
        return at(25.3245, 21.5473) / (1.0 + at(3.32435, 3.82987) * std::pow(x, at(0.16801, 0.19823))) +
               at(-1.27393, -1.97760) * x + at(-4.85967, -4.32054);
    };
    const auto lambda = [&](double x) { return std::exp(x < 0.5 ? curve(x) : 2.0 * curve(0.5) - curve(1.0 - x)); };
    return integrate([&](double cosine, double v) {
        const DVec3 fibre = normalize(to_eye + polar(std::acos(cosine), pi * v));
        const double density = (2.0 + 1.0 / alpha) * std::pow(length(DVec2(fibre)), 1.0 / alpha);
        return density / (4.0 * to_eye.z * (1.0 + lambda(to_eye.z) + lambda(cosine)));
    });
}

std::vector<Swatch> at_every_roughness_and_angle(Swatch swatch) {
    std::vector<Swatch> swatches;
    for (const float roughness : {0.15f, 0.3f, 0.45f, 0.6f, 0.8f, 1.0f}) {
        swatch.material.roughness = swatch.material.sheen_roughness = roughness;
        for (const double degrees : {0.0, 35.0, 60.0, 75.0, 84.0}) {
            swatch.degrees = degrees;
            swatches.push_back(swatch);
        }
    }
    return swatches;
}

TEST(Albedos, GgxMatchesItsIntegral) {
    const DVec3 color(0.0, 0.3, 0.6);
    const auto swatches = at_every_roughness_and_angle({"metal", {.base_color = color, .metallic = 1.0f}});
    for (const auto& [swatch, share] : std::views::zip(swatches, measure(furnace_scene(sky), swatches))) {
        const DVec2 albedos =
            ggx_albedos(std::pow(swatch.material.roughness, 2.0), polar(glm::radians(swatch.degrees)));
        const DVec3 first_bounce = color * albedos.x + (1.0 - color) * albedos.y;
        const DVec3 all_bounces = first_bounce * (1.0 + color * (1.0 / albedos.x - 1.0));  // Turquin 2019
        EXPECT_TRUE(near(share, all_bounces, 0.01)) << swatch;
    }
}

TEST(Albedos, SheenMatchesItsIntegral) {
    const auto swatches = at_every_roughness_and_angle(
        {"black velvet", {.base_color = Vec3(0.0f), .specular = 0.0f, .sheen_color = Vec3(1.0f)}});
    for (const auto& [swatch, share] : std::views::zip(swatches, measure(furnace_scene(sky), swatches))) {
        const double albedo =
            sheen_albedo(std::pow(swatch.material.sheen_roughness, 2.0), polar(glm::radians(swatch.degrees)));
        EXPECT_NEAR(share.r, std::min(albedo, 1.0), 0.05) << swatch;
    }
}

TEST(Fresnel, APolishedDielectricReflectsByItsIndexOfRefraction) {
    std::vector<Swatch> swatches;
    for (const float ior : {1.0f, 1.33f, 1.5f, 2.42f, 4.0f}) {
        for (const double degrees : {0.0, 60.0, 80.0}) {
            swatches.push_back({"black glass", {.base_color = Vec3(0.0f), .roughness = 0.0f, .ior = ior}, degrees});
        }
    }
    for (const auto& [swatch, share] : std::views::zip(swatches, measure(furnace_scene(sky), swatches))) {
        const double ior = swatch.material.ior;
        const double facing = std::pow((ior - 1.0) / (ior + 1.0), 2.0);
        const double schlick = std::lerp(facing, 1.0, std::pow(1.0 - std::cos(glm::radians(swatch.degrees)), 5.0));
        EXPECT_NEAR(share.r, schlick, 0.01) << swatch << ", ior " << ior;
    }
}

TEST(Unlit, ShowsItsBaseColourWhateverTheLight) {
    const DVec3 color(0.1, 0.4, 0.9);
    const std::vector<Swatch> swatches{
        {"unlit", {.base_color = color, .metallic = 1.0f, .emissive = Vec3(1.0f), .unlit = true}, 50.0}};
    EXPECT_TRUE(near(measure(dark_scene(), swatches)[0], color / double{sky}, 1e-5 + rounding_of(2.0)));
    Scene bright = furnace_scene(20.0f);
    bright.add("sun", shining_along({0, -1, 0.1}), Light{.intensity = 50.0f, .casts_shadows = false});
    EXPECT_TRUE(near(measure(std::move(bright), swatches)[0], color / double{sky}, 1e-5 + rounding_of(2.0)));
}

// It reflects nothing, so that what comes through is all there is.
Material clear_glass(float thickness = 0.0f) {
    return {.roughness = 0.0f, .specular = 0.0f, .transmission = 1.0f, .thickness = thickness};
}

TEST(Transmission, AVolumeAbsorbsByBeerAndLambertsLaw) {
    const DVec3 color(0.9, 0.5, 0.1);
    constexpr float distance = 0.2f;
    std::vector<Swatch> swatches;
    for (const float thickness : {0.0f, 0.05f, 0.2f, 0.5f}) {
        Material glass = clear_glass(thickness);
        glass.attenuation_color = color;
        glass.attenuation_distance = distance;
        for (const double scale : {1.0, 1.5}) swatches.push_back({"tinted glass", glass, 0.0, scale});
    }
    for (const auto& [swatch, share] : std::views::zip(swatches, measure(furnace_scene(sky), swatches))) {
        const double metres = swatch.material.thickness * swatch.scale;
        EXPECT_TRUE(near(share, pow(color, DVec3(metres / distance)), 0.005)) << metres << " m";
    }
}

constexpr std::uint32_t pane_pixels = 64;

// A row of pixels across a metre of ground, whose right half is white, seen through a tilted pane.
std::vector<Vec4> edge_through(const Material& glass, double degrees = 0.0) {
    Scene scene = furnace_scene(0.0f);
    scene.settings.background = {BackgroundMode::color, Vec3(0.0f)};
    scene.add("white", Transform{.translation = {2, -2, 0}}, Shape{.kind = ShapeKind::plane, .size = Vec3(4.0f)},
              Material{.unlit = true});
    scene.add("pane", Transform{.rotation = angleAxis(glm::radians(degrees), DVec3(0, 0, 1))},
              Shape{.kind = ShapeKind::plane, .size = Vec3(2.0f)}, glass);
    const HdrImage image = radiance_of(scene, view_from_above(1.0f), {pane_pixels, pane_pixels});
    return {&image.at(0, pane_pixels / 2), &image.at(0, pane_pixels / 2 + 1)};
}

// Where the white starts in each channel, in metres from the middle.
DVec3 place_of_edge(const std::vector<Vec4>& row) {
    DVec3 white(0.0);
    for (const Vec4& pixel : row) white += DVec3(pixel) / double{pane_pixels};
    return 0.5 - white;
}

TEST(Transmission, AThinPaneShowsWhatIsBehindItInPlaceAndInItsOwnColour) {
    Material glass = clear_glass();
    glass.base_color = {1.0f, 0.5f, 0.25f};
    const std::vector<Vec4> row = edge_through(glass, 40.0);
    EXPECT_TRUE(near(row[pane_pixels / 2 - 2], DVec4(0, 0, 0, 1), 0.005));
    EXPECT_TRUE(near(row[pane_pixels / 2 + 1], DVec4(glass.base_color, 1), 0.005));
}

TEST(Transmission, RoughnessBlursAnEdgeWithoutMovingIt) {
    std::ptrdiff_t sharper = 0;
    for (const float roughness : {0.4f, 0.7f}) {
        Material glass = clear_glass();
        glass.roughness = roughness;
        const std::vector<Vec4> row = edge_through(glass);
        const auto grey =
            std::ranges::count_if(row, [](const Vec4& pixel) { return std::abs(pixel.r - 0.5f) < 0.45f; });
        EXPECT_GT(grey, std::exchange(sharper, grey)) << roughness;
        EXPECT_TRUE(near(place_of_edge(row), DVec3(0.0), 0.01)) << roughness;
    }
}

// A flat surface with a thickness is a slab.
TEST(Transmission, AVolumeBendsEachColourBySnellsLaw) {
    constexpr double degrees = 45.0;
    Material glass = clear_glass(0.8f);
    glass.dispersion = 10.0f;
    const double half_spread = 0.5 * (glass.ior - 1.0) / (20.0 / glass.dispersion);  // by the Abbe number's definition
    const DVec3 iors = double{glass.ior} + DVec3(-half_spread, 0.0, half_spread);
    const double incidence = glm::radians(degrees);
    const DVec3 inside = asin(std::sin(incidence) / iors);
    const DVec3 shift = double{glass.thickness} * sin(incidence - inside) / cos(inside);
    EXPECT_TRUE(near(place_of_edge(edge_through(glass, degrees)), -shift, 0.005));
}

}  // namespace
}  // namespace lambent::test
