// Drawing with users' shaders.
#include <gtest/gtest.h>

#include <numbers>
#include <thread>

#include "support/checks.h"
#include "support/folder.h"
#include "support/pictures.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

std::string surface(const std::string& body) {
    return "void surface(in SurfaceInput i, inout SurfaceOutput o) { " + body + " }\n";
}

std::string showing(const std::string& color) {
    return surface("o.unlit = true; o.albedo = " + color + ";");
}

Texture texture_of(const Rgba8& color) {
    return {make_asset(Image({1, 1}, color))};
}

class Coded : public testing::Test {
protected:
    Asset<Shader> shader(const std::string& text) {
        return load_shader(folder.write(std::to_string(count_++) + ".wshader", text));
    }

    // Lit, its floor has a radiance of 1. The picture shows 4 m, and what is 2 m up and to the left shades its middle.
    static Scene sunlit_floor() {
        Scene scene = dark_scene();
        scene.add("floor", square_of(4), matte);
        scene.add("sun", Light{.intensity = std::numbers::pi_v<float> * std::hypot(1.0f, 3.0f)},
                  shining_along({3, -1, 0}));
        return scene;
    }

    static Scene still_life() {
        Scene scene = furnace_scene(0.2f);
        scene.add("floor", square_of(6), Material{.base_color = Vec3(0.5f)}, Transform{{0, -0.5, 0}});
        scene.add("sun", Light{.intensity = 2}, shining_along({1, -1, -0.5}));
        scene.add("lamp", Light{.kind = LightKind::point, .color = {1, 0.5f, 0}, .intensity = 3, .range = 5},
                  Transform{{0, 1, 1}});
        scene.settings.fog.mode = FogMode::exponential;
        return scene;
    }

    static Vec3 middle_of(Scene& scene) { return radiance_of(scene, view_from_above(1), {5, 5}).at(2, 2); }

    Folder folder;

private:
    int count_ = 0;
};

// Each flag is first stored as false, and then becomes true in a way of its own.
TEST_F(Coded, NoCallThatCanRunIsPruned) {
    const std::string helpers = R"(
        float total = 0.0;
        bool raised = false;
        void count() { total += 0.1; }
        void raise() { raised = true; }
        void set(out bool flag) { flag = true; }
        bool flip(inout bool flag) { flag = !flag; return flag; }
        bool flipped(bool flag) { flip(flag); return flag; }
        bool either(bool a, bool b) { if (a) return true; return b; }
        bool is_odd(uint n) { return (n & 1u) != 0u; }
    )";
    const std::string body = R"(
        bool a = false; set(a); if (a) count();
        bool b = false; if (flip(b)) count();
        if (flipped(false)) count();
        bool c = false; for (int k = 0; k < 2; ++k) { if (c) count(); c = true; }
        raise(); if (raised) count();
        if (either(false, time < 1.0)) count();
        if (is_odd(2u) || is_odd(3u)) count();
        uint n = 5u; switch (n) { case 4u: break; case 5u: count(); default: count(); }
        if (is_odd(2u) && flip(b)) count();
        o.unlit = true; o.albedo = vec3(total);
    )";
    Scene scene = dark_scene();
    scene.add("floor", square_of(4), Material{.shader = shader(helpers + surface(body))});
    EXPECT_TRUE(near(middle_of(scene), {0.9, 0.9, 0.9}, 0.01));
}

TEST_F(Coded, DefaultSurfaceAloneGivesTheBuiltInsPicture) {
    Scene scene = still_life();
    Image checks({4, 4}, Rgba8(255, 60, 200, 255));
    for (int i = 0; i < 16; i += 3) checks.pixels[i] = {90, 160, 255, 0};
    const Texture map{make_asset(checks)};
    scene.add("ball", Shape{.kind = ShapeKind::sphere},
              Material{.metallic = 0.5f,
                       .alpha_mode = AlphaMode::mask,
                       .base_color_texture = map,
                       .metallic_roughness_texture = map,
                       .normal_texture = map,
                       .occlusion_texture = map,
                       .clearcoat = 1});
    const Viewpoint view = view_from({0, 1, 2.5}, DVec3(0.0));
    const Image built_in = picture_of(scene, view, {48, 48});
    for (const std::string& text : {surface("DefaultSurface(i, o);"), built_in_shader("mesh")}) {
        scene.settings.shaders.mesh = shader(text);
        EXPECT_EQ(differing_pixels(picture_of(scene, view, {48, 48}), built_in), 0u);
    }
}

