// Linked prefabs.
#include "core/json.h"
#include "lambent/lambent.h"
#include "support/checks.h"
#include "support/gltf_builder.h"

namespace lambent::test {
namespace {

class Prefabs : public testing::Test {
protected:
    // Each is dated later than the last.
    std::filesystem::path write(const std::string& name, std::string_view entities) {
        const auto file = folder.write(name + ".scene.json", compose(R"({"format": 1, "entities": [$]})", entities));
        last_write_time(file, written_ += std::chrono::seconds(1));
        return file;
    }
    std::string saved(Scene& scene) const {
        save_scene(scene, folder / "saved.scene.json");
        return Json::parse(folder.read("saved.scene.json"))["entities"].dump();
    }

    Folder folder;

private:
    std::filesystem::file_time_type written_ = std::filesystem::file_time_type::clock::now();
};

const Light& light_at(const Scene& scene, std::string_view path) {
    return *scene.get<Light>(scene.find(path));
}

TEST_F(Prefabs, AnEditReachesEveryCopyAndKeepsItsOverrides) {
    write("lamp", R"({"name": "bulb", "light": {"intensity": 1, "range": 1}, "script": {"values": {"a": 1, "b": 1}}},
                     {"name": "shade", "shape": {}}, {"name": "cord"})");
    const auto level = write("level", R"({"name": "one", "prefab": {"file": "lamp.scene.json"}},
        {"name": "two", "prefab": {"file": "lamp.scene.json"}, "parts": {
            "bulb": {"light": {"intensity": 5}, "script": {"values": {"b": 7}}}, "shade": null,
            "cord": {"children": [{"name": "tag"}]}}})");
    Scene scene = load_scene(level);
    EXPECT_EQ(saved(scene), Json::parse(folder.read(level))["entities"].dump());
    const Entity bulb = scene.find("two/bulb");
    FileWatcher watcher;
    watcher.reload(scene);

    write("lamp", R"({"name": "arm", "children": [
        {"name": "bulb", "light": {"intensity": 2, "range": 3}, "script": {"values": {"a": 2, "b": 2}}}]},
        {"name": "shade", "shape": {}, "mesh": {"materials": ["silk"]}}, {"name": "silk", "material": {}})");
    const Warnings of_the_lost_cord;
    Scene fresh = load_scene(level);
    ASSERT_TRUE(watcher.reload(scene));
    scene.update();
    EXPECT_EQ(scene.find("two/arm/bulb"), bulb);
    for (Scene* each : {&scene, &fresh}) {
        EXPECT_EQ(light_at(*each, "one/arm/bulb").intensity, 2.0f);
        EXPECT_EQ(light_at(*each, "two/arm/bulb").intensity, 5.0f);
        EXPECT_EQ(light_at(*each, "two/arm/bulb").range, 3.0f);
        EXPECT_EQ(each->get<Script>(each->find("two/bulb"))->values, (ScriptValues{{"a", 2.0}, {"b", 7.0}}));
        EXPECT_EQ(each->get<Mesh>(each->find("one/shade"))->materials, std::vector{each->find("one/silk")});
        EXPECT_FALSE(each->find("two/shade"));
        EXPECT_FALSE(each->find("cord"));
        EXPECT_TRUE(each->find("two/tag"));
    }
    EXPECT_EQ(saved(scene), saved(fresh));
}

TEST_F(Prefabs, NestAroundModelsAndSaveOnlyWhatEachLevelChanges) {
    GltfBuilder gltf;
    gltf.add("nodes", R"({"name": "face", "mesh": $})", gltf.square_of(R"({"name": "enamel"})"));
    gltf.add("animations", R"({"name": "rise", $})",
             gltf.channel(R"({"node": 0, "path": "translation"})", "LINEAR", {0, 1}, "VEC3", {0, 0, 0, 0, 4, 0}));
    folder.write("props/sign.glb", gltf.glb());
    const auto write_post = [&](double roughness) {
        write("props/post", compose(R"({"name": "sign", "model": {"file": "sign.glb"},
                                        "parts": {"enamel": {"material": {"roughness": $}}}})",
                                    roughness));
    };
    write_post(0.25);
    write("street", R"({"name": "post", "prefab": {"file": "props/post.scene.json"},
                        "parts": {"sign": {"parts": {"enamel": {"material": {"metallic": 0.5}}}}}})");
    const auto town =
        write("town", R"({"name": "street", "prefab": {"file": "street.scene.json"}, "parts": {"post": {"parts":
        {"sign": {"animator": {"time": 0.5}, "parts": {"enamel": {"material": {"alpha": 0.75}}}}}}}})");
    Scene scene = load_scene(town);
    FileWatcher watcher;
    watcher.reload(scene);
    for (const float roughness : {0.25f, 0.125f}) {
        write_post(roughness);
        watcher.reload(scene);
        scene.update();
        const Material& enamel = first_material(scene);
        EXPECT_EQ(Vec3(enamel.roughness, enamel.metallic, enamel.alpha), Vec3(roughness, 0.5f, 0.75f));
        EXPECT_EQ(scene.world_from_local(scene.find("face"))[3].y, 2.0);
        EXPECT_EQ(saved(scene), Json::parse(folder.read(town))["entities"].dump());
    }
}

TEST_F(Prefabs, AreSetAndRemovedFromAProgram) {
    Scene scene;
    const Entity link = scene.add("link", Prefab{load_prefab(write("a", R"({"name": "one"}, {"name": "two"})"))});
    scene.create("own", link);
    scene.update();
    EXPECT_EQ(scene.children(link).size(), 3u);
    EXPECT_EQ(scene.name(scene.children(link)[0]), "one");
    scene.remove<Prefab>(link);
    scene.update();
    EXPECT_EQ(scene.size(), 2u);
}

TEST_F(Prefabs, InACycleOrThatMultiplyWithoutEndAreRefused) {
    write("a", R"({"prefab": {"file": "b.scene.json"}})");
    const auto cycle = write("b", R"({"prefab": {"file": "a.scene.json"}})");
    EXPECT_TRUE(refuses([&] { load_scene(cycle); }, {"a.scene.json", "b.scene.json", "holds itself"}));
    for (int level = 0; level < 40; ++level)
        write(compose("$", level), compose(R"({"prefab": {"file": "$.scene.json"}})", level + 1));
    EXPECT_TRUE(refuses([&] { load_scene(folder / "0.scene.json"); }, {"limit"}));
}

}  // namespace
}  // namespace lambent::test
