#include "document/comments.h"

#include <random>
#include <regex>

#include "core/json.h"
#include "document/document.h"
#include "document/operations.h"
#include "support/checks.h"
#include "support/folder.h"

namespace lambent::test {
namespace {

using namespace editor;

TEST(Comments, FollowTheirEntitiesAndOutliveThem) {
    const Folder folder;
    const fs::path file = folder.write("a.scene.json", R"(// heading
{"format": 1, "entities": [
  // approved
  {"name": "a // b", "light": {"intensity": 3 /* measured */}},
  {"name": "gone"},  // of the second
  {"name": "last"}
]})");
    Document document(file);
    document.edit("Change", [](Scene& scene) {
        const Entity first = scene.children()[0];
        scene.destroy(scene.find("gone"));
        scene.set_parent(first, scene.find("last"));
        rename_entity(scene, first, "lamp");
    });
    document.save(file);
    const std::string saved = folder.read(file);
    EXPECT_TRUE(saved.starts_with("// heading\n{"));
    EXPECT_TRUE(std::regex_search(saved, std::regex(R"(// approved\s*\{\s*"name": "lamp")"))) << saved;
    EXPECT_TRUE(mentions(saved, {R"("intensity": 3 /* measured */)", "// of the second"}));
}

TEST(Comments, AnywhereAreKeptOnceThroughSavesAndARecovery) {
    const std::string plain =
        R"({ "format" : 1 , "settings" : { "samples" : 16 , "ambient" : [ 1 , 0 , 1 ] } , "entities" :
        [ { "name" : "a" , "shape" : { } , "children" : [ { "light" : { "intensity" : 2 } } ] } , { } ] } )";
    const Folder folder;
    for (unsigned seed = 0; seed < 30; ++seed) {
        std::mt19937 random(seed);
        std::string source;
        std::vector<std::string> remarks;
        for (const char letter : plain) {
            source += letter;
            if (letter != ' ' || random() % 4 != 0) continue;
            const std::string remark = remarks.emplace_back("<" + std::to_string(remarks.size()) + ">");
            source +=
                std::array{"// \"" + remark + "\r\n", "\n/* {\n" + remark + " */ ", "/*" + remark + "*/"}[random() % 3];
        }
        const fs::path file = folder.write("a.scene.json", source);
        for (int round = 0; round < 2; ++round) {
            Document killed(file);
            killed.edit("Add", [](Scene& scene) { scene.add("box", Shape()); });
            killed.prepare_recovery()();
            Document document(file);
            document.recover();
            document.save(file);
        }
        const std::string saved = folder.read(file);
        EXPECT_EQ(load_scene(file).size(), 5) << saved;
        for (const std::string& remark : remarks)
            ASSERT_TRUE(saved.contains(remark) && saved.find(remark) == saved.rfind(remark))
                << remark << source << saved;
    }
}

}  // namespace
}  // namespace lambent::test
