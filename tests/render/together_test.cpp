// Features in combinations that nobody thought of. `--gtest_random_seed=N` tries others.
#include <gtest/gtest.h>

#include <random>
#include <ranges>

#include "scene/tables.h"
#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

using Random = std::mt19937;
using Assignment = std::pair<std::string, std::string>;

constexpr Size odd_sizes[] = {{1, 1}, {1, 37}, {41, 1}, {2, 3}, {17, 9}, {33, 47}};

auto one_of(const auto& options, Random& random) {
    return options[random() % std::size(options)];
}

// Each switch and each choice of the settings, with the values that it can take.
void list_choices(Fields fields, const std::string& prefix, std::map<std::string, std::vector<std::string>>& out) {
    for (const Field& field : fields) {
        const std::string key = prefix + std::string(field.name);
        if (field.nested) list_choices(field.nested(), key + ".", out);
        if (!field.type.contains('|')) continue;
        for (const auto value : std::views::split(field.type, '|')) out[key].emplace_back(std::string_view(value));
    }
}

std::vector<Assignment> random_settings(Random& random) {
    std::map<std::string, std::vector<std::string>> choices{{"render_scale", {"0.5"}}, {"tile_size", {"32"}}};
    list_choices(Codec<Settings>::fields(), "", choices);
    std::vector<Assignment> chosen{{"samples", "2"},
                                   {"shadows.resolution", "128"},
                                   {"shadows.local_atlas", "256"},
                                   {"caustics.photons", "1024"},
                                   {"gi.surfels", "1024"},
                                   {"fixed_resolution.width", "19"},
                                   {"fixed_resolution.height", "7"}};
    for (const auto& [key, values] : choices) {
        // These two switch most others off.
        const unsigned odds = key == "view" || key == "path_tracing.enabled" ? 5 : 2;
        if (random() % odds == 0) chosen.emplace_back(key, one_of(values, random));
    }
    return chosen;
}

Scene something_of_everything() {
    const Shape ball{.kind = ShapeKind::sphere, .segments = 8};
    Scene scene;
    scene.add("sun", Light{.intensity = 3, .angular_radius = 2}, shining_along({1, -2, -1}));
    scene.add("lamp", Light{.kind = LightKind::point, .range = 5}, Transform{{0, 2, 1}});
    scene.add("floor", square_of(6), Transform{{0, -0.5, 0}}, Mirror{}, Material{.roughness = 0.2f});
    scene.add("boxes", Shape{}, Instances{{{.translation = {-1.5, 0, 0}}, {.translation = {0, 0, -2}}}}, Receiver{});
    scene.add("cutter", Cutter{.shape = CutterShape::sphere}, Transform{{-1.2, 0.4, 0.4}});
    scene.add("glass", ball, Material{.roughness = 0, .transmission = 1, .thickness = 1});
    scene.add("veil", square_of(1), upright_at({0.3, 0, 1}), Material{.alpha = 0.5f, .alpha_mode = AlphaMode::blend});
    scene.add("sparks", Emitter{.rate = 5}, Transform{{1.5, 0, 0}});
    scene.add("probe", ReflectionProbe{.size = Vec3(3), .resolution = 16});
    scene.add("sprite", Sprite{.size = Vec2(0.5f)}, Transform{{1, 1, 0}}, Light2d{.range = 2}, Occluder{});
    scene.set(scene.create("panel", scene.add("canvas", UiCanvas{})), Panel{});
    return scene;
}

// The validation layer's messages are errors too.
void draw_with_random_settings(Scene (*make)(), int trials) {
    const Warnings of_the_exposure;
    for (int trial = 0; trial < trials; ++trial) {
        Random random(GTEST_FLAG_GET(random_seed) * trials + trial);
        Scene scene = make();
        RenderOptions options{.size = one_of(odd_sizes, random),
                              .viewpoint = view_from({1, 2, 5}, {0, 0, 0}),
                              .output = Output::linear,
                              .in_motion = random() % 2 == 0};
        std::string told = text("{}x{}, in motion: {}", options.size.width, options.size.height, options.in_motion);
        for (const auto& [key, value] : random_settings(random)) {
            scene.assign(key, value);
            told += text(" {}={}", key, value);
        }
        SCOPED_TRACE(told);
        const HdrImage radiance = renderer().render(scene, options).radiance;
        EXPECT_EQ(radiance.size, options.size);
        EXPECT_TRUE(std::ranges::none_of(radiance.pixels, [](Vec4 p) { return any(isnan(p)) || any(isinf(p)); }));

        options.size = one_of(odd_sizes, random);
        options.output = Output::display;
        const Frame resized = renderer().render(scene, options);
        EXPECT_EQ(scene.settings.encoding == Encoding::pq ? resized.pq.size : resized.image.size, options.size);
    }
}

TEST(Together, AnySettingsDrawSomethingOfEverything) {
    draw_with_random_settings(something_of_everything, 2);
}

TEST(Together, AnySettingsDrawAnEmptyScene) {
    draw_with_random_settings([] { return Scene(); }, 12);
}

}  // namespace
}  // namespace lambent::test
