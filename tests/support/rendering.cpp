#include "support/rendering.h"

namespace lambent::test {

Renderer& renderer() {
    static Renderer shared({.validate = true});
    return shared;
}

Scene dark_scene() {
    Scene scene;
    scene.settings.antialiasing = Antialiasing::none;
    scene.settings.exposure.mode = ExposureMode::manual;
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

HdrImage radiance_of(Scene& scene, const Viewpoint& viewpoint, Size size) {
    return renderer().render(scene, {.size = size, .viewpoint = viewpoint, .output = Output::linear}).radiance;
}

Image picture_of(Scene& scene, const Viewpoint& viewpoint, Size size) {
    return renderer().render(scene, {.size = size, .viewpoint = viewpoint}).image;
}

}  // namespace lambent::test
