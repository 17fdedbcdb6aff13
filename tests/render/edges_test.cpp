// The look of CAD: smoothing by angle, and lines along creases and silhouettes.
#include "support/checks.h"
#include "support/gltf_builder.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

// Its facets meet at 15 degrees, and share no vertices, as in an STL file.
Geometry faceted_cylinder() {
    const Geometry source = make_geometry({.kind = ShapeKind::cylinder, .segments = 24});
    Geometry soup;
    for (const std::uint32_t index : source.indices) {
        soup.indices.push_back(soup.positions.size());
        soup.positions.push_back(source.positions[index]);
    }
    return soup;
}

TEST(Smoothing, RoundsACylindersSideAndKeepsItsRim) {
    for (const float angle : {10.0f, 30.0f}) {
        Geometry geometry = faceted_cylinder();
        generate_normals(geometry, angle);
        for (std::size_t i = 0; i < geometry.indices.size(); ++i) {
            const auto corner = [&](std::size_t k) { return geometry.positions[geometry.indices[i / 3 * 3 + k]]; };
            const DVec3 facet = normalize(cross(corner(1) - corner(0), corner(2) - corner(0)));
            const DVec3 outwards = normalize(Vec3(1, 0, 1) * corner(i % 3));
            const bool is_smooth = angle > 15.0f && std::abs(facet.y) < 0.5;
            ASSERT_TRUE(near(geometry.normals[geometry.indices[i]], is_smooth ? outwards : facet, 1e-4)) << angle;
        }
    }
}

TEST(Smoothing, IsAFieldOfAModel) {
    const Folder folder;
    Scene scene = load_scene(folder.write("roof.obj", "v 0 1 0\nv 0 1 4\nv 4 0 0\nv -4 0 0\nf 1 2 3\nf 2 1 4\n"));
    scene.edit<ModelInstance>(scene.all<ModelInstance>()[0]).smooth = 30.0f;
    scene.update();
    const Geometry& roof = first_geometry(scene);
    EXPECT_TRUE(near(roof.normals.at(roof.indices[0]), {0, 1, 0}));
    save_scene(scene, folder / "roof.scene.json");
    EXPECT_EQ(first_geometry(load_scene(folder / "roof.scene.json")).normals, roof.normals);
}

// The runs of dark pixels in the middle row.
int lines_across(const Image& image) {
    int lines = 0;
    const auto is_dark = [&](std::uint32_t x) { return image.at(x, image.size.height / 2).g < 190; };
    for (std::uint32_t x = 1; x < image.size.width; ++x) lines += is_dark(x) && !is_dark(x - 1);
    return lines;
}

TEST(Edges, FollowCreasesAndSilhouettesAtEveryQuality) {
    for (const Quality quality : qualities) {
        Scene scene;
        apply_quality(scene.settings, quality);
        scene.settings.samples = 4;
        scene.settings.background = {.mode = BackgroundMode::color, .color = Vec3(1.0f)};
        scene.settings.sky.source = SkySource::none;
        scene.settings.edges = {.enabled = true, .width = 2};
        const Entity solid = scene.add("solid", Shape{}, flat(Vec3(1.0f)));
        const auto lines = [&] { return lines_across(picture_of(scene, view_from({2, 0, 2}, {0, 0, 0}), {64, 64})); };
        EXPECT_EQ(lines(), 3);
        scene.settings.edges.angle = 120.0f;
        EXPECT_EQ(lines(), 2);
        scene.settings.edges.angle = 30.0f;
        scene.set(solid, Shape{.kind = ShapeKind::cylinder});
        EXPECT_EQ(lines(), 2);
        scene.settings.edges.enabled = false;
        EXPECT_EQ(lines(), 0);
    }
}

}  // namespace
}  // namespace lambent::test
