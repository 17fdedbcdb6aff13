#include "support/features.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/text.h"

namespace lambent::test {
namespace {

using Names = std::vector<std::string>;

const Names paths{"path_tracing.enabled"};
const Names traced_light{"sky.occlusion", "gi.gather", "path_tracing.enabled"};

// Its group is the key, and it is "KEY=VALUE" with perhaps more of those.
Feature setting(const Names& assignments, Names overruled_by = {}) {
    const auto apply = [assignments](Trial& trial) {
        for (const std::string& one : assignments)
            trial.scene.assign(one.substr(0, one.find('=')), one.substr(one.find('=') + 1));
    };
    return {assignments[0], assignments[0].substr(0, assignments[0].find('=')), std::move(overruled_by), apply};
}

Feature option(const std::string& name, const std::string& group, Names overruled_by, void (*apply)(RenderOptions&)) {
    return {name, group, std::move(overruled_by), [apply](Trial& trial) { apply(trial.options); }};
}

Feature thing(const std::string& name, Names overruled_by, void (*add)(Scene&, const Folder&)) {
    return {name, name, std::move(overruled_by), [add](Trial& trial) { add(trial.scene, trial.folder); }};
}

const Shape ball{.kind = ShapeKind::sphere, .segments = 8};
const Shape pane{.kind = ShapeKind::plane};

Transform upright(const DVec3& place) {
    return {place, glm::angleAxis(glm::radians(90.0), DVec3(1, 0, 0))};
}

Texture chequer() {
    Image image({2, 2}, Rgba8(255));
    image.at(0, 0) = image.at(1, 1) = Rgba8(200, 40, 40, 0);
    return {make_asset(image)};
}

void add_grading(Trial& trial) {
    const auto file = trial.folder.write("fade.cube", "LUT_1D_SIZE 2\n0.1 0.1 0.2\n1 0.9 0.8\n");
    trial.scene.settings.grading = {
        .temperature = 5000, .contrast = 1.2f, .vignette = 0.3f, .table = load_color_table(file)};
}

void add_deformed(Scene& scene, const Folder& /*folder*/) {
    Geometry geometry = make_geometry(ball);
    geometry.joint_weights.assign(geometry.positions.size(), {0, 1.0f});
    geometry.morph_targets.push_back({geometry.normals});
    const Entity joint = scene.add("mover", Transform{{1.5, 0.5, -1}});
    scene.add("deformed", Mesh{.parts = {std::make_shared<const Geometry>(geometry)}, .morph_weights = {0.1f}},
              Skin{{joint}, {Mat4(1.0f)}});
}

void add_coded(Scene& scene, const Folder& folder) {
    const auto file = folder.write("all.wshader", R"(
        uniform sampler2D Pattern;
        const float displaceBound = 0.1;
        vec3 read(sampler2D image, vec2 uv) { return texture(image, uv).rgb; }
        void displace(in VertexInput i, inout VertexOutput o) { o.offset.y = 0.1 * sin(time + i.worldPos.x); }
        void surface(in SurfaceInput i, inout SurfaceOutput o) {
            if (i.uv.x < 0.1) discard;
            o.albedo = read(Pattern, i.uv);
        }
        vec3 bxdf(in SurfaceOutput s, vec3 v, vec3 l) { return s.albedo * max(dot(s.normal, l), 0.0) / PI; })");
    scene.add("coded", ball, Transform{{0, 1.2, -1}},
              Material{.shader = load_shader(file), .parameters = {{"Pattern", chequer()}}});
}

void add_cut(Scene& scene, Cutter cutter) {
    scene.add("solid", Shape{}, Transform{{-1.5, 0, 0}}, Receiver{});
    scene.add("cutter", std::move(cutter), Transform{{-1.2, 0.4, 0.4}});
}

void add_points_and_lines(Scene& scene, const Folder& /*folder*/) {
    for (const Topology topology : {Topology::points, Topology::lines}) {
        const Geometry geometry{.topology = topology, .indices = {0, 1}, .positions = {{-1, 1, 1}, {1, 1.5f, 1}}};
        scene.add("thin", Mesh{{std::make_shared<const Geometry>(geometry)}});
    }
}

void add_scans(Scene& scene, const Folder& /*folder*/) {
    Geometry cloud{.topology = Topology::points, .indices = {0}, .positions = {{-1, 0.5f, 1}}, .point_spacing = 0.2f};
    Splats splats;
    splats.add({.scale = Vec3(0.3f)});
    scene.add("cloud", Mesh{{std::make_shared<const Geometry>(cloud)}}, Transform{{2, 0, 0}});
    cloud.splats = std::make_shared<const Splats>(splats);
    scene.add("splats", Mesh{{std::make_shared<const Geometry>(cloud)}});
}

void add_layer(Scene& scene, const Folder& /*folder*/) {
    const auto layer = std::make_shared<Scene>();
    layer->add("sprite", Sprite{.size = Vec2(4.0f)});
    scene.add("layer", SceneLayer{layer});
}

std::vector<Feature> list_features() {
    const Names in_tiles{"tile_size", "path_tracing.enabled"};
    return {
        setting({"path_tracing.enabled=true", "path_tracing.bounces=3"}),
        setting({"rays.backend=bvh"}),
        setting({"rays.backend=query"}),
        setting({"rays.backend=pipeline"}),
        setting({"geometry.path=indexed"}, paths),
        setting({"geometry.path=compute"}, paths),
        setting({"geometry.path=mesh"}, paths),
        setting({"shading=deferred"},
                {"sky.occlusion", "gi.gather", "reflections.mode=rays", "reflections.mode=hybrid", paths[0], "view"}),
        setting({"ssao.enabled=true"}, traced_light),
        setting({"sky.occlusion=true"}, paths),
        setting({"gi.gather=rays", "gi.enabled=true"}, paths),
        setting({"gi.gather=surfels", "gi.enabled=true"}, paths),
        setting({"reflections.mode=screen"}, in_tiles),
        setting({"reflections.mode=hybrid"}, in_tiles),
        setting({"reflections.mode=rays"}, paths),
        setting({"refraction.mode=rays"}, paths),
        setting({"shadows.method=rays", "shadows.economy=true"}, paths),
        setting({"caustics.enabled=true"}, paths),
        setting({"transparency.method=sorted"}, paths),
        setting({"fog.mode=exponential"}),
        setting({"height_fog.enabled=true"}),
        setting({"sky.source=procedural"}),
        setting({"ground.enabled=true", "ground.reflection=0.3", "background.mode=transparent"}),
        setting({"edges.enabled=true"}),
        setting({"bloom.enabled=true"}),
        {"grading", "grading", {}, add_grading},
        setting({"depth_of_field.enabled=true"}),
        setting({"antialiasing=taa", "render_scale=0.6"}, paths),
        setting({"exposure.mode=auto"}),
        setting({"encoding=pq"}),
        setting({"view=lit_wireframe"}, paths),
        setting({"tile_size=64"}, {"fixed_resolution.enabled"}),
        setting({"fixed_resolution.enabled=true", "fixed_resolution.width=19", "fixed_resolution.height=7"}),

        option("motion", "motion", {}, [](RenderOptions& options) { options.in_motion = true; }),
        option("distortion", "lens", {},
               [](RenderOptions& options) { options.viewpoint->camera.distortion = {-0.1f}; }),
        option("orthographic", "lens", {},
               [](RenderOptions& options) {
                   options.viewpoint->camera = {.projection = Projection::orthographic, .height = 3};
               }),
        option("fisheye", "lens", {},
               [](RenderOptions& options) {
                   options.viewpoint->camera = {.projection = Projection::fisheye, .fisheye_fov = 100};
               }),
        option("channels", "channels", {},
               [](RenderOptions& options) {
                   options.channels = {Channel::depth, Channel::id, Channel::motion};
                   options.labels = true;
               }),

        thing("sun", {},
              [](Scene& scene, const Folder&) {
                  scene.add("sun", Light{.intensity = 3, .angular_radius = 2}, look_at({-1, 2, 1}, {0, 0, 0}));
              }),
        thing("lamps", {},
              [](Scene& scene, const Folder&) {
                  scene.add("point", Light{.kind = LightKind::point, .range = 5}, Transform{{0, 2, 1}});
                  scene.add("spot", Light{.kind = LightKind::spot, .range = 5}, look_at({1, 2, 1}, {0, 0, 0}));
                  scene.add("panel", Light{.kind = LightKind::rectangle, .visible = true},
                            look_at({-1, 1, -2}, {0, 0, 0}));
              }),
        thing("mirror", paths, [](Scene& scene, const Folder&) { scene.set(scene.find("floor"), Mirror{}); }),
        thing("probe", paths,
              [](Scene& scene, const Folder&) {
                  scene.add("probe", ReflectionProbe{.size = Vec3(3), .resolution = 16});
              }),
        thing("camera texture", {},
              [](Scene& scene, const Folder&) {
                  const Entity camera =
                      scene.add("watcher", Camera{.texture_width = 8, .texture_height = 8}, Transform{{0, 0, 4}});
                  scene.add("screen", pane, upright({-1, 1.3, -1}),
                            Material{.emissive = Vec3(1), .emissive_texture = {.camera = camera}});
              }),
        thing("instances", {},
              [](Scene& scene, const Folder&) {
                  scene.add("copies", Shape{}, Instances{{{.translation = {1.5, 0, -2}}, {.translation = {0, 0, -2}}}});
              }),
        thing("deformation", {}, add_deformed),
        {"cut", "cutter", {}, [](Trial& trial) { add_cut(trial.scene, {.shape = CutterShape::sphere}); }},
        {"custom cut",
         "cutter",
         {},
         [](Trial& trial) {
             const auto file =
                 trial.folder.write("shape.wshader", "float shape(vec3 p) { return length(p) - 0.4 - time; }");
             add_cut(trial.scene, {.shape = CutterShape::custom, .shader = load_shader(file)});
         }},
        thing("glass", {},
              [](Scene& scene, const Folder&) {
                  scene.add("glass", ball, Material{.roughness = 0, .transmission = 1, .thickness = 1});
              }),
        thing("blend", {},
              [](Scene& scene, const Folder&) {
                  scene.add("veil", pane, upright({0.3, 0, 1}),
                            Material{.alpha = 0.5f, .alpha_mode = AlphaMode::blend});
              }),
        thing("cut-out", {},
              [](Scene& scene, const Folder&) {
                  Material material{.base_color_texture = chequer()};
                  material.alpha_mode = AlphaMode::mask;
                  scene.add("leaf", pane, upright({1.2, 0.2, 0.5}), material);
              }),
        thing("user's shader", {}, add_coded),
        thing("points and lines", paths, add_points_and_lines),
        thing("scans", {}, add_scans),
        thing("decal", {},
              [](Scene& scene, const Folder&) {
                  scene.add("decal", Decal{.size = Vec3(3)}, Material{.base_color_texture = chequer()});
              }),
        thing("particles", paths,
              [](Scene& scene, const Folder&) { scene.add("sparks", Emitter{.rate = 50}, Transform{{1.5, 0, 0}}); }),
        thing("2D", paths,
              [](Scene& scene, const Folder&) {
                  scene.add("sprite", Sprite{.size = Vec2(0.5f)}, Transform{{1, 1, 0}}, Light2d{.range = 2},
                            Occluder{});
              }),
        thing("UI", {},
              [](Scene& scene, const Folder&) {
                  const Entity panel = scene.create("panel", scene.add("canvas", UiCanvas{}));
                  scene.set(panel, Panel{});
                  scene.set(panel, Widget{.size = Vec2(100.0f)});
              }),
        thing("layer", {}, add_layer),
    };
}

bool overrules(const Feature& a, const Feature& b) {
    return std::ranges::contains(b.overruled_by, a.name) || std::ranges::contains(b.overruled_by, a.group);
}

bool fits(const Combination& combination, std::size_t feature) {
    return std::ranges::all_of(combination,
                               [&](std::size_t other) { return go_together(features()[other], features()[feature]); });
}

}  // namespace

void hold_to_device(Settings& settings, const DeviceInfo& device) {
    const auto lacks = [&](std::string_view feature) { return !std::ranges::contains(device.features, feature); };
    if (settings.geometry.path == GeometryPath::mesh && lacks("mesh shaders"))
        settings.geometry.path = GeometryPath::compute;
    if ((settings.rays.backend == RayBackend::query && lacks("ray queries")) ||
        (settings.rays.backend == RayBackend::pipeline && lacks("ray-tracing pipelines")))
        settings.rays.backend = RayBackend::automatic;
}

const std::vector<Feature>& features() {
    static const std::vector<Feature> all = list_features();
    return all;
}

bool go_together(const Feature& a, const Feature& b) {
    return a.group != b.group && !overrules(a, b) && !overrules(b, a);
}

// Each starts from a pair that is left, and takes in whichever feature brings the most others, for as long as any does.
std::vector<Combination> combinations_of_every_pair() {
    const std::vector<Feature>& all = features();
    std::set<std::pair<std::size_t, std::size_t>> left;
    for (std::size_t a = 0; a < all.size(); ++a) {
        for (std::size_t b = a + 1; b < all.size(); ++b) {
            if (go_together(all[a], all[b])) left.emplace(a, b);
        }
    }
    std::vector<Combination> combinations;
    while (!left.empty()) {
        Combination& chosen = combinations.emplace_back(Combination{left.begin()->first});
        const auto gain_of = [&](std::size_t feature) {
            const auto is_new = [&](std::size_t other) { return left.contains(std::minmax(feature, other)); };
            return fits(chosen, feature) ? std::ranges::count_if(chosen, is_new) : 0;
        };
        while (true) {
            const std::size_t best = std::ranges::max(std::views::iota(0uz, all.size()), {}, gain_of);
            if (gain_of(best) == 0) break;
            for (const std::size_t other : chosen) left.erase(std::minmax(best, other));
            chosen.push_back(best);
        }
    }
    return combinations;
}

// Those that overrule each other may meet here too.
Combination random_combination(std::mt19937& random) {
    Combination chosen(std::from_range, std::views::iota(0uz, features().size()));
    std::ranges::shuffle(chosen, random);
    chosen.resize(2 + random() % (chosen.size() / 2));
    std::set<std::string> groups;
    std::erase_if(chosen, [&](std::size_t feature) { return !groups.insert(features()[feature].group).second; });
    return chosen;
}

std::string names_of(const Combination& combination) {
    return join(combination | std::views::transform([](std::size_t feature) { return features()[feature].name; }));
}

Trial make_trial(const Combination& combination, const Folder& folder) {
    Trial trial{{}, {.size = {67, 21}, .viewpoint = Viewpoint{look_at({1, 2, 5}, {0, 0, 0})}}, folder};
    Settings& settings = trial.scene.settings;
    settings.samples = 2;
    settings.ssao.enabled = false;
    settings.ambient = Vec3(0.1f);
    settings.shadows.resolution = 128;
    settings.shadows.local_atlas = 256;
    settings.caustics.photons = settings.gi.surfels = 1024;
    trial.scene.add("floor", Shape{.kind = ShapeKind::plane, .size = Vec3(6)}, Transform{{0, -0.5, 0}},
                    Material{.roughness = 0.2f});
    for (const std::size_t feature : combination) features()[feature].apply(trial);
    return trial;
}

void run_trial(Trial& trial, Renderer& renderer, int frames) {
    Scene& scene = trial.scene;
    RenderOptions& options = trial.options;
    hold_to_device(scene.settings, renderer.device());
    const auto is_sound = [](const Vec4& pixel) { return !any(isnan(pixel)) && !any(isinf(pixel)); };
    for (int number = 0; number < frames; ++number) {
        scene.advance(0.05);
        if (const Entity mover = scene.find("mover")) scene.edit<Transform>(mover).translation.x -= 0.1;
        const Frame frame = renderer.render(scene, options);
        const Size size = options.output == Output::linear ? frame.radiance.size
                          : frame.pq.pixels.empty()        ? frame.image.size
                                                           : frame.pq.size;
        if (size != options.size) fail("the picture is {}x{}", size.width, size.height);
        if (!std::ranges::all_of(frame.radiance.pixels, is_sound)) fail("a pixel is not a number");
        if (!std::ranges::all_of(frame.channels.depth.pixels, [](float depth) { return depth >= 0.0f; }))
            fail("a depth is not a distance");
    }
}

}  // namespace lambent::test
