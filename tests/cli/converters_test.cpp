// A converter is a program of its own, which may be missing, or crash.
#include "cli/command_line.h"

namespace lambent::test {
namespace {

class Converters : public CommandLine {
protected:
    // With a copy of the command line, which has no converter beside it.
    int info() const {
        create_directories(folder / "bin");
        std::filesystem::copy(LAMBENT_CLI, folder / "bin/lambent", std::filesystem::copy_options::skip_existing);
        folder.write("a.step", "ISO-10303-21;");
        return run("", "PATH=/usr/bin:/bin sh -c 'exec bin/lambent info a.step'");
    }

    void install(std::string_view script) const {
        permissions(folder.write("bin/lambent-cad", compose("#!/bin/sh\n$\n", script)),
                    std::filesystem::perms::owner_all);
    }
};

TEST_F(Converters, ThatIsMissingIsNamedWithHowToGetIt) {
    EXPECT_EQ(info(), 1);
    EXPECT_TRUE(mentions(err(), {"a.step", "lambent-cad", "./dev build"}));
}

TEST_F(Converters, ThatCrashesFailsItsInput) {
    install("kill -SEGV $$");
    EXPECT_EQ(info(), 1);
    EXPECT_TRUE(mentions(err(), {"a.step", "crashed"}));
}

TEST_F(Converters, RunsOnceForOneFile) {
    install(R"(echo ran >>runs; cp model.glb "$2"; echo '{"files": [], "warnings": ["odd"]}' >"$2/report.json")");
    for (int i = 0; i < 2; ++i) {
        EXPECT_EQ(info(), 0);
        EXPECT_TRUE(mentions(out(), {"sign"}));
        EXPECT_TRUE(mentions(err(), {"odd"}));
    }
    EXPECT_EQ(folder.read("runs"), "ran\n");
}

}  // namespace
}  // namespace lambent::test
