#include <gtest/gtest.h>

#include "support/folder.h"
#include "support/pictures.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

Scene yard() {
    Scene scene = furnace_scene(0.4f);
    scene.settings.antialiasing = Antialiasing::automatic;
    scene.add("floor", square_of(4), Material{.base_color = {0.2f, 0.5f, 0.2f}}, Transform{{0, -0.5, 0}});
    scene.add("box", Shape{}, Material{.base_color = {0.9f, 0.2f, 0.1f}}, look_at({-0.7, 0, 0}, {0, 0.3, 1}));
    scene.add("ring", Shape{.kind = ShapeKind::torus, .tube_radius = 0.08f}, upright_at({0.7, 0.2, 0}));
    scene.add("sun", Light{.intensity = 2}, shining_along({1, -2, -1}));
    return scene;
}

Image after(int frames, Scene& scene, RenderOptions options, const DVec3& step = DVec3(0.0)) {
    options.in_motion = true;
    Viewpoint view = options.viewpoint.value_or(Viewpoint{});
    Image image;
    for (int left = frames - 1; left >= 0; --left) {
        options.viewpoint = {{view.pose.translation - double(left) * step, view.pose.rotation}, view.camera};
        image = renderer().render(scene, options).image;
    }
    return image;
}

TEST(Taa, SettlesNearSupersampling) {
    for (const Camera& camera : {Camera{}, Camera{.projection = Projection::orthographic, .height = 2.5f}}) {
        Scene scene = yard();
        const RenderOptions options{.size = {96, 64}, .viewpoint = view_from({0.5, 1.5, 3}, DVec3(0.0), camera)};
        const Image still = renderer().render(scene, options).image;
        const double aliased = mean_delta_e(after(1, scene, options), still);
        EXPECT_LT(mean_delta_e(after(20, scene, options), still), std::min(1.5, 0.5 * aliased));
        EXPECT_LT(mean_delta_e(after(16, scene, options, {0.02, 0, 0.01}), still), std::min(1.5, aliased));
        scene.settings.render_scale = 0.5f;
        EXPECT_LT(mean_delta_e(after(32, scene, options), still), 1.5);
    }
}

TEST(Taa, DropsItsHistoryOnACutAResizeOrAnotherMode) {
    Scene scene = yard();
    const RenderOptions options{.size = {32, 32}, .viewpoint = view_from({0.5, 1.5, 3}, DVec3(0.0)), .in_motion = true};
    const Image first = after(1, scene, options);
    EXPECT_NE(after(2, scene, options).pixels, first.pixels);
    RenderOptions cut = options;
    cut.cut = true;
    EXPECT_EQ(renderer().render(scene, cut).image.pixels, first.pixels);
    after(1, scene, {.size = {16, 16}, .viewpoint = options.viewpoint});
    EXPECT_EQ(after(1, scene, options).pixels, first.pixels);
    scene.settings.view = ViewMode::normals;
    after(1, scene, options);
    scene.settings.view = ViewMode::lit;
    EXPECT_EQ(after(1, scene, options).pixels, first.pixels);
}

