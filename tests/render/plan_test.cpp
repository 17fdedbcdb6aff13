// The plan alone, with no device.
#include "render/frame/plan.h"

#include <algorithm>
#include <random>

#include "scene/tables.h"
#include "support/checks.h"

namespace lambent::test {
namespace {

const gpu::Capabilities cpu{.info = {.is_cpu = true}, .max_image_side = 16384};
const SceneSummary room{.triangles = 100,
                        .has_meshes = true,
                        .has_shadowing_suns = true,
                        .has_glass = true,
                        .has_caustic_glass = true,
                        .has_transparency = true,
                        .needs_order = true};
const PictureRequest still{.size = {640, 360}, .drawn = {640, 360}};

const Overrule& overrule_of(const Plan& plan, std::string_view key) {
    static const Overrule none;
    const auto found = std::ranges::find(plan.overruled, key, &Overrule::key);
    return found == plan.overruled.end() ? none : *found;
}

TEST(FramePlan, OverrulesNothingOfTheDefaults) {
    PictureRequest moving = still;
    moving.in_motion = true;
    EXPECT_TRUE(make_plan({}, room, cpu, still).overruled.empty());
    EXPECT_TRUE(make_plan({}, room, cpu, moving).overruled.empty());
    EXPECT_EQ(make_plan({}, room, cpu, still).samples, 4 * 4 + 1);
    EXPECT_TRUE(make_plan({}, room, cpu, moving).has_taa);
}

TEST(FramePlan, AHighStillIsPathTracedUnlessThatWouldLoseSomething) {
    Settings high;
    apply_quality(high, Quality::high);
    const Plan plan = make_plan(high, room, cpu, still);
    EXPECT_TRUE(plan.settings.path_tracing.enabled && plan.denoises && plan.overruled.empty());
    for (const auto lost : {&SceneSummary::has_billboards, &SceneSummary::has_lines, &SceneSummary::has_sharp_lights}) {
        SceneSummary scene = room;
        scene.*lost = true;
        EXPECT_FALSE(make_plan(high, scene, cpu, still).settings.path_tracing.enabled);
    }
    PictureRequest moving = still;
    moving.in_motion = true;
    EXPECT_FALSE(make_plan(high, room, cpu, moving).settings.path_tracing.enabled);
}

TEST(FramePlan, SaysWhatItOverruledAndWhy) {
    const Plan plan = make_plan({.shading = Shading::deferred, .gi = {.enabled = true}}, room, cpu, still);
    EXPECT_EQ(plan.settings.shading, Shading::forward);
    const Overrule& shading = overrule_of(plan, "shading");
    EXPECT_EQ(shading.wanted, "deferred");
    EXPECT_EQ(shading.used, "forward");
    EXPECT_TRUE(mentions(shading.reason, {"traced"}));
    EXPECT_FALSE(shading.was_default);

    // Rays take the place of SSAO only in the view that has them.
    EXPECT_TRUE(overrule_of(plan, "ssao.enabled").was_default);
    EXPECT_FALSE(plan.of_view(ViewRole::main).has_ssao);
    EXPECT_TRUE(plan.of_view(ViewRole::texture).has_ssao);
}

TEST(FramePlan, TilesAPictureThatTheDeviceCannotHold) {
    const Plan plan = make_plan({.reflections = {.mode = ReflectionMode::screen}}, room, cpu,
                                {.size = {20000, 100}, .drawn = {20000, 100}});
    EXPECT_GT(plan.tile_side, 0u);
    EXPECT_EQ(overrule_of(plan, "reflections.mode").used, "rays");
}

TEST(FramePlan, RefusesMeshShadersThatTheDeviceLacks) {
    EXPECT_TRUE(
        refuses([] { make_plan({.geometry = {.path = GeometryPath::mesh}}, room, {.max_image_side = 4096}, still); },
                {"geometry.path"}));
}

// A choice that was left to the plan is no overruling. Any other difference is.
TEST(FramePlan, AccountsForEverySettingThatItChanges) {
    const std::pair<const char*, const char*> wishes[] = {
        {"view", "normals"},          {"view", "wireframe"},
        {"shading", "deferred"},      {"gi.enabled", "true"},
        {"sky.occlusion", "true"},    {"caustics.enabled", "true"},
        {"shadows.enabled", "false"}, {"path_tracing.enabled", "true"},
        {"antialiasing", "taa"},      {"render_scale", "0.5"},
        {"tile_size", "128"},         {"reflections.mode", "hybrid"},
        {"refraction.mode", "rays"},  {"transparency.method", "sorted"},
        {"lighting_3d", "false"},     {"bloom.enabled", "true"}};
    const std::vector<KeyDescription> keys = describe_settings();
    std::mt19937 random(5);
    for (int round = 0; round < 60; ++round) {
        Scene scene;
        for (int count = 0; count < 4; ++count) {
            const auto [key, value] = wishes[random() % std::size(wishes)];
            scene.assign(key, value);
        }
        PictureRequest picture = still;
        picture.in_motion = random() % 2;
        picture.output = random() % 2 ? Output::linear : Output::display;
        const Plan plan =
            make_plan(scene.settings, random() % 4 ? room : SceneSummary{.has_2d_content = true}, cpu, picture);
        for (const auto& [key, text] : keys) {
            const std::string wanted = scene.value(key);
            const std::string used = setting_text(plan.settings, key);
            if (overrule_of(plan, key).reason.contains("path tracer")) continue;  // for the main view alone
            if (used == wanted || wanted == "auto" || wanted == "-1") continue;
            if (key.starts_with("ground.") && plan.settings.sky.source == SkySource::studio) continue;  // its floor
            EXPECT_EQ(overrule_of(plan, key).used, used) << key << " in round " << round;
            EXPECT_EQ(overrule_of(plan, key).wanted, wanted) << key << " in round " << round;
        }
    }
}

}  // namespace
}  // namespace lambent::test
