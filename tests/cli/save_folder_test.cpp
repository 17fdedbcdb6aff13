#include "save_folder.h"

#include <gtest/gtest.h>

#include "support/folder.h"

namespace lambent::test {
namespace {

namespace fs = std::filesystem;

class SaveFolder : public testing::Test {
protected:
    SaveFolder() { setenv("XDG_DATA_HOME", (folder / "data").c_str(), 1); }
    ~SaveFolder() override { unsetenv("XDG_DATA_HOME"); }

    // As the player does. Gives what had been saved.
    std::string play_and_save(const fs::path& project, std::string_view state) const {
        create_directories(folder / project);
        const fs::path saves = cli::save_folder_of(folder / project);
        std::string before = exists(saves / "s.save.json") ? folder.read(saves / "s.save.json") : "";
        folder.write(saves / "s.save.json", state);
        cli::bind_saves(folder / project, saves);
        return before;
    }

    Folder folder;
};

TEST_F(SaveFolder, FollowsAGameThatMovesAndIsNotLeftToTheNextInItsPlace) {
    play_and_save("a/game", "first");
    rename(folder / "a", folder / "b");
    EXPECT_EQ(play_and_save("b/game", "second"), "first");
    EXPECT_EQ(play_and_save("a/game", "another"), "");
    EXPECT_EQ(play_and_save("b/game", ""), "second");
}

TEST_F(SaveFolder, OfACopyStartsAsACopy) {
    play_and_save("game", "first");
    copy(folder / "game", folder / "sequel");
    EXPECT_EQ(play_and_save("sequel", "later"), "first");
    EXPECT_EQ(play_and_save("game", ""), "first");
    EXPECT_EQ(play_and_save("sequel", ""), "later");
}

// Format 1 names the folder by the 32-bit FNV-1a of the project's path, which for "/" is 0x2a0c975e.
TEST_F(SaveFolder, IsAtFirstThatOfFormat1) {
    EXPECT_EQ(cli::save_folder_of("/"), folder / "data/lambent" / ("-" + std::to_string(0x2a0c975e)));
}

TEST_F(SaveFolder, StaysInTheDataFolderWhateverAGameSays) {
    folder.write("game/.lambent-saves", "../../else-where\n");
    EXPECT_EQ(cli::save_folder_of(folder / "game").parent_path(), folder / "data/lambent");
}

}  // namespace
}  // namespace lambent::test
