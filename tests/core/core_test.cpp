#include <random>

#include "core/json.h"
#include "core/math.h"
#include "core/parallel.h"
#include "core/text.h"
#include "support/checks.h"
#include "support/folder.h"

namespace lambent::test {
namespace {

TEST(Json, KeepsOrderAndValuesThroughADump) {
    const Json read = Json::parse(R"({"z": [1, 2.5, -3e-7, 1000000], "a": {"s": "größe \"\n", "t": true}, "n": null})");
    const Json again = Json::parse(read.dump());
    EXPECT_EQ(again.members()[0].first, "z");
    EXPECT_EQ(again["z"].items()[2].number(), -3e-7);
    EXPECT_EQ(again["a"]["s"].string(), "größe \"\n");
    EXPECT_TRUE(again["a"]["t"].boolean());
    EXPECT_FALSE(again["n"]);
    EXPECT_FALSE(again["absent"]["deeper"]);
    EXPECT_EQ(again["z"].dump(), "[1, 2.5, -3e-07, 1000000]");
}

TEST(Json, TakesAByteOrderMarkAndComments) {
    EXPECT_EQ(Json::parse("\xEF\xBB\xBF{ // why\r\n\"a\": /* so */ 1}")["a"].count(), 1);
}

TEST(Json, NamesWhatIsWrong) {
    EXPECT_TRUE(refuses([] { Json::parse("{\n\"a\": 1,\n}"); }, {"not valid JSON", "line 3", "comma"}));
    EXPECT_TRUE(refuses([] { Json::parse("[1,]"); }, {"comma"}));
    EXPECT_TRUE(refuses([] { Json::parse(R"({"a": [1, )"); }, {"truncated"}));
    EXPECT_TRUE(refuses([] { Json::parse("\xFF\xFE{"); }, {"UTF-16"}));
    EXPECT_TRUE(refuses([] { Json::parse(std::string(100000, '[')); }, {"nests deeper"}));
    EXPECT_TRUE(refuses([] { Json("7").number(); }, {"expected a number", "\"7\""}));
    EXPECT_TRUE(refuses([] { Json(-1.0).count(); }, {"whole number"}));
}

TEST(Files, FindsAFileAsWindowsWould) {
    const Folder folder;
    const auto file = folder.write("Maps/Old Wood.PNG", "x");
    EXPECT_EQ(find_file(folder.path(), "maps\\old wood.png"), file);
    EXPECT_EQ(find_file(folder.path(), "maps/new wood.png"), std::nullopt);
    EXPECT_EQ(find_file(folder.path(), "Maps"), std::nullopt);

    const auto twin = folder.write("Maps/old wood.png", "y");
    EXPECT_EQ(find_file(folder.path(), "Maps/old wood.png"), twin);
    EXPECT_TRUE(refuses([&] { find_file(folder.path(), "Maps/OLD WOOD.png"); }, {"letter case"}));
}

TEST(Files, WritesWholeOrNotAtAll) {
    const Folder folder;
    const auto file = folder.write("a", "old and long");
    create_symlink(file, folder / "link");
    write_file(folder / "link", Bytes{'n', 'e', 'w'});
    EXPECT_EQ(folder.read("a"), "new");

    create_directory(folder / "taken");
    EXPECT_TRUE(refuses([&] { write_file(folder / "taken", Bytes{1}); }, {"cannot write"}));
    EXPECT_TRUE(refuses([&] { write_file(folder / "absent/b", Bytes{1}); }, {"cannot write"}));
    EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder.path())), 3);
}

TEST(Text, SuggestsTheNearestWord) {
    const std::string words[] = {"shadows", "samples", "shading"};
    EXPECT_EQ(nearest_word("shadws", words), "shadows");
    EXPECT_EQ(nearest_word("sample", words), "samples");
    EXPECT_EQ(nearest_word("any", {}), "");
}

TEST(Parallel, DoesEachIndexOnceAndReportsTheFirstFailure) {
    std::vector<int> visits(1000);
    parallel_for(visits.size(), [&](std::size_t index) { ++visits[index]; });
    EXPECT_EQ(visits, std::vector(1000, 1));
    const auto work = [](std::size_t index) {
        if (index % 100 == 37) fail("<{}>", index);
    };
    EXPECT_TRUE(refuses([&] { parallel_for(1000, work); }, {"<37>"}));
}

TEST(Transform, HoldsAnyAffineMatrix) {
    std::uniform_real_distribution<double> any(-2.0, 2.0);
    for (int trial = 0; trial < 400; ++trial) {
        std::mt19937 random(trial);
        DMat4 matrix(1.0);
        for (int column = 0; column < 4; ++column) {
            // Half of them flatten one axis or more, as a scale of zero does.
            const bool flat = trial % 2 && (trial >> (column + 1) & 1);
            for (int row = 0; row < 3; ++row) matrix[column][row] = flat ? 0.0 : any(random);
        }
        ASSERT_TRUE(near(Transform::from_matrix(matrix).matrix(), matrix, 1e-9)) << "trial " << trial;
    }
}

TEST(Transform, LookAtTurnsMinusZToTheTargetAndStaysLevel) {
    for (const DVec3& eye : {DVec3(3, 4, 5), DVec3(0, 2, 0), DVec3(0, -2, 0)}) {
        const DMat4 pose = look_at(eye, DVec3(0.0)).matrix();
        EXPECT_TRUE(near(pose * DVec4(0, 0, -length(eye), 1), {0, 0, 0, 1}));
        EXPECT_NEAR(pose[0].y, 0.0, 1e-12);
        EXPECT_GE(pose[1].y, -1e-12);
    }
}

TEST(Bounds, TransformedIsTheBoxOfTheTransformedCorners) {
    const Bounds box{{-1, 2, 3}, {4, 5, 7}};
    const DMat4 matrix = Transform{{1, 2, 3}, normalize(DQuat(1, 2, 3, 4)), {2, -1, 0.5}}.matrix();
    Bounds corners;
    for (int i = 0; i < 8; ++i) corners.add(DVec3(matrix * DVec4(box.corner(i), 1.0)));
    EXPECT_TRUE(near(box.transformed(matrix), corners));
    EXPECT_TRUE(Bounds().transformed(matrix).empty());
}

TEST(Math, EncodingsInvert) {
    for (std::uint32_t i = 0; i < 256; ++i) {
        const Vec2 point = 2.0f * hammersley(i, 256) - 1.0f;
        EXPECT_TRUE(near(octahedral_from_direction(direction_from_octahedral(point)), glm::dvec2(point)));
        const float encoded = static_cast<float>(i) / 255.0f;
        EXPECT_NEAR(srgb_from_linear(linear_from_srgb(encoded)), encoded, 1e-5f);
    }
    EXPECT_NEAR(linear_from_srgb(0.5f), 0.21404f, 1e-5f);
}

}  // namespace
}  // namespace lambent::test
