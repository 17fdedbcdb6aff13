// The history, saving and recovery, with no window.
#include "document/document.h"

#include <random>
#include <ranges>

#include "document/clipboard.h"
#include "document/operations.h"
#include "document/placement.h"
#include "document/placing.h"
#include "document/renaming.h"
#include "scene/parameters.h"
#include "scene/scene_file.h"
#include "scene/tables.h"
#include "support/checks.h"
#include "support/gltf_builder.h"
#include "support/pictures.h"
#include "support/rendering.h"

namespace lambent::test {
namespace {

using namespace editor;

constexpr std::string_view stage = R"(// Written by a person.
{"format": 1, "entities": [
    {"name": "floor", "shape": {"kind": "plane", "size": 6}, "mesh": {"materials": ["paint"]}},  // a remark
    {"name": "paint", "material": {"file": "paint.wmat"}},
    {"name": "sign", "model": {"file": "sign.glb"}, "children": [{"name": "lamp", "light": {"kind": "point"}}]}]}
)";
constexpr std::string_view post = R"({"format": 1, "entities": [
    {"name": "pole", "shape": {}, "material": {"file": "paint.wmat"}},  // it is painted
    {"name": "board", "model": {"file": "sign.glb"}, "light": {"kind": "point", "intensity": 1}}]}
)";
constexpr std::string_view plain_shader = "void surface(in SurfaceInput i, inout SurfaceOutput o) {}\n";

class Editing : public testing::Test {
protected:
    Editing() {
        GltfBuilder gltf;
        gltf.add("nodes", R"({"name": "face", "mesh": $})", gltf.square_of(R"({"name": "enamel"})"));
        folder.write("sign.glb", gltf.glb());
        folder.write("paint.wmat", R"({"format": 1, "shader": "paint.wshader"})");
        folder.write("post.scene.json", post);
    }

    // With a later time, however coarse the disk's clock is.
    void write_outside(const fs::path& changed, std::string_view contents) const {
        const fs::file_time_type before = time_of(changed);
        folder.write(changed, contents);
        last_write_time(changed, before + std::chrono::seconds(2));
    }
    static void step(Document& document, const std::function<void(Scene&)>& work) {
        document.edit("Step", work);
        document.seal();
    }
    static void add_box(Document& document) {
        step(document, [](Scene& scene) { scene.add("box", Shape()); });
    }
    std::string text_in(const Scene& scene) const { return text_of(scene, folder.path()); }

    // Any of what the editor can do, to any entities. It may well be refused.
    void edit_at_random(Scene& scene, std::mt19937& random) const {
        const auto any_of = [&](const auto& range) -> const auto& { return range[random() % std::size(range)]; };
        const DVec3 place(random() % 5, random() % 3, random() % 5);
        const std::vector<Entity> all = scene.all<Transform>();
        if (all.size() < 3) return void(place_file(scene, folder / "sign.glb", folder.path(), place));
        const Entity entity = any_of(all);
        const Entity other = any_of(all);
        const ComponentType& type = any_of(component_types());
        switch (random() % 20) {
            case 0:
            case 1: create_entity(scene, any_of(recipes()), place, entity); break;
            case 2: place_file(scene, folder / "sign.glb", folder.path(), place); break;
            case 3: delete_entities(scene, {entity, other}); break;
            case 4: duplicate_entities(scene, {entity}); break;
            case 5: move_entities(scene, {entity}, other, {}); break;
            case 6: move_entities(scene, {entity}, scene.parent(other), other); break;
            case 7: group_entities(scene, {entity, other}); break;
            case 8: rename_entity(scene, entity, scene.name(other)); break;
            case 9: add_component(scene, entity, type); break;
            case 10: remove_component(scene, entity, type); break;
            case 11: fill_slot(scene, entity, 0, material_from(scene, folder / "paint.wmat", folder.path())); break;
            case 12: scene.settings.exposure.ev = static_cast<float>(random() % 200); break;
            case 13:
            case 14: place_file(scene, folder / "post.scene.json", folder.path(), place); break;
            case 15: make_prefab(scene, {entity}, unused_name(folder / "made.scene.json")); break;
            case 16: {
                Clipboard clipboard;
                clipboard.copy(scene, {whole_of(scene, entity)});
                clipboard.paste(scene);
                break;
            }
            case 17:
                if (const auto all_of_it = overrides_of(scene, whole_of(scene, entity)); !all_of_it.empty())
                    revert(scene, any_of(all_of_it));
                break;
            default: scene.edit<Transform>(entity).translation = place;
        }
    }

