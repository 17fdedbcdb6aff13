#include <set>

#include "core/json.h"
#include "scene/changes.h"
#include "scene/pose.h"
#include "support/checks.h"
#include "support/gltf_builder.h"

namespace lambent::test {
namespace {

using Entities = std::vector<Entity>;

const DQuat quarter_turn_about_z = angleAxis(glm::radians(90.0), DVec3(0, 0, 1));

Entity add_below(Scene& scene, Entity parent, const std::string& name, const auto&... components) {
    const Entity entity = scene.add(name, components...);
    scene.set_parent(entity, parent);
    return entity;
}

TEST(Hierarchy, AChildFollowsItsAncestors) {
    Scene scene;
    const Entity arm = scene.add("arm", Transform{{0, 0, 5}, quarter_turn_about_z, DVec3(2.0)});
    const Entity hand = add_below(scene, scene.create("wrist", arm), "hand", Transform{{1, 0, 0}});
    const auto place = [&] {
        scene.update();
        return DVec3(scene.world_from_local(hand)[3]);
    };
    EXPECT_TRUE(near(place(), {0, 2, 5}));
    scene.edit<Transform>(arm).translation.z = 7;
    EXPECT_TRUE(near(place(), {0, 2, 7}));
    scene.remove<Transform>(arm);
    EXPECT_TRUE(near(place(), {1, 0, 0}));
    scene.set_parent(hand, scene.add("table", Transform{{0, 3, 0}}));
    EXPECT_TRUE(near(place(), {1, 3, 0}));
    EXPECT_TRUE(refuses([&] { scene.set_parent(scene.find("table"), hand); }, {"table", "below itself"}));
}

TEST(Hierarchy, AHandleGoesStaleWithItsAncestor) {
    Scene scene;
    const Entity parent = scene.create("parent");
    const Entity child = scene.create("child", parent);
    scene.destroy(parent);
    const Entities later{scene.create(), scene.create()};
    EXPECT_FALSE(scene.contains(child));
    EXPECT_TRUE(refuses([&] { scene.edit<Light>(child); }, {"destroyed"}));
    EXPECT_TRUE(refuses([&] { scene.create("orphan", child); }, {"destroyed"}));
    EXPECT_EQ(scene.all<Transform>(), later);
    EXPECT_EQ(Entities(std::from_range, scene.children()), later);
}

TEST(Hierarchy, FindTakesTheShallowestOrFollowsAPath) {
    Scene scene;
    const Entity deep = scene.create("wheel", scene.create("axle", scene.create("car")));
    const Entity shallow = scene.create("wheel", scene.create("cart"));
    const Entity slashed = scene.create("in/out");
    EXPECT_EQ(scene.find("wheel"), shallow);
    EXPECT_EQ(scene.find("car/wheel"), deep);
    EXPECT_EQ(scene.find("in/out"), slashed);
    EXPECT_FALSE(scene.find("cart/axle"));
}

TEST(Scene, BoundsFollowWhatIsVisible) {
    Scene scene;
    scene.add("near", Shape{});
    const Entity group = scene.create("group");
    const Entity far = add_below(scene, group, "far", Shape{}, Transform{{10, 0, 0}});
    const auto reach = [&] {
        scene.update();
        return scene.bounds().max.x;
    };
    EXPECT_EQ(reach(), 10.5);
    scene.set(group, Visibility{false});
    EXPECT_EQ(reach(), 0.5);
    scene.remove<Visibility>(group);
    scene.edit<Shape>(far).size.x = 4;
    EXPECT_EQ(reach(), 12.0);
    scene.remove<Shape>(far);
    EXPECT_EQ(reach(), 0.5);
    scene.destroy(scene.find("near"));
    EXPECT_TRUE(scene.bounds().empty());
}

TEST(Scene, EqualShapesShareTheirGeometry) {
    Scene scene;
    const Entities balls{scene.add("a", Shape{ShapeKind::sphere}), scene.add("b", Shape{ShapeKind::sphere})};
    scene.update();
    EXPECT_EQ(scene.get<Mesh>(balls[0])->parts, scene.get<Mesh>(balls[1])->parts);
}

TEST(Scene, AnUpdateNamesABadValueAndWorksOnceItIsMended) {
    Scene scene;
    const Entity ball = scene.add("ball", Shape{}, Material{.roughness = 1.5f});
    EXPECT_TRUE(refuses([&] { scene.update(); }, {"ball", "material", "roughness", "1.5"}));
    scene.set(ball, Material{});
    scene.edit<Transform>(ball).scale.y = NAN;
    EXPECT_TRUE(refuses([&] { scene.update(); }, {"ball", "scale", "finite"}));
    scene.set(ball, Transform{});
    scene.set(ball, Instances{{{}, {.color = Vec4(-1.0f)}}});
    EXPECT_TRUE(refuses([&] { scene.update(); }, {"ball", "instances", "color", "-1"}));
    scene.remove<Instances>(ball);
    scene.update();
    EXPECT_TRUE(near(scene.bounds(), {DVec3(-0.5), DVec3(0.5)}));

    scene.add("torn", Mesh{{std::make_shared<Geometry>(Geometry{.indices = {0, 1, 2}})}});
    EXPECT_TRUE(refuses([&] { scene.update(); }, {"torn", "index 0"}));
}

TEST(Instances, RepeatAWholeModelAndNest) {
    GltfBuilder gltf;
    gltf.add("nodes", R"({"name": "sign", "mesh": $, "translation": [3, 0, 0]})", gltf.square());
    Scene scene = gltf.load();
    const Entity model = scene.children()[0];
    scene.set(model, Instances{{{.rotation = quarter_turn_about_z, .color = Vec4(0.5f), .region = {0.5, 0, 0.5, 1}}}});
    const Entity street = scene.add("street", Transform{.scale = DVec3(2.0)});
    scene.set(street, Instances{{{}, {.translation = {0, 0, 5}, .color = {1, 0, 1, 1}}}});
    scene.set_parent(model, street);
    scene.update();

    std::vector<Copy> copies;
    const Entity sign = scene.find("sign");
    for_each_copy(scene, sign, pose_of(scene, sign).parts[0], [&](const Copy& copy) { copies.push_back(copy); });
    ASSERT_EQ(copies.size(), 2);
    EXPECT_TRUE(near(copies[1].world_from_part[3], {0, 6, 10, 1}));
    EXPECT_EQ(copies[1].color, Vec4(0.5f, 0, 0.5f, 0.5f));
    EXPECT_EQ(copies[1].region, Vec4(0.5f, 0, 0.5f, 1));
    EXPECT_TRUE(near(scene.bounds(), {{-2, 4, 0}, {2, 8, 10}}));

    scene.edit<Instances>(street).items.clear();
    scene.update();
    EXPECT_TRUE(scene.bounds().empty());
}

class Changes : public testing::Test {
protected:
    void SetUp() override {
        scene.update();
        EXPECT_FALSE(changes_since(scene, cursor)) << "a new reader starts afresh";
    }

