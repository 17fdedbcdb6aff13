#include "support/rendering.h"

#include "gpu/device.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace lambent::test {
namespace {

// It goes before main returns: at exit, the validation layer's own static objects may be gone first.
struct SharedRenderer : testing::Environment {
    std::unique_ptr<Renderer> renderer;

    void TearDown() override { renderer.reset(); }
};

auto* const shared = static_cast<SharedRenderer*>(testing::AddGlobalTestEnvironment(new SharedRenderer));

}  // namespace

Renderer& renderer() {
    if (!shared->renderer) shared->renderer = std::make_unique<Renderer>(RendererOptions{.validate = true});
    return *shared->renderer;
}

bool device_has(std::string_view feature) {
    return std::ranges::contains(renderer().device().features, feature);
}

float vertex_snap() {
    static const float snap = gpu::open_device({})->capabilities().vertex_snap;
    return snap;
}

double rounding_of(double light) {
    return device_has("32-bit blending") ? 0.0 : light / 1024.0;
}

std::vector<GeometryPath> geometry_paths() {
    std::vector all{GeometryPath::indexed, GeometryPath::compute};
    if (device_has("mesh shaders")) all.push_back(GeometryPath::mesh);
    return all;
}

std::vector<RayBackend> ray_backends() {
    std::vector all{RayBackend::bvh};
    if (device_has("ray queries")) all.push_back(RayBackend::query);
    if (device_has("ray-tracing pipelines")) all.push_back(RayBackend::pipeline);
    return all;
}

Scene dark_scene() {
    Scene scene;
    scene.settings.antialiasing = Antialiasing::none;
    scene.settings.exposure.mode = ExposureMode::manual;
    scene.settings.ssao.enabled = false;
    scene.settings.denoiser = Denoising::none;
    scene.settings.sky.source = SkySource::none;
    scene.settings.background.mode = BackgroundMode::transparent;
    scene.settings.shadows.resolution = 256;
    return scene;
}

Scene furnace_scene(float radiance) {
    Scene scene = dark_scene();
    scene.settings.sky = {.panorama = make_asset(HdrImage({8, 4}, Vec4(Vec3(radiance), 1.0f)))};
    return scene;
}

Mesh mesh_of(Geometry geometry) {
    return {.parts = {std::make_shared<const Geometry>(std::move(geometry))}};
}

Transform upright_at(const DVec3& place) {
    return {place, glm::angleAxis(glm::radians(90.0), DVec3(1, 0, 0))};
}

Viewpoint view_from(const DVec3& eye, const DVec3& target, const Camera& camera) {
    return {look_at(eye, target), camera};
}

Viewpoint view_from_above(float side) {
    return {{.translation = {0, 10.0 * side, 0}, .rotation = glm::angleAxis(glm::radians(-90.0), DVec3(1, 0, 0))},
            {.projection = Projection::orthographic, .height = side}};
}

Transform shining_along(const DVec3& direction) {
    return look_at(DVec3(0.0), direction);
}

Vec2 pixel_of(const DVec3& point, const Viewpoint& viewpoint, Size size) {
    const Camera& camera = viewpoint.camera;
    const DVec3 seen = inverse(viewpoint.pose.rotation) * (point - viewpoint.pose.translation);
    const double height = camera.projection == Projection::orthographic
                              ? camera.height
                              : -2.0 * seen.z * std::tan(glm::radians(camera.fov / 2.0));
    return 0.5f * Vec2(size.width, size.height) + Vec2(seen.x, -seen.y) * static_cast<float>(size.height / height);
}

Vec2 centroid_of(const HdrImage& image, int channel) {
    Vec3 sum(0.0f);
    for (std::uint32_t y = 0; y < image.size.height; ++y) {
        for (std::uint32_t x = 0; x < image.size.width; ++x) sum += image.at(x, y)[channel] * Vec3(x + 0.5, y + 0.5, 1);
    }
    return Vec2(sum) / sum.z;
}

Vec3 mean_of(const HdrImage& image) {
    Vec4 sum(0.0f);
    for (const Vec4& pixel : image.pixels) sum += pixel.a > 0.999f ? pixel : Vec4(0.0f);
    EXPECT_GT(sum.a, 0.0f);
    return Vec3(sum) / sum.a;
}

HdrImage radiance_of(Scene& scene, const Viewpoint& viewpoint, Size size) {
    return renderer().render(scene, {.size = size, .viewpoint = viewpoint, .output = Output::linear}).radiance;
}

Image picture_of(Scene& scene, const Viewpoint& viewpoint, Size size) {
    return renderer().render(scene, {.size = size, .viewpoint = viewpoint}).image;
}

}  // namespace lambent::test