    Folder folder;
    const fs::path file = folder.write("stage.scene.json", stage);
    const fs::path shader = folder.write("paint.wshader", plain_shader);
};

TEST_F(Editing, ARandomRunOfEditsIsUndoneAndRedoneStateByState) {
    const Warnings warnings;  // of components where they do nothing
    for (const unsigned seed : {1, 2, 3, 4, 5, 6}) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        Document document(file);
        Scene copy;  // as the viewport has one
        std::vector<std::string> states{text_in(document.scene())};
        for (int i = 0; i < 120; ++i) {
            SCOPED_TRACE(i);
            if (random() % 6 == 0 && states.size() > 1) {
                document.undo();
                states.pop_back();
            } else {
                const std::uint64_t changes = document.changes();
                try {
                    const std::vector<Entity> links = document.scene().all<Prefab>();
                    const std::vector<Override> overrides = links.empty() || random() % 8
                                                                ? std::vector<Override>()
                                                                : overrides_of(document.scene(), links[0]);
                    overrides.empty() ? step(document, [&](Scene& scene) { edit_at_random(scene, random); })
                                      : document.apply_override(overrides[0]);
                } catch (const Error&) {
                    ASSERT_EQ(document.changes(), changes);
                }
                if (document.changes() != changes) states.push_back(text_in(document.scene()));
            }
            ASSERT_EQ(text_in(document.scene()), states.back());
            if (random() % 3 != 0) continue;
            if (const std::optional<Patch> patch = document.journal().take_unsent()) apply_to_copy(*patch, copy);
            ASSERT_EQ(text_in(copy), states.back());
        }
        ASSERT_GT(states.size(), 25);

        document.save(file);
        EXPECT_EQ(text_in(load_scene(file)), states.back());
        for (const std::string& state : states | std::views::reverse | std::views::drop(1)) {
            document.undo();
            ASSERT_EQ(text_in(document.scene()), state);
        }
        document.save(file);
        ASSERT_EQ(folder.read(file), stage);
        ASSERT_EQ(folder.read("post.scene.json"), post);
        for (const std::string& state : states | std::views::drop(1)) {
            document.redo();
            ASSERT_EQ(text_in(document.scene()), state);
        }
    }
}

TEST_F(Editing, AnOverrideIsRevertedOrAppliedToEveryCopyAndSavedWithTheScene) {
    Document document(file);
    const Scene& scene = document.scene();
    step(document, [&](Scene& edited) {
        for (int i = 0; i < 2; ++i) place_file(edited, folder / "post.scene.json", folder.path(), {i, 0, 0});
        edited.set(edited.find("post/board"), Light{.kind = LightKind::point, .intensity = 7, .range = 3});
        edited.destroy(edited.find("post/pole"));
    });
    const auto overrides = [&] { return overrides_of(scene, scene.find("post")); };
    const auto other = [&] { return scene.get<Light>(scene.find("post 2/board"))->intensity; };
    ASSERT_EQ(overrides().size(), 3u);
    EXPECT_EQ(overrides()[0].caption(), "pole is removed");
    step(document, [&](Scene& edited) { revert(edited, overrides()[0]); });
    EXPECT_TRUE(scene.find("post/pole"));
    step(document, [&](Scene& edited) { revert(edited, overrides()[1]); });
    ASSERT_EQ(overrides().size(), 1u);

    document.apply_override(overrides()[0]);
    EXPECT_TRUE(overrides().empty());
    EXPECT_EQ(other(), 7.0f);
    document.undo();
    EXPECT_EQ(other(), 1.0f);
    document.redo();
    document.save(file);
    EXPECT_TRUE(document.modified_files().empty());
    EXPECT_TRUE(mentions(folder.read("post.scene.json"), {"\"intensity\": 7", "it is painted"}));

    write_outside(folder / "post.scene.json", post);
    document.watch();
    EXPECT_EQ(other(), 1.0f);
    EXPECT_TRUE(refuses([&] { step(document, [&](Scene& edited) { place_file(edited, file, folder.path(), {}); }); },
                        {"cannot hold itself"}));
}

