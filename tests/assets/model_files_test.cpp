#include "assets/model_files.h"

#include "core/stamp.h"
#include "lambent/root_folder.h"
#include "support/checks.h"
#include "support/folder.h"

namespace lambent::test {
namespace {

class ModelFiles : public testing::Test {
protected:
    ~ModelFiles() override { set_root_folder({}); }

    // What the file that it finds holds, which is that file's own name.
    std::string found(const std::string& reference) const {
        const auto file = find_model_file(model, reference);
        return file ? folder.read(*file) : "";
    }
    void write(const std::string& name) const { folder.write(name, name); }

    Folder folder;
    const std::filesystem::path model = folder.write("home/chair/model.obj", "");
};

TEST_F(ModelFiles, NothingIsReadOutsideTheModelsPlacesUnlessARootHoldsIt) {
    write("home/private/photo.png");
    write("home/photo.png");
    create_directory(folder / "home/textures");
    const std::string whole = folder / "home/private/photo.png";
    for (const std::string reference : {whole.c_str(), "../private/photo.png", "..\\private\\photo.png", "../photo.png",
                                        "../textures/../private/photo.png", "a/../../photo.png"}) {
        EXPECT_EQ(found(reference), "") << reference;
        EXPECT_TRUE(mentions(why_missing(model, reference), {"--root"})) << reference;
    }
    EXPECT_EQ(why_missing(model, "photo.png"), "not found");
    set_root_folder(folder / "home");
    EXPECT_EQ(found(whole), "home/private/photo.png");
    EXPECT_EQ(found("elsewhere/photo.png"), "");
}

TEST_F(ModelFiles, APathOfTheAuthorsMachineIsSoughtInTheUsualPlaces) {
    for (const std::string place :
         {"chair/", "chair/wood/", "chair/Textures/", "chair/model.fbm/", "textures/", "materials/textures/"}) {
        write("home/" + place + "oak.png");
        EXPECT_EQ(found(R"(C:\work\wood\OAK.png)"), "home/" + place + "oak.png");
        remove(folder / ("home/" + place + "oak.png"));
    }
}

TEST_F(ModelFiles, APictureThatLambentDrewIsNeverAGuess) {
    const auto thumbnail = folder.write("home/images/chair.png", "drawn");
    write_stamp(thumbnail, thumbnail, "1");
    EXPECT_EQ(found(R"(C:\art\chair.png)"), "");
    EXPECT_EQ(found("../images/chair.png"), "drawn");
}

TEST_F(ModelFiles, AnotherOfGazebosModelsIsReachedUnderARoot) {
    write("van/materials/textures/wheel.png");
    const std::string reference = "model://van/materials/textures/wheel.png";
    EXPECT_TRUE(mentions(why_missing(model, reference), {"--root"}));
    set_root_folder(folder.path());
    EXPECT_EQ(found(reference), "van/materials/textures/wheel.png");
}

TEST_F(ModelFiles, LinksThatTheUserKeepsWorkButLeadNoFurther) {
    write("cache/blobs/1234");
    write("cache/secret.png");
    create_symlink(folder / "cache/blobs/1234", folder / "home/chair/oak.png");
    create_symlink(folder / "cache/blobs", folder / "home/chair/blobs");
    EXPECT_EQ(found("oak.png"), "cache/blobs/1234");
    EXPECT_EQ(found("blobs/../secret.png"), "");
}

}  // namespace
}  // namespace lambent::test
