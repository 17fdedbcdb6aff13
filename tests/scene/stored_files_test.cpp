// What users have stored must open whole in every later version.
#include "core/json.h"
#include "scene/tables.h"
#include "support/checks.h"
#include "support/specimens.h"

namespace lambent::test {
namespace {

// Each value of the first is in the same place in the second.
void expect_kept(const Json& stored, const Json& kept, const std::string& place) {
    if (stored.is<Json::Object>() && kept.is<Json::Object>()) {
        for (const auto& [key, value] : stored.members()) expect_kept(value, kept[key], compose("$.$", place, key));
    } else if (stored.is<Json::Array>() && kept.is<Json::Array>() && stored.items().size() == kept.items().size()) {
        for (std::size_t i = 0; i < stored.items().size(); ++i)
            expect_kept(stored.items()[i], kept.items()[i], compose("$[$]", place, i));
    } else {
        EXPECT_EQ(kept.dump(), stored.dump()) << place;
    }
}

// The fields that none of the objects has. A texture has the same fields wherever it is, so it is not looked into.
std::vector<std::string> unused_fields(Fields fields, const std::vector<Json>& objects, const std::string& prefix) {
    std::vector<std::string> unused;
    for (const Field& field : fields) {
        std::vector<Json> values;
        for (const Json& object : objects) {
            if (object[field.name]) values.push_back(object[field.name]);
        }
        const std::string key = prefix + std::string(field.name);
        if (values.empty()) unused.push_back(key);
        if (field.nested && *field.held != typeid(Texture))
            unused.append_range(unused_fields(field.nested(), values, key + "."));
    }
    return unused;
}

class FormatOne : public testing::Test {
protected:
    FormatOne() {
        std::filesystem::copy(LAMBENT_SOURCE "/tests/fixtures/format-1", folder.path());
        std::filesystem::copy(LAMBENT_SOURCE "/tests/fixtures/release-0.2", folder.path());
        write_companions(folder);
    }
    void expect_same(const char* stored, const char* saved) const {
        expect_kept(Json::parse(folder.read(stored)), Json::parse(folder.read(saved)), stored);
    }

    Folder folder;
};

TEST_F(FormatOne, ASceneKeepsEveryField) {
    Scene scene = load_scene(folder / "every_field.scene.json");
    save_scene(scene, folder / "saved.scene.json");
    expect_same("every_field.scene.json", "saved.scene.json");
}

TEST_F(FormatOne, ASceneKeepsTheFieldsOfTheSecondRelease) {
    Scene scene = load_scene(folder / "new_fields.scene.json");
    save_scene(scene, folder / "saved.scene.json");
    expect_same("new_fields.scene.json", "saved.scene.json");
}

TEST_F(FormatOne, TheFixturesUseEveryField) {
    std::vector<Json> settings;
    std::vector<Json> entities;
    for (const char* file : {"every_field.scene.json", "new_fields.scene.json"}) {
        const Json scene = Json::parse(folder.read(file));
        settings.push_back(scene["settings"]);
        entities.append_range(scene["entities"].items());
    }
    for (std::size_t i = 0; i < entities.size(); ++i) {
        if (const Json children = entities[i]["children"]) entities.append_range(children.items());
    }
    std::vector<std::string> unused = unused_fields(Codec<Settings>::fields(), settings, "");
    for (const ComponentType& type : component_types()) {
        std::vector<Json> components;
        for (const Json& entity : entities) {
            if (entity[type.name]) components.push_back(entity[type.name]);
        }
        unused.append_range(unused_fields(type.fields, components, compose("$.", type.name)));
    }
    EXPECT_EQ(unused, std::vector<std::string>());
}

TEST_F(FormatOne, AMaterialKeepsEveryField) {
    save_material(load_material(folder / "every_field.wmat"), folder / "saved.wmat");
    expect_same("every_field.wmat", "saved.wmat");
}

TEST_F(FormatOne, ANewerMaterialIsRefused) {
    EXPECT_TRUE(refuses([&] { load_material(folder.write("new.wmat", R"({"format": 99})")); }, {"format 99"}));
}

}  // namespace
}  // namespace lambent::test