TEST_F(Coded, GetsEveryTypeOfParameterAndTheTime) {
    Scene scene = dark_scene();
    Material material{
        .shader = shader(R"(
        uniform bool On; uniform int Whole = 1; uniform float Real = 9; uniform vec2 Two; uniform vec3 Three = vec3(7);
        uniform vec4 Four; uniform sampler2D A, B, C, D, E, Tint, Unset;
        float red(sampler2D map) { return texture(map, vec2(0.5)).r; })" +
                         showing("vec3(On ? Whole + Real + time : 0.0, Two.y + Three.z + Four.w, "
                                 "red(A) + red(B) + red(C) + red(D) + red(E) + 10.0 * red(Tint) + red(Unset))"))};
    material.parameters = {{"On", true}, {"Whole", -3}, {"Real", 4}, {"Two", Vec2(0, 20)}, {"Four", 0.5f}};
    for (int red = 0; const char* name : {"A", "B", "C", "D", "E"})
        material.parameters[name] = texture_of({red += 17, 0, 0, 255});
    material.parameters["Tint"] = texture_of({128, 0, 0, 255});  // 0.2159, as sRGB
    scene.add("floor", square_of(1), material);
    scene.advance(0.25);
    EXPECT_TRUE(near(middle_of(scene), {1.25, 27.5, 1 + 2.159 + 1}, 0.02));
}

TEST_F(Coded, AThousandOverridesAreOneBatch) {
    Scene scene = dark_scene();
    const Entity paint =
        scene.add("paint", Material{.shader = shader("uniform float Level;" + showing("vec3(Level)"))});
    for (int i = 0; i < 1000; ++i) {
        scene.add("tile", square_of(1), Mesh{.materials = {paint}, .overrides = {{"Level", i}}},
                  Transform{DVec3(i % 32, 0, i / 32 % 32) - DVec3(15.5, 0, 15.5)});
    }
    const RenderOptions options{{32, 32}, view_from_above(32), Output::linear};
    const Frame frame = renderer().render(scene, options);
    EXPECT_EQ(frame.stats.batches, 1u);
    for (int i = 0; i < 1000; ++i) ASSERT_EQ(frame.radiance.pixels[i].r, i);
}

TEST_F(Coded, AMeshsShaderBeatsItsMaterialsWhichBeatsTheScenes) {
    Scene scene = dark_scene();
    const Asset<Shader> red = shader(showing("vec3(1, 0, 0)"));
    const Entity floor = scene.add("floor", square_of(1), flat({0, 0, 0.5f}));
    scene.settings.shaders.points = scene.settings.shaders.lines = red;
    EXPECT_EQ(middle_of(scene), Vec3(0, 0, 0.5f));
    scene.settings.shaders.mesh = shader("uniform float Level = 1;" + showing("vec3(0, Level, 0)"));
    scene.assign("shaders.parameters.Level", "2");
    EXPECT_EQ(middle_of(scene), Vec3(0, 2, 0));
    scene.edit<Material>(floor).shader = red;
    EXPECT_EQ(middle_of(scene), Vec3(1, 0, 0));
    scene.edit<Mesh>(floor).shader = scene.settings.shaders.mesh;
    scene.assign("floor.mesh.overrides.Level", "3");
    EXPECT_EQ(middle_of(scene), Vec3(0, 3, 0));
    scene.settings.view = ViewMode::normals;
    EXPECT_NEAR(picture_of(scene, view_from_above(1)).at(9, 9).r, 127.5, 1);
}

TEST_F(Coded, ForksChangePointsAndTheSky) {
    Scene scene = furnace_scene(0.5f);
    scene.settings.background.mode = BackgroundMode::sky;
    scene.add("dot", mesh_of({.topology = Topology::points, .indices = {0}, .positions = {Vec3(0)}}));
    scene.settings.shaders.points = shader(
        "const float displaceBound = 0; void displace(VertexInput i, inout VertexOutput o) { o.pointSize = 16.0; }" +
        surface("if (i.pointCoord.x > 0.5) discard; o.albedo = vec3(0, 0, 7);"));
    scene.settings.shaders.sky =
        shader("uniform float Gain = 4; vec3 sky(vec3 d, vec3 standard) { return Gain * standard * -d.yyx; }");
    const HdrImage image = radiance_of(scene, view_from_above(1));
    EXPECT_EQ(Vec3(image.at(9, 9)), Vec3(0, 0, 7));
    EXPECT_TRUE(near(Vec3(image.at(17, 9)), {2, 2, 0}, 0.01));
}