TEST_F(Editing, APrefabOrAPasteTakesItsMaterialsAlong) {
    Document document(file);
    Clipboard clipboard;
    clipboard.copy(document.scene(), {document.scene().find("floor")});
    step(document, [&](Scene& scene) {
        make_prefab(scene, {scene.find("floor"), scene.find("sign")}, folder / "yard.scene.json");
    });
    EXPECT_TRUE(overrides_of(document.scene(), document.scene().find("yard")).empty());
    const Scene prefab = load_scene(folder / "yard.scene.json");
    EXPECT_TRUE(prefab.find("sign/lamp"));
    Scene other;
    clipboard.paste(other);
    for (const Scene* scene : {&prefab, &std::as_const(other)})
        EXPECT_EQ(scene->get<Material>(material_in_slot(*scene, scene->find("floor"), 0))->shader.file, shader);
}

TEST_F(Editing, ReferencesFollowAFileThatIsRenamedOrMoved) {
    folder.write("lib/paths.lua", "return 1");
    folder.write("main.lua", "-- it's this\nrequire('lib.paths') scene.spawn 'post.scene.json' print(\"lib\")");
    Document document(file);
    add_box(document);
    EXPECT_EQ(users_of(folder.path(), folder / "sign.glb").size(), 2u);
    document.rename_file(folder / "sign.glb", folder / "a \"b\".glb");
    document.rename_file(folder / "lib", folder / "code");
    document.rename_file(folder / "post.scene.json", folder / "code/post.scene.json");
    EXPECT_TRUE(refuses([&] { document.rename_file(folder / "main.lua", folder / "code/paths.lua"); }, {"exists"}));
    EXPECT_EQ(folder.read("main.lua"),
              "-- it's this\nrequire(\"code.paths\") scene.spawn \"code/post.scene.json\" print(\"lib\")");
    EXPECT_TRUE(load_scene(folder / "code/post.scene.json").find("board/face"));
    EXPECT_FALSE(load_scene(file).find("box"));
    document.save(file);
    EXPECT_TRUE(load_scene(file).find("box"));
    EXPECT_TRUE(mentions(folder.read(file), {"a remark"}));
}

TEST(Forms, NameOnlyConditionsThatCanHold) {
    const Scene scene;
    References references{scene};
    for (const ComponentType& type : component_types()) {
        for (const Field& field : type.fields)
            EXPECT_NO_THROW(has_effect(type.fields, field, type.defaults, references));
    }
    const Fields fields = Codec<Light>::fields();
    for (const Light& light : {Light{}, Light{.kind = LightKind::spot}})
        EXPECT_EQ(has_effect(fields, find_field(fields, "outer_angle"), &light, references),
                  light.kind == LightKind::spot);
}

TEST_F(Editing, OpeningAndSavingAnExampleChangesNothing) {
    copy(LAMBENT_EXAMPLES, folder.path(), fs::copy_options::recursive);
    const std::vector<fs::path> scenes = find_files(folder.path(), std::array{FileKind::scene});
    ASSERT_GT(scenes.size(), 20);
    for (const fs::path& example : scenes) {
        SCOPED_TRACE(example);
        const std::string before = folder.read(example);
        Document document(example);
        EXPECT_TRUE(document.modified_files().empty());
        add_box(document);
        document.save(example);
        EXPECT_EQ(load_scene(example).size(), document.scene().size());
        document.undo();
        document.save(example);
        EXPECT_EQ(folder.read(example), before);
    }
}

