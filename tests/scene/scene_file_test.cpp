#include "support/checks.h"
#include "support/gltf_builder.h"
#include "support/png_writer.h"

namespace lambent::test {
namespace {

class SceneFile : public testing::Test {
protected:
    // A model of two wheels of one name, a light and a clip that moves the light.
    SceneFile() {
        GltfBuilder gltf;
        const int square = gltf.square_of(R"({"name": "rubber", "emissiveFactor": [0, 0, 1]})");
        gltf.set("extensions", R"({"KHR_lights_punctual": {"lights": [{"type": "point"}]}})");
        gltf.add("nodes", R"({"name": "wheel", "mesh": $})", square);
        gltf.add("nodes", R"({"name": "wheel", "mesh": $, "translation": [4, 0, 0]})", square);
        gltf.add("nodes", R"({"name": "lamp", "extensions": {"KHR_lights_punctual": {"light": 0}}})");
        gltf.add("animations", "{$}",
                 gltf.channel(R"({"node": 2, "path": "translation"})", "LINEAR", {0, 1}, "VEC3", {0, 0, 0, 0, 8, 0}));
        folder.write("models/cart.glb", gltf.glb());
    }

    Scene open(std::string_view contents) const { return load_scene(folder.write("a.scene.json", contents)); }
    std::string text_of(Scene& scene) const {
        save_scene(scene, folder / "saved.scene.json");
        return folder.read("saved.scene.json");
    }
    // Also checks that saving it once more gives the same bytes.
    Scene reopened(Scene& scene) const {
        const std::string saved = text_of(scene);
        Scene again = open(saved);
        EXPECT_EQ(text_of(again), saved);
        return again;
    }
    ModelInstance cart() const { return {load_model(folder / "models/cart.glb")}; }

    Folder folder;
};

TEST_F(SceneFile, LeavesDefaultsOutAndKeepsNumbersShort) {
    Scene scene;
    scene.settings.shadows.cascades = 2;
    scene.create("", scene.add("lamp", Light{.kind = LightKind::spot, .range = 0.1f}, Transform{{1, 2, 3}}, Camera{}));
    EXPECT_EQ(text_of(scene), R"({
  "format": 1,
  "settings": {
    "shadows": {
      "cascades": 2
    }
  },
  "entities": [
    {
      "name": "lamp",
      "transform": {
        "translation": [1, 2, 3]
      },
      "camera": {},
      "light": {
        "kind": "spot",
        "range": 0.1
      },
      "children": [
        {}
      ]
    }
  ]
}
)");
}

TEST_F(SceneFile, KeepsEveryComponentExactly) {
    const Transform place{{6378137.123456789, 0, 1e-9}, normalize(DQuat(1, 2, 3, 4)), {1, -2, 3}, {0.1, 0, 0}};
    const Instance item{.translation = {1, 2, 3}, .color = {0.1f, 0.2f, 0.3f, 0.4f}, .region = {0, 0.5f, 1, 0.5f}};
    const Shape ring{.kind = ShapeKind::torus, .radius = 1.0f / 3.0f, .segments = 8};
    const Texture wood{load_image(folder.write("maps/wood.png", Png{.samples = {1, 2, 3, 4}}.bytes())), 1, {2, 3}};
    Scene scene;
    scene.add("a", place, ring, Instances{{item, {}}}, Visibility{false}, Mesh{.casts_shadows = false},
              Material{.alpha_mode = AlphaMode::mask, .base_color_texture = wood, .emissive_texture = wood});
    EXPECT_TRUE(mentions(text_of(scene), {R"("file": "maps/wood.png")"}));

    const Scene again = reopened(scene);
    const Entity a = again.find("a");
    EXPECT_EQ(again.world_from_local(a), place.matrix());
    EXPECT_EQ(*again.get<Shape>(a), ring);
    EXPECT_EQ(again.get<Instances>(a)->items, (std::vector<Instance>{item, {}}));
    EXPECT_FALSE(again.is_visible(a));
    EXPECT_FALSE(again.get<Mesh>(a)->casts_shadows);
    const Material& material = *again.get<Material>(a);
    EXPECT_EQ(material.alpha_mode, AlphaMode::mask);
    EXPECT_EQ(material.base_color_texture.offset, wood.offset);
    EXPECT_EQ(material.base_color_texture.image->pixels, wood.image->pixels);
    EXPECT_EQ(material.base_color_texture, material.emissive_texture) << "a file is read once";
}

TEST_F(SceneFile, ReferencesSurviveNamesakesAndNamelessness) {
    Scene scene;
    const Entity box = scene.add("box", Shape{});
    const Entity shelf = scene.create("shelf");
    for (const char* name : {"paint", "paint", "", "paint", "box"}) {
        std::vector<Entity>& slots = scene.edit<Mesh>(box).materials;
        const auto slot = static_cast<float>(slots.size());
        slots.push_back(scene.create(name, slot < 3 ? Entity() : shelf));
        scene.set(slots.back(), Material{.ior = slot});
    }
    const Scene again = reopened(scene);
    for (int slot = 0; slot < 5; ++slot) EXPECT_EQ(first_material(again, slot).ior, slot);
}

TEST_F(SceneFile, HoldsOnlyTheChangesToAModel) {
    Scene scene;
    const Entity owner = scene.add("cart", cart(), Animator{.time = 0.5});
    EXPECT_FALSE(text_of(scene).contains("parts"));

    const std::vector<Entity> wheels = scene.all<Mesh>();
    scene.destroy(wheels[0]);
    scene.edit<Transform>(wheels[1]).scale = DVec3(2.0);
    scene.edit<Material>(scene.find("rubber")).roughness = 0.25f;
    scene.remove<Light>(scene.find("lamp"));
    scene.create("moth", scene.find("lamp"));
    scene.create("driver", owner);

    const Scene again = reopened(scene);
    EXPECT_TRUE(near(again.bounds(), {{2, -2, 0}, {6, 2, 0}}));
    EXPECT_EQ(first_material(again).roughness, 0.25f);
    EXPECT_EQ(first_material(again).emissive, Vec3(0, 0, 1));
    EXPECT_TRUE(again.all<Light>().empty());
    EXPECT_EQ(again.world_from_local(again.find("lamp/moth"))[3].y, 4.0);
    EXPECT_TRUE(again.find("cart/driver"));
}

// The paint has no name, so the file gives its place among the cart's children.
TEST_F(SceneFile, ReferencesIntoAChangedModelSurvive) {
    Scene scene;
    const Entity owner = scene.add("cart", cart());
    const Entity paint = scene.create("", owner);
    scene.set(paint, Material{.ior = 2.0f});
    scene.update();
    const std::vector<Entity> wheels = scene.all<Mesh>();
    scene.destroy(wheels[0]);
    scene.edit<Mesh>(wheels[1]).materials = {paint};
    EXPECT_EQ(first_material(reopened(scene)).ior, 2.0f);
}

TEST_F(SceneFile, IsReadAsPeopleTypeIt) {
    const Scene scene = open(
        "\xEF\xBB\xBF"
        R"({"format": 1, "entities": [  // a remark
        {"name": "a", "model": {"file": "Models\\Cart.glb"}, "transform": {"scale": 2, "rotation": [0, 0, 90]},
         "parts": {"wheel": null, "wheel#2": {"mesh": {"materials": "gold"}}}},
        {"name": "gold", "material": {"metallic": 1, "alpha_mode": "OPAQUE", "ior": 3}}]})");
    EXPECT_TRUE(near(scene.bounds(), {{-2, 6, 0}, {2, 10, 0}}));
    EXPECT_EQ(first_material(scene).ior, 3.0f);
}