    // What an update changes, as the entities' names with what changed of each.
    std::set<std::string> changes() {
        scene.update();
        std::set<std::string> all;
        for (const Change& change : changes_since(scene, cursor).value_or(std::span<const Change>())) {
            const std::string name = scene.contains(change.entity) ? scene.name(change.entity) : "gone";
            if (change.touches<Mesh>()) all.insert(name + " drawing");
            if (change.edits<Material>()) all.insert(name + " material");
            if (change.touches<Light>()) all.insert(name + " light");
        }
        return all;
    }

    using Set = std::set<std::string>;
    Scene scene;
    ChangeCursor cursor;
    Entity lamp = scene.create("lamp");
    Entity shade = add_below(scene, lamp, "shade", Shape{}, Material{});
    Entity bulb = add_below(scene, lamp, "bulb", Light{});
    Entity floor = scene.add("floor", Shape{});
};

TEST_F(Changes, AreOnlyWhatAnEditReaches) {
    EXPECT_EQ(changes(), Set());
    scene.edit<Transform>(lamp).translation.x = 1;
    EXPECT_EQ(changes(), (Set{"shade drawing", "bulb light"}));
    scene.edit<Material>(shade).metallic = 1;
    EXPECT_EQ(changes(), Set{"shade material"});
    scene.remove<Light>(bulb);
    EXPECT_EQ(changes(), Set{"bulb light"});
    scene.destroy(floor);
    EXPECT_EQ(changes(), Set{"gone drawing"});
}

TEST_F(Changes, AReaderOfAnotherSceneOrFarBehindStartsAfresh) {
    ChangeCursor other = cursor;
    EXPECT_FALSE(changes_since(Scene(), other));
    other = cursor;
    for (int frame = 0; frame < 10000; ++frame) {
        scene.edit<Light>(bulb);
        ASSERT_EQ(changes(), Set{"bulb light"});
    }
    EXPECT_FALSE(changes_since(scene, other));
}

TEST(Assign, SetsSettingsAndFieldsFromText) {
    Scene scene;
    const Entity cube = scene.add("Cube.001", Shape{}, Light{});
    const std::pair<const char*, const char*> assignments[] = {
        {"shadows.cascades", "2"},           {"shadows.filter", "1"},
        {"shadows.enabled", "False"},        {"tonemap", "AgX"},
        {"ambient", "0.1, .2,+0.3"},         {"Cube.001.light.color", "0.5"},
        {"Cube.001.light.intensity", "2e3"}, {"Cube.001.material.normal_texture.scale", "[2, 4]"},
        {"Cube.001.animator.clip", "007"},   {"Cube.001.transform.rotation", "0,90,0"}};
    for (const auto& [key, value] : assignments) scene.assign(key, value);
    EXPECT_EQ(scene.settings.shadows.cascades, 2);
    EXPECT_EQ(scene.settings.shadows.filter, ShadowFilter::single);
    EXPECT_FALSE(scene.settings.shadows.enabled);
    EXPECT_EQ(scene.settings.tonemap, Tonemap::agx);
    EXPECT_EQ(scene.settings.ambient, Vec3(0.1f, 0.2f, 0.3f));
    EXPECT_EQ(scene.get<Light>(cube)->color, Vec3(0.5f));
    EXPECT_EQ(scene.get<Light>(cube)->intensity, 2000.0f);
    EXPECT_EQ(scene.get<Material>(cube)->normal_texture.scale, Vec2(2, 4));
    EXPECT_EQ(scene.get<Animator>(cube)->clip, "007");
    EXPECT_TRUE(near(scene.get<Transform>(cube)->rotation * DVec3(1, 0, 0), {0, 0, -1}));
}

TEST(Assign, ReachesTheMaterialThatShows) {
    GltfBuilder gltf;
    gltf.add("nodes", R"({"name": "Cube", "mesh": $})", gltf.square_of(R"({"name": "Cube"})"));
    gltf.add("nodes", R"({"name": "Copy", "mesh": 0})");
    Scene scene = gltf.load();
    scene.assign("Cube.material.metallic", "0.25");
    scene.assign("Copy.material.roughness", "0.75");
    EXPECT_EQ(first_material(scene).metallic, 0.25f);
    EXPECT_EQ(first_material(scene).roughness, 0.75f);
}

TEST(Assign, SaysWhatIsWrongAndChangesNothing) {
    Scene scene;
    scene.add("lamp", Light{});
    const auto refused = [&](const char* key, const char* value, std::string_view words) {
        return refuses([&] { scene.assign(key, value); }, {words});
    };
    EXPECT_TRUE(refused("shadow.cascade", "2", R"(did you mean "shadows.cascades")"));
    EXPECT_TRUE(refused("lamp.light.intensty", "2", R"(did you mean "lamp.light.intensity")"));
    EXPECT_TRUE(refused("lmap.light.intensity", "2", R"(did you mean "lamp")"));
    EXPECT_TRUE(refused("shadows.cascades", "9", "greatest value, 4"));
    EXPECT_TRUE(refused("shadows.cascades", "1.5", "whole number"));
    EXPECT_TRUE(refused("tonemap", "filmic", "neutral, aces"));
    EXPECT_TRUE(refused("ambient", "1,2", "expected 3 numbers"));
    EXPECT_TRUE(refused("sky.panorama", "absent.hdr", "absent.hdr"));
    EXPECT_TRUE(refused("lamp.material.roughness", "2", "greatest value, 1"));
    EXPECT_EQ(scene.settings.shadows.cascades, Settings().shadows.cascades);
    EXPECT_TRUE(scene.all<Material>().empty());
}

TEST(Assign, TakesEveryKeyWithTheDefaultThatItsDescriptionGives) {
    Scene scene;
    scene.add("e", ReflectionProbe{.size = Vec3(1)});
    for (const auto& [prefix, keys] : {std::pair{"", describe_settings()}, {"e.", describe_components()}}) {
        for (const auto& [key, words] : keys) {
            if (key == "probe.size") continue;  // it must be given
            constexpr std::string_view mark = "; default ";
            const std::size_t start = words.find(mark);
            const std::string value = start == std::string::npos ? "" : words.substr(start + mark.size());
            EXPECT_NO_THROW(scene.assign(prefix + key, value.substr(0, value.find(") ")))) << key << " " << words;
        }
    }
}

TEST(Assign, MovesNestedEntitiesOfOneNameOnceAndTakesEveryAddress) {
    Scene scene;
    const Entity outer = scene.create("arm");
    const Entity inner = scene.create("arm", outer);
    const Entity nameless = scene.create("", inner);
    const Entity other = scene.create("arm");
    scene.assign("arm.transform.translation", "1,0,0");
    scene.update();
    for (const Entity entity : {outer, inner, other}) EXPECT_EQ(scene.world_from_local(entity)[3].x, 1.0);
    scene.assign("arm/arm.light.intensity", "2");
    scene.assign("#0/0/0.light.intensity", "3");
    EXPECT_EQ(scene.all<Light>(), (std::vector{inner, nameless}));
}

TEST(FieldsByName, AreReadAsTheyAreAssigned) {
    Scene scene;
    const Entity lamp = scene.create("lamp");
    scene.rename(lamp, "odd=name#1");
    EXPECT_EQ(scene.find("odd=name#1"), lamp);
    EXPECT_FALSE(scene.find("lamp"));

    EXPECT_EQ(scene.value(lamp, "light.kind"), "sun");
    scene.assign(lamp, "light.kind", "spot");
    scene.assign(lamp, "material.base_color_texture.scale", "2,3");
    EXPECT_EQ(scene.get<Light>(lamp)->kind, LightKind::spot);
    EXPECT_EQ(scene.value(lamp, "light.kind"), "spot");
    EXPECT_EQ(scene.value("odd=name#1.light.kind"), "spot");
    EXPECT_EQ(Json::parse(scene.value(lamp, "material.base_color_texture.scale")).items()[1].number(), 3.0);
    EXPECT_TRUE(refuses([&] { scene.value(lamp, "light.intensty"); }, {"light.intensity"}));
    EXPECT_TRUE(refuses([&] { scene.assign(lamp, "light.intensity", "-1"); }, {"intensity"}));

    for (const auto& [key, text] : describe_settings()) {
        const std::string before = scene.value(key);
        scene.assign(key, before);
        EXPECT_EQ(scene.value(key), before) << key;
    }
    scene.assign(lamp, "probe.size", "1");  // it has no default
    for (const auto& [key, text] : describe_components()) {
        const std::string before = scene.value(lamp, key);
        EXPECT_NO_THROW(scene.assign(lamp, key, before)) << key;
        EXPECT_EQ(scene.value(lamp, key), before) << key;
    }
}

}  // namespace
}  // namespace lambent::test