TEST_F(Editing, EveryRecipeMakesASceneThatLoadsAgain) {
    Document document(folder.path());
    for (const Recipe& recipe : recipes()) {
        const std::size_t before = document.scene().size();
        step(document, [&](Scene& scene) { create_entity(scene, recipe, {1, 0, 2}); });
        EXPECT_GT(document.scene().size(), before) << recipe.name;
    }
    document.save_as(folder / "all.scene.json");
    EXPECT_EQ(text_in(load_scene(folder / "all.scene.json")), text_in(document.scene()));
}

TEST_F(Editing, ARendererThatFollowsPatchesDrawsWhatAFreshOneDoes) {
    folder.write("paint.wmat", R"({"format": 1, "base_color": [1, 0, 0]})");
    Document document(file);
    Scene copy;
    const Viewpoint view = view_from({3, 3, 5}, {0, 0, 0});
    const auto picture = [&] {
        if (const std::optional<Patch> patch = document.journal().take_unsent()) apply_to_copy(*patch, copy);
        copy.settings = furnace_scene(0.5f).settings;
        return picture_of(copy, view);
    };
    const Image first = picture();
    step(document, [](Scene& scene) { delete_entities(scene, {scene.find("paint"), scene.find("sign")}); });
    add_box(document);
    EXPECT_GT(differing_pixels(picture(), first), 100);
    document.undo();
    document.undo();
    EXPECT_EQ(differing_pixels(picture(), first), 0);
}

TEST_F(Editing, ADragIsOneStepAndARefusedEditIsNone) {
    Document document(file);
    const std::string before = text_in(document.scene());
    const Entity lamp = document.scene().find("lamp");
    for (const float intensity : {2.0f, 3.0f, 4.0f})
        document.edit("Drag", [&](Scene& scene) { scene.edit<Light>(lamp).intensity = intensity; });
    const auto spoil = [&](Scene& scene) {
        scene.destroy(scene.find("floor"));
        scene.edit<Light>(lamp).intensity = -1.0f;
    };
    EXPECT_TRUE(refuses([&] { step(document, spoil); }, {"lamp", "intensity"}));
    EXPECT_TRUE(document.scene().find("floor"));
    EXPECT_EQ(document.scene().get<Light>(lamp)->intensity, 4.0f);
    document.undo();
    EXPECT_EQ(text_in(document.scene()), before);
    EXPECT_EQ(document.undo_name(), "");
}

TEST_F(Editing, ReparentingKeepsThePlaceInTheWorldAndRefusesACycle) {
    Document document(file);
    const Scene& seen = document.scene();
    const Entity floor = seen.find("floor");
    const Entity sign = seen.find("sign");
    step(document, [&](Scene& scene) { scene.set(sign, Transform{{1, 2, 3}, DQuat(DVec3(0.3, 1, 0)), {2, 1, 3}}); });
    step(document, [&](Scene& scene) { move_entities(scene, {floor}, sign, {}); });
    EXPECT_EQ(seen.parent(floor), sign);
    EXPECT_TRUE(near(seen.world_from_local(floor), DMat4(1.0)));
    EXPECT_THROW(step(document, [&](Scene& scene) { move_entities(scene, {sign}, floor, {}); }), Error);
    EXPECT_TRUE(refuses([&] { step(document, [](Scene& scene) { rename_entity(scene, scene.find("face"), "x"); }); },
                        {"face", "part of the model"}));
}

TEST_F(Editing, ADuplicateRefersToItsOwnParts) {
    Document document(file);
    Entity twin;
    step(document, [&](Scene& scene) { twin = duplicate_entities(scene, {scene.find("sign")}).at(0); });
    const Scene& scene = document.scene();
    EXPECT_EQ(scene.name(twin), "sign 2");
    EXPECT_EQ(material_in_slot(scene, scene.find("face", twin), 0), scene.find("enamel", twin));
}

