// What users have stored must open whole in every later version.
#include "core/json.h"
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

class FormatOne : public testing::Test {
protected:
    FormatOne() {
        std::filesystem::copy(LAMBENT_SOURCE "/tests/fixtures/format-1", folder.path());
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

TEST_F(FormatOne, AMaterialKeepsEveryField) {
    save_material(load_material(folder / "every_field.wmat"), folder / "saved.wmat");
    expect_same("every_field.wmat", "saved.wmat");
}

TEST_F(FormatOne, ANewerMaterialIsRefused) {
    EXPECT_TRUE(refuses([&] { load_material(folder.write("new.wmat", R"({"format": 99})")); }, {"format 99"}));
}

}  // namespace
}  // namespace lambent::test