// Where the floor's middle row is dark, in metres.
std::pair<double, double> shadow_span(const HdrImage& image) {
    std::pair span(9.0, -9.0);
    for (int x = 0; x < 64; ++x) {
        if (image.at(x, 32).r < 0.5f) span = {std::min(span.first, x / 16.0 - 2), (x + 1) / 16.0 - 2};
    }
    return span;
}

TEST_F(Coded, ADisplacedOrClippedSurfacesShadowMatchesIt) {
    const Asset<Shader> slider = shader(
        "const float displaceBound = 9.0; void displace(VertexInput i, inout VertexOutput o) { o.offset.z = 8.0; "
        "o.offset.x = time; }" +
        surface("if (i.uv.x > 0.75) discard;"));
    for (const GeometryPath path : geometry_paths()) {
        Scene scene = sunlit_floor();
        scene.settings.geometry.path = path;
        scene.settings.shadows = {.cascades = 1, .resolution = 2048};
        // At rest, neither it nor its shadow is in the view.
        scene.add("roof", square_of(2), Material{.shader = slider}, Transform{{-6, 2, -8}});
        for (const double time : {0.0, 0.5}) {
            scene.advance(time);
            const auto [left, right] = shadow_span(radiance_of(scene, view_from_above(4), {64, 64}));
            EXPECT_NEAR(left, time - 1, 0.1);
            EXPECT_NEAR(right, time + 0.5, 0.1);
        }
    }
}

TEST_F(Coded, ALampsCachedShadowFollowsTime) {
    Scene scene = dark_scene();
    scene.add("floor", square_of(1), matte);
    scene.add("lamp", Light{.kind = LightKind::point, .range = 9, .shadow_resolution = 256}, Transform{{-2, 2, 0}});
    scene.add("roof", square_of(0.5f), Transform{{-1, 1, 0}},
              Material{.shader = shader(surface("if (time > 1.0) discard;"))});
    const RenderOptions options{{32, 32}, view_from_above(1), Output::linear, {}, true};
    EXPECT_EQ(renderer().render(scene, options).radiance.at(16, 16).r, 0.0f);
    scene.advance(2);
    EXPECT_GT(renderer().render(scene, options).radiance.at(16, 16).r, 0.02f);
}

TEST_F(Coded, AlphaIsIgnoredClippedOrBlended) {
    Scene scene = dark_scene();
    const Entity pane =
        scene.add("pane", square_of(1), Material{.shader = shader(surface("o.unlit = true; o.alpha = 0.25;"))});
    for (const auto& [mode, shown] :
         {std::pair{AlphaMode::opaque, 1.0f}, {AlphaMode::mask, 0.0f}, {AlphaMode::automatic, 0.25f}}) {
        scene.edit<Material>(pane).alpha_mode = mode;
        EXPECT_EQ(middle_of(scene).r, shown);
    }
}

TEST_F(Coded, ABxdfReplacesTheLightingModel) {
    const Asset<Shader> own = shader("uniform float Gain = 2;" + surface("o.custom = vec2(0.25, 3.0);") + R"(
        vec3 bxdf(SurfaceOutput s, vec3 v, vec3 l) { return vec3(Gain * s.custom.x * l.y, 0.0, 0.0); }
        vec3 ambientResponse(SurfaceOutput s, vec3 v, vec3 standard) { return vec3(0.0, s.custom.y, standard.b); })");
    for (const Shading shading : {Shading::forward, Shading::deferred}) {
        Scene scene = dark_scene();
        scene.settings.shading = shading;
        scene.settings.exposure.ev = 1;
        scene.settings.ambient = Vec3(0.125f);
        scene.add("floor", square_of(1), Material{.shader = own});
        scene.add("sun", Light{.intensity = 10}, shining_along({3, -4, 0}));
        EXPECT_TRUE(near(middle_of(scene), {2 * 10 * 0.5 * 0.8, 2 * 3, 2 * 0.125}, 0.01));
    }
}