TEST_F(Editing, AShadersTextIsInTheHistoryAndTheSceneShowsItOnceCompiled) {
    Document document(file);
    const auto parameters = [&] {
        return parameters_of(*document.scene().get<Material>(document.scene().find("paint"))->shader).size();
    };
    document.write("Type", shader, "uniform float Gloss;\n" + std::string(plain_shader));
    EXPECT_EQ(parameters(), 0);
    document.compile(shader);
    EXPECT_EQ(parameters(), 1);
    EXPECT_EQ(document.modified_files(), std::vector{shader});
    EXPECT_EQ(folder.read(shader), plain_shader);
    document.undo();
    EXPECT_EQ(parameters(), 0);
    EXPECT_TRUE(document.modified_files().empty());

    write_outside(shader, "uniform float A;\nuniform float B;\n" + std::string(plain_shader));
    EXPECT_TRUE(document.watch());
    EXPECT_EQ(parameters(), 2);
    EXPECT_TRUE(document.modified_files().empty());
}

TEST_F(Editing, AChangeOnTheDiskIsTakenUnlessThereIsOneHereToo) {
    Document document(file);
    write_outside(file, R"({"format": 1, "entities": [{"name": "first"}]})");
    document.watch();
    EXPECT_TRUE(document.scene().find("first"));

    add_box(document);
    const std::string theirs = R"({"format": 1, "entities": [{"name": "second"}]})";
    write_outside(file, theirs);
    EXPECT_TRUE(refuses([&] { document.save(file); }, {"changed on the disk"}));
    EXPECT_EQ(folder.read(file), theirs);
    EXPECT_EQ(document.conflicts, std::set{file});

    document.reload(file);
    EXPECT_TRUE(document.scene().find("second"));
    document.undo();
    EXPECT_TRUE(document.scene().find("box"));
    document.save(file);
    EXPECT_TRUE(load_scene(file).find("box"));

    const Warnings warnings;
    write_outside(file, "{ half written");
    document.watch();
    EXPECT_TRUE(mentions(warnings.text(), {"stage.scene.json"}));
    EXPECT_TRUE(document.scene().find("box"));
    EXPECT_TRUE(document.modified_files().empty());
    add_box(document);
    EXPECT_TRUE(refuses([&] { document.save(file); }, {"changed on the disk"}));
    EXPECT_EQ(folder.read(file), "{ half written");
}

TEST_F(Editing, WhatWasNotSavedIsRecovered) {
    Document lost(file);
    add_box(lost);
    lost.write("Type", shader, "// half a thought");
    lost.prepare_recovery()();

    Document document(file);
    document.recover();
    EXPECT_EQ(text_in(document.scene()), text_in(lost.scene()));
    EXPECT_EQ(document.sources().opened.at(shader).text, "// half a thought");
    EXPECT_EQ(folder.read(file), stage);
    for (const fs::path& modified : document.modified_files()) document.save(modified);
    document.prepare_recovery()();
    EXPECT_FALSE(exists(document.recovery_file()));
}

TEST(Designing, AWidgetGoesWhereItIsDraggedAndStaysThereUnderAnotherAnchor) {
    constexpr Size size{640, 360};  // half of the canvas
    Scene scene;
    const Entity widget = scene.create("", scene.add("", UiCanvas()));
    scene.set(widget, Widget{.anchor = Vec2(0.5f), .size = {200, 100}});
    const auto lies = [&](const glm::dvec4& expected) {
        const std::array<Vec2, 4> corners = corners_of(scene, widget, size).value_or(std::array<Vec2, 4>{});
        return near(Vec4(corners[0], corners[2]), expected, 0.01);
    };
    pin_widget(scene, widget, size, Vec2(0.0f), {40, 30});
    EXPECT_TRUE(lies({40, 30, 140, 80}));
    resize_widget(scene, widget, size, {-1, 1}, {20, 100});
    EXPECT_TRUE(lies({20, 30, 140, 100}));
    anchor_widget(scene, widget, size, {0.5f, 1.0f}, {1.0f, 0.0f});
    EXPECT_TRUE(lies({20, 30, 140, 100}));
    EXPECT_EQ(scene.get<Widget>(widget)->size, Vec2(240 - 1280, 140));
}

}  // namespace
}  // namespace lambent::test
