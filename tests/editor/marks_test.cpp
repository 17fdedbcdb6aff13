// Picking, the selection's outline, and the grid.
#include "render/features/editor/marks.h"

#include "render/base/built_in_shaders.h"
#include "render/frame/device_renderer.h"
#include "support/checks.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

// From above, 8 pixels to the metre: a mesh of two slots, left and right, with a box before the right one.
class Marks : public testing::Test {
protected:
    Marks() {
        Mesh mesh;
        for (const float x : {-1.0f, 1.0f}) {
            Geometry half = make_geometry(square_of(2.0f));
            for (Vec3& position : half.positions) position.x += x;
            mesh.parts.push_back(std::make_shared<const Geometry>(std::move(half)));
        }
        floor = scene.add("floor", mesh);
        box = scene.add("box", Transform{{1.5, 0.25, 0.5}}, Shape{.size = Vec3(0.5f)});
    }

    Image marks(bool has_grid, const std::set<Entity>& outlined) {
        Readback image;
        drawer.run_passes(scene, options, [&](const FrameInputs& in) {
            image.add(in.graph, add_marks(in.graph, in.raster, in.view, has_grid, outlined));
        });
        return image.image<Rgba8>(options.size);
    }
    Pick pick(const Vec2& pixel) { return drawer.pick(scene, pixel, options); }

    const RenderOptions options{.size = {64, 64}, .viewpoint = view_from_above(8.0f)};
    DeviceRenderer drawer{gpu::open_device({.wanted = {.validate = true}, .shaders = built_in_shaders()})};
    Scene scene = dark_scene();
    Entity floor;
    Entity box;
};

TEST_F(Marks, APickGivesTheNearestEntityItsSlotAndThePoint) {
    for (const std::size_t slot : {0, 1}) {
        const Pick found = pick({slot == 0 ? 24 : 40, 28});
        EXPECT_EQ(found.entity, floor);
        EXPECT_EQ(found.slot, slot);
        EXPECT_TRUE(near(found.point, {slot == 0 ? -1 : 1, 0, -0.5}, 1e-3));
    }
    EXPECT_EQ(pick({44, 36}).entity, box);
    EXPECT_TRUE(near(pick({44, 36}).point, {1.5, 0.5, 0.5}, 1e-3));
    EXPECT_FALSE(pick({4, 4}).entity);

    scene.set(box, Material{.alpha = 0.0f, .alpha_mode = AlphaMode::mask});
    EXPECT_EQ(pick({44, 36}).entity, floor);
}

TEST_F(Marks, AnOutlineLiesJustOutsideItsMesh) {
    const Image image = marks(false, {floor});
    // The floor covers columns 16 to 47.
    for (std::size_t x = 0; x < 64; ++x)
        EXPECT_EQ(image.at(x, 32).a > 0, x == 14 || x == 15 || x == 48 || x == 49) << x;
}

TEST_F(Marks, TheGridShowsXInRedAndZInBlue) {
    const Image image = marks(true, {});
    EXPECT_GT(image.at(4, 32).r, 1.5 * image.at(4, 32).g);
    EXPECT_GT(image.at(32, 4).b, 1.3 * image.at(32, 4).g);
}

}  // namespace
}  // namespace lambent::test