// A chequered card slides by three pixels a frame over a wall of the same two colours, so clamping to the neighbours'
// colours hides nothing: only its motion can keep the card and the wall apart.
TEST(Taa, LeavesNoTrailBehindWhatMovesInAnyWay) {
    const Folder folder;
    const Asset<Shader> slider = load_shader(folder.write("a.wshader", R"(const float displaceBound = 2.0;
        void displace(VertexInput i, inout VertexOutput o) { o.offset.x = time; }
        void surface(SurfaceInput i, inout SurfaceOutput o) { DefaultSurface(i, o); })"));
    Image checks({2, 2}, Rgba8(0, 0, 0, 255));
    checks.at(0, 0) = checks.at(1, 1) = Rgba8(255);
    const auto chequered = [&](float repeats) {
        return Material{
            .unlit = true,
            .base_color_texture = {.image = make_asset(checks), .scale = Vec2(repeats), .magnify = Filter::nearest}};
    };

    for (const std::string_view way : {"transform", "skin", "morph", "displace", "deferred"}) {
        Scene scene = dark_scene();
        scene.settings.antialiasing = Antialiasing::automatic;
        if (way == "deferred") scene.settings.shading = Shading::deferred;
        scene.add("wall", square_of(4), chequered(16), Transform{{0, -1, 0}});
        Geometry geometry = make_geometry(square_of(1));
        geometry.joint_weights.assign(4, {0, 1.0f});
        geometry.morph_targets.push_back({std::vector(4, Vec3(1, 0, 0))});
        const Entity card = scene.add("card", mesh_of(geometry), chequered(4));
        const Entity joint = scene.create("joint");
        if (way == "skin") scene.set(card, Skin{{joint}, {Mat4(1.0f)}});
        if (way == "displace") scene.edit<Material>(card).shader = slider;

        const RenderOptions options{.size = {64, 64}, .viewpoint = view_from_above(4), .in_motion = true};
        Image image;
        for (int frame = 1; frame <= 7; ++frame) {
            scene.advance(3.0 / 16);
            if (way == "morph") scene.edit<Mesh>(card).morph_weights = {static_cast<float>(scene.time())};
            if (way != "morph" && way != "displace")
                scene.edit<Transform>(way == "skin" ? joint : card).translation.x = scene.time();
            image = renderer().render(scene, options).image;
        }
        scene.settings.antialiasing = Antialiasing::none;
        const Image sharp = renderer().render(scene, options).image;
        for (int i = 0; i < 64 * 64; ++i) {
            // The card ends around (53, 32). The pixels that border it move with it, as they must to smooth its edge.
            const bool is_border = std::max(std::abs(i % 64 - 52.5), std::abs(i / 64 % 64 - 31.5)) == 8.5;
            ASSERT_TRUE(is_border || std::abs(image.pixels[i].g - sharp.pixels[i].g) < 8) << way << " " << i;
        }
    }
}

// The floor's pattern has more contrast than the shadow, so clamping to the neighbours' colours hides nothing.
TEST(Taa, LeavesNoTrailBehindAShadow) {
    Image checks({2, 2}, Rgba8(90, 90, 90, 255));
    checks.at(0, 0) = checks.at(1, 1) = Rgba8(255);
    Scene scene = furnace_scene(0.25f);
    scene.settings.antialiasing = Antialiasing::automatic;
    Material floor = matte;
    floor.base_color_texture = {.image = make_asset(checks), .scale = Vec2(16), .magnify = Filter::nearest};
    scene.add("floor", square_of(4), floor);
    scene.add("sun", Light{.intensity = 2}, shining_along({0, -1, 1}));
    const Entity box = scene.add("box", Shape{.size = Vec3(0.6f)}, matte, Transform{{-1.5, 3, -3}});

    RenderOptions options{.size = {64, 64}, .viewpoint = view_from_above(4), .output = Output::linear};
    options.in_motion = true;
    for (int frame = 0; frame < 24; ++frame) renderer().render(scene, options);
    HdrImage moving;
    for (int frame = 0; frame < 22; ++frame) {
        scene.edit<Transform>(box).translation.x += 2.0 / 16;
        moving = renderer().render(scene, options).radiance;
    }
    const HdrImage still = radiance_of(scene, view_from_above(4), options.size);
    const auto block = [](const HdrImage& image, int left) {
        float sum = 0.0f;
        for (int i = 0; i < 32; ++i) sum += image.at(left + i % 4, 28 + i / 4).g;
        return sum;
    };
    // The shadow ends around column 52.
    ASSERT_LT(block(still, 50), 0.5f * block(still, 10));
    for (int left = 4; left <= 40; left += 4)
        EXPECT_NEAR(block(moving, left) / block(still, left), 1.0f, 0.04f) << left;
}

}  // namespace
}  // namespace lambent::test
