// The manual's files, shaders, scripts and command lines, as they are printed.
#include <regex>

#include "cli/command_line.h"
#include "manual/manual.h"
#include "support/games.h"

namespace lambent::test {
namespace {

class PrintedExamples : public CommandLine {
protected:
    PrintedExamples() { write_stand_ins(folder); }
};

std::string without(const std::string& text, const char* pattern) {
    return std::regex_replace(text, std::regex(pattern), "");
}

TEST_F(PrintedExamples, InJsonLoad) {
    const std::vector<Example> examples = examples_in("json");
    ASSERT_FALSE(examples.empty());
    for (const auto& [page, text] : examples) {
        SCOPED_TRACE(compose("$:\n$", page, text));
        const Warnings warnings;
        if (text.contains(R"("input": ")")) {
            folder.write("jobs", without(text, R"("size": "\w+", )"));
            EXPECT_EQ(run("render --jobs jobs -o '{name}.png' --size 32x18"), 0) << err();
        } else if (text.contains(R"("events")")) {
            EXPECT_FALSE(load_recording(folder.write("a.json", text)).events.empty());
        } else if (text.contains(R"("format")") && !text.contains(R"("entities")")) {
            EXPECT_TRUE(load_material(folder.write("a.wmat", text)).shader);
        } else {
            const std::string whole =
                text.contains(R"("format")") ? text : compose(R"({"format": 1, "entities": [$]})", text);
            EXPECT_GT(load_scene(folder.write("a.scene.json", whole)).size(), 0u);
        }
        EXPECT_EQ(warnings.text(), "");
    }
}

// One that is a part of a file in examples/shaders is compiled there.
TEST_F(PrintedExamples, InGlslCompile) {
    const auto code_of = [](std::string_view text) { return without(std::string(text), R"(//.*|\s)"); };
    const std::vector<Example> examples = examples_in("glsl");
    ASSERT_FALSE(examples.empty());
    for (const auto& [page, text] : examples) {
        SCOPED_TRACE(compose("$:\n$", page, text));
        std::filesystem::path whole = folder.write("a.wshader", text);
        for (const std::filesystem::path& file : std::filesystem::directory_iterator(LAMBENT_EXAMPLES "/shaders")) {
            if (code_of(as_text(read_file(file))).contains(code_of(text))) whole = file;
        }
        EXPECT_NO_THROW(check_shader(*load_shader(whole)));
    }
}

TEST_F(PrintedExamples, InLuaRun) {
    const std::vector<Example> examples = examples_in("lua");
    ASSERT_FALSE(examples.empty());
    const auto tinted =
        folder.write("a.wshader", "uniform vec3 Tint; void surface(in SurfaceInput i, inout SurfaceOutput o) {}");
    for (const auto& [page, text] : examples) {
        SCOPED_TRACE(compose("$:\n$", page, text));
        Scene scene;
        scene.add("lamp", Light(), Shape(), Collider(), load_material(tinted),
                  Script{folder.write("a.lua", text), {{"speed", 2.0}}});
        Game game(std::move(scene), {.project = folder.path(), .sound = SoundOutput::none});
        run_for(game, 2);
        EXPECT_EQ(game.script_errors(), 0u);
    }
}

// Each is made small and short by options at its end. With no display, those of a window get as far as asking for one.
TEST_F(PrintedExamples, OnTheCommandLineRun) {
    int commands = 0;
    for (const auto& [page, text] : examples_in("sh")) {
        std::istringstream lines(without(text, R"(\\\n| # .*)"));
        for (std::string line; std::getline(lines, line);) {
            // An export copies hundreds of megabytes.
            if (!line.starts_with("lambent ") || line.starts_with("lambent export")) continue;
            SCOPED_TRACE(compose("$: $", page, line));
            const bool is_headless = line.contains("--headless");
            const bool draws = line.starts_with("lambent render") || is_headless;
            if (draws) line += " --size 32x18 --samples 1";
            if (is_headless) line += " --frames 2";
            if (line.contains("--turntable")) line += " --turntable 2";
            if (line.contains("--range")) line += " --fps 2";
            const bool needs_display = !draws && !line.starts_with("lambent shader") && line != "lambent devices";
            EXPECT_EQ(run(line.substr(line.find(' ')), "env -u DISPLAY -u WAYLAND_DISPLAY"), needs_display ? 3 : 0)
                << err();
            ++commands;
        }
    }
    EXPECT_GT(commands, 10);
}

}  // namespace
}  // namespace lambent::test