TEST_F(SceneFile, MistakesAreNamed) {
    const auto refused = [&](std::string_view members, std::string_view cause) {
        return refuses([&] { open(compose(R"({"format": 1, "entities": [{"name": "e", $}]})", members)); },
                       {"a.scene.json", "\"e\"", cause});
    };
    EXPECT_TRUE(refused(R"("transform": {"position": 1})", "translation"));
    EXPECT_TRUE(refused(R"("material": {"normal_texture.file": 1})", R"(write "normal_texture": {"file": ...})"));
    EXPECT_TRUE(refused(R"("ligth": {})", R"(did you mean "light")"));
    EXPECT_TRUE(refused(R"("light": {"colour": 1})", R"(did you mean "color")"));
    EXPECT_TRUE(refused(R"("light": {"range": -1})", "range: -1 is below"));
    EXPECT_TRUE(refused(R"("light": {"range": "5 m"})", "expected a number"));
    EXPECT_TRUE(refused(R"("light": {"range": 1}, "light": {"range": 2})", R"("light" is given twice)"));
    EXPECT_TRUE(refused(R"("mesh": {"materials": ["tin"]})", "tin"));
    EXPECT_TRUE(refused(R"("model": {"file": "gone.glb"})", "gone.glb"));
    EXPECT_TRUE(refused(R"("model": {"file": "models/cart.glb", "variant": "red"})", "variant"));
    EXPECT_TRUE(refused(R"("model": {"file": "models/cart.glb"}, "animator": {"clip": "fly"})", "fly"));
    EXPECT_TRUE(
        refuses([&] { open(R"({"format": 1, "entities": [{}, {"children": [{"ligth": {}}]}]})"); }, {"\"#1/0\""}));
    EXPECT_TRUE(refuses([&] { open("{}"); }, {"\"format\": 1"}));
    EXPECT_TRUE(refuses([&] { open(R"({"format": 2})"); }, {"format 2"}));
    EXPECT_TRUE(refuses([&] { open(R"({"format": 1, "entites": []})"); }, {"entites"}));
}

TEST_F(SceneFile, WhatIsOnlyInMemoryIsRefusedAndTheOldFileStays) {
    folder.write("saved.scene.json", "old");
    Scene scene;
    const Entity blob = scene.add("blob", Mesh{{std::make_shared<Geometry>(make_geometry({}))}});
    EXPECT_TRUE(refuses([&] { text_of(scene); }, {"blob", "only in memory"}));
    scene.remove<Mesh>(blob);
    scene.set(blob, Material{.normal_texture = {make_asset(Image({1, 1}))}});
    EXPECT_TRUE(refuses([&] { text_of(scene); }, {"normal_texture", "only in memory"}));
    EXPECT_EQ(folder.read("saved.scene.json"), "old");
}

}  // namespace
}  // namespace lambent::test
