// Blends, layers, root motion and the ends of clips.
#include <random>

#include "support/games.h"
#include "support/gltf_builder.h"

namespace lambent::test {
namespace {

// Its hips travel 1 m along Z in the 2 s of "walk", and 3 m in the 1 s of "run". They lie in a node that halves them.
// "wave" moves the hips and the hand along X.
class Clips : public Scripted {
protected:
    Clips() {
        GltfBuilder gltf;
        gltf.add("nodes", R"({"name": "rig", "scale": [0.5, 0.5, 0.5], "children": [1]})");
        gltf.add("nodes", R"({"name": "hips", "children": [2]})");
        gltf.add("nodes", R"({"name": "hand"})");
        const auto moving = [&](int node, float seconds, const Vec3& end) {
            return gltf.channel(compose(R"({"node": $, "path": "translation"})", node), "LINEAR", {0, seconds}, "VEC3",
                                {0, 0, 0, end.x, end.y, end.z});
        };
        gltf.add("animations", R"({"name": "walk", $})", moving(1, 2, {0, 0, 2}));
        gltf.add("animations", R"({"name": "run", $})", moving(1, 1, {0, 0, 6}));
        gltf.add("animations", R"({"name": "wave", $})", moving(2, 1, {4, 0, 0}));
        gltf.add("animations", R"({"name": "hop", $})", moving(1, 1, {2, 2, 0}));
        figure = scene.add("figure", ModelInstance{load_model(folder.write("project/figure.glb", gltf.glb()))});
    }

    DVec3 place(const char* name) {
        scene.update();
        return scene.world_from_local(scene.find(name))[3];
    }

    Entity figure;
    const std::vector<BlendPoint> gaits{{"run", 3}, {"walk", 1}};
};

TEST_F(Clips, ABlendMixesItsTwoNearestInStep) {
    for (const auto& [parameter, stride] : {std::pair(0.0f, 1.0), {1.0f, 1.0}, {1.5f, 1.5}, {3.0f, 3.0}, {9.0f, 3.0}}) {
        scene.set(figure, Animator{.time = 1.0, .blend = gaits, .parameter = parameter});
        EXPECT_NEAR(place("hips").z, stride / 2, 1e-6) << parameter;
    }
    // Half way, a round takes 1.5 s.
    scene.set(figure, Animator{.blend = gaits, .parameter = 2});
    scene.advance(0.75);
    EXPECT_NEAR(place("hips").z, 1.0, 1e-6);
}

TEST_F(Clips, ALayerMovesOnlyWhatIsBelowItsBoneAndAttachmentsFollow) {
    scene.update();
    scene.create("sword", scene.find("hand"));
    scene.set(figure, Animator{.clip = "walk", .layers = {{"wave", "hand", 0.5f}, {"hop", "hand"}}});
    scene.advance(0.5);
    EXPECT_TRUE(near(place("hips"), {0, 0, 0.25}));
    EXPECT_TRUE(near(place("sword"), {0.5, 0, 0.25}));
    scene.edit<Animator>(figure).layers[0].bone = "hnad";
    EXPECT_TRUE(refuses([&] { scene.update(); }, {"hnad", "hand"}));
}

TEST_F(Clips, RootMotionCoversTheClipsDistanceInAnySteps) {
    std::mt19937 random(1);
    scene.set(figure, Transform{.rotation = glm::angleAxis(glm::radians(90.0), DVec3(0, 1, 0)), .scale = DVec3(2.0)});
    scene.set(figure, Animator{.clip = "run", .root_motion = "hips"});
    while (scene.time() < 20.0) {
        scene.advance(std::uniform_real_distribution(0.0, random() % 8 ? 0.1 : 3.0)(random));
        ASSERT_TRUE(near(place("figure"), {6.0 * scene.time(), 0, 0}, 1e-4));
        ASSERT_TRUE(near(place("hips"), place("figure")));
    }
    scene.set(figure, Transform());
    scene.set(figure, Animator{.clip = "hop", .loop = false, .root_motion = "hips"});
    scene.advance(5.0);
    EXPECT_TRUE(near(place("figure"), {1, 0, 0}));
    EXPECT_TRUE(near(place("hips"), {1, 1, 0})) << "what rises stays in the pose";
}

TEST_F(Clips, RootMotionSteersACharacter) {
    const Entity walker = scene.add("walker", Character{.gravity_scale = 0});
    scene.set_parent(figure, walker);
    scene.set(figure, Animator{.clip = "run", .root_motion = "hips"});
    run(61);
    EXPECT_NEAR(place_of(game(), walker).z, 3.0, 0.01);
    EXPECT_TRUE(near(place_of(game(), figure), place_of(game(), walker)));
}

TEST_F(Clips, AScriptListsThemAndHearsOfTheirEnds) {
    scene.set(figure, Animator{.clip = "run", .loop = false, .layers = {{.clip = "wave", .speed = 1.25f}}});
    scene.set_parent(figure, add("hero", R"(
        function on_start() local first = self:find("figure"):clips()[1]; print(first.name, first.length) end
        function on_animation_end(clip, entity) print(clip, entity.name) end)"));
    EXPECT_EQ(run(40), "walk\t2\n");
    EXPECT_EQ(run(90), "wave\tfigure\nrun\tfigure\nwave\tfigure\n");
}

}  // namespace
}  // namespace lambent::test