TEST_F(Coded, ForwardAndDeferredAgree) {
    Scene scene = still_life();
    const Material materials[] = {
        {.base_color = {0.8f, 0.1f, 0.1f}, .emissive = {0, 0.1f, 0}, .ior = 2, .specular_color = {0.2f, 1, 1}},
        {.base_color = {1, 0.8f, 0.3f}, .metallic = 1, .roughness = 0.2f},
        {.base_color = {0, 0.1f, 0.6f}, .clearcoat = 1, .sheen_color = Vec3(0.5f)},
        flat({0.1f, 0.7f, 0.2f}),
        {.alpha = 0.5f, .alpha_mode = AlphaMode::blend},
        {.shader = shader(
             surface("o.albedo = vec3(i.uv, 0.5);") +
             "vec3 bxdf(SurfaceOutput s, vec3 v, vec3 l) { return s.albedo.bgr * max(dot(s.normal, l), 0.0); }")},
        {.shader =
             shader(surface("o.roughness = 0.3;") +
                    "vec3 bxdf(SurfaceOutput s, vec3 v, vec3 l) { return vec3(1, 0, 1) * DefaultBxdf(s, v, l); }")}};
    for (double x = -1.8; const Material& material : materials) {
        scene.add("ball", Shape{.kind = ShapeKind::sphere, .radius = 0.4f}, material,
                  Transform{{x, 0, std::sin(9 * x)}});
        x += 0.6;
    }
    for (const Camera& camera : {Camera{}, Camera{.projection = Projection::orthographic, .height = 2.5f}}) {
        const auto in = [&](Shading shading) {
            scene.settings.shading = shading;
            return picture_of(scene, view_from({0, 1.5, 3.5}, DVec3(0.0), camera), {100, 52});
        };
        EXPECT_LT(mean_delta_e(in(Shading::forward), in(Shading::deferred)), 0.2);
    }
}

TEST_F(Coded, IsEditedBrokenAndMendedWhileFramesGoOn) {
    int saves = 0;
    const auto save = [&](const char* name, const std::string& text) {
        last_write_time(folder.write(name, text), std::filesystem::file_time_type(std::chrono::seconds(++saves)));
    };
    save("live.wshader", "#include \"color.glsl\"\n" + showing("color"));
    Scene scene = dark_scene();
    scene.add("floor", square_of(1),
              Material{.base_color = {0, 0, 1}, .unlit = true, .shader = load_shader(folder / "live.wshader")});
    FileWatcher watcher;
    // Until the build is over, each frame shows what the last one did.
    Vec3 shown(0, 0, 1);
    const auto settle = [&] {
        for (;; std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
            watcher.reload(scene);
            const Frame frame =
                renderer().render(scene, {{4, 4}, view_from_above(1), Output::linear, {}, true, false, true});
            if (frame.stats.shaders_building == 0) return shown = frame.radiance.at(2, 2);
            EXPECT_EQ(Vec3(frame.radiance.at(2, 2)), shown);
        }
    };
    const Warnings warnings;
    EXPECT_EQ(settle(), Vec3(0, 0, 1));
    EXPECT_TRUE(mentions(warnings.text(), {"live.wshader:1:", "color.glsl"}));
    save("color.glsl", "const vec3 color = vec3(1, 0, 0);");
    EXPECT_EQ(settle(), Vec3(1, 0, 0));
    save("color.glsl", "const vec3 color = red;");
    EXPECT_EQ(settle(), Vec3(1, 0, 0));
    const std::size_t reported = warnings.text().size();
    EXPECT_TRUE(mentions(warnings.text(), {"color.glsl:1:", "'red'"}));
    EXPECT_EQ(settle(), Vec3(1, 0, 0));
    EXPECT_EQ(warnings.text().size(), reported);
    save("color.glsl", "uniform vec3 color = vec3(0, 1, 0);");
    EXPECT_EQ(settle(), Vec3(0, 1, 0));

    save("color.glsl", "");
    watcher.reload(scene);
    EXPECT_TRUE(refuses([&] { middle_of(scene); }, {"live.wshader:2:", "'color'"}));
}

}  // namespace
}  // namespace lambent::test
