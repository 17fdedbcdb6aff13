// A program of its own, which needs nothing but src/platform, so that it can be built for Windows too.
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <random>
#include <thread>

#include "platform/library.h"
#include "platform/process.h"
#include "platform/system.h"

namespace lambent::platform {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr bool is_windows = fs::path::preferred_separator == '\\';

std::span<const std::uint8_t> bytes_of(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

std::string contents_of(const fs::path& file) {
    std::string contents;
    std::getline(std::ifstream(file, std::ios::binary), contents, '\0');
    return contents;
}

class Files : public testing::Test {
protected:
    void SetUp() override { create_directories(folder); }
    void TearDown() override { remove_all(folder); }

    const fs::path folder = fs::temp_directory_path() / u8"lambent-größe-絵-" += std::to_string(std::random_device()());
};

TEST_F(Files, OneTakesAnothersPlaceWhole) {
    std::ofstream(folder / "draft") << "what a killed writer left";
    std::ofstream(folder / "file") << "old";
    {
        const LockedFile draft(folder / "draft");
        draft.protect_as(folder / "file");
        draft.write(bytes_of("new\n"));
        draft.finish_writing();
        EXPECT_EQ(contents_of(folder / "draft"), "new\n");
        EXPECT_EQ(contents_of(folder / "file"), "old");
        draft.replace(folder / "file");
    }
    EXPECT_EQ(contents_of(folder / "file"), "new\n");
    EXPECT_FALSE(exists(folder / "draft"));
}

TEST_F(Files, WritersTakeTurns) {
    std::atomic<int> writers = 0;
    const auto write = [&](char letter) {
        for (int round = 0; round < 10; ++round) {
            const LockedFile draft(folder / "draft");
            EXPECT_EQ(++writers, 1);
            for (int i = 0; i < 50; ++i) draft.write(bytes_of({&letter, 1}));
            EXPECT_EQ(contents_of(folder / "draft"), std::string(50, letter));
            --writers;
            draft.replace(folder / "file");
        }
    };
    {
        const std::jthread other(write, 'a');
        write('b');
    }
    EXPECT_EQ(contents_of(folder / "file").size(), 50u);
}

TEST_F(Files, AMissingFolderIsAnError) {
    EXPECT_TRUE(is_writable(folder));
    EXPECT_FALSE(is_writable(folder / "missing"));
    EXPECT_THROW(LockedFile(folder / "missing" / "draft"), std::system_error);
}

TEST_F(Files, AnAttributeLeavesTheBytesAndTheTimeAlone) {
    const fs::path file = folder / "file";
    std::ofstream(file) << "bytes";
    const fs::file_time_type time = last_write_time(file) - 1h;
    last_write_time(file, time);
    EXPECT_EQ(read_attribute(file, "mark"), "");
    if (!write_attribute(file, "mark", "1 2 3")) GTEST_SKIP() << "this file system keeps none";
    EXPECT_EQ(read_attribute(file, "mark"), "1 2 3");
    EXPECT_EQ(contents_of(file), "bytes");
    EXPECT_EQ(last_write_time(file), time);
}

class Programs : public testing::Test {
protected:
    void SetUp() override { set_variable("PATH", program_path().parent_path().string()); }
};

TEST_F(Programs, WordsArriveAsTheyWereGiven) {
    std::mt19937 random(7);
    constexpr std::string_view letters = R"(a \"'%$&|;*^)";
    std::vector<std::string> words{"lambent_echo"};
    std::string expected;
    for (int i = 0; i < 80; ++i) {
        std::string& word = words.emplace_back(random() % 7, ' ');
        for (char& letter : word) letter = letters[random() % letters.size()];
        expected += "[" + word + "]";
    }
    Program echo(words);
    EXPECT_TRUE(echo.send(bytes_of(std::string(300000, 'x'))));
    EXPECT_TRUE(echo.wait());
    EXPECT_EQ(echo.output(), expected + "300000");
}

TEST_F(Programs, OneThatFailsTakesNoMoreAndTellsWhy) {
    Program echo({"lambent_echo", "fail"});
    EXPECT_FALSE(echo.send(bytes_of(std::string(1 << 24, 'x'))));
    EXPECT_FALSE(echo.wait());
    EXPECT_EQ(echo.output(), "[fail]");
}

TEST_F(Programs, AMissingOneIsNamedAsSuch) {
    try {
        const Program missing({"no-such-program"});
        FAIL();
    } catch (const std::system_error& error) {
        EXPECT_EQ(error.code(), std::errc::no_such_file_or_directory);
    }
}

TEST(Children, WhatTheySendArrivesAndThenTheirEnd) {
    Child child([](const Child::Send& send) {
        send("abc");
        send(std::string(200000, 'd'));
        return 4;
    });
    std::string received(200003, ' ');
    EXPECT_TRUE(child.has_news(10s));
    EXPECT_TRUE(child.receive(received));
    EXPECT_EQ(received, "abc" + std::string(200000, 'd'));
    EXPECT_FALSE(child.receive(received));
    EXPECT_EQ(child.wait(), "it crashed, with status 4");
}

TEST(Children, OneThatNeverEndsCanBeKilled) {
    Child child([](const Child::Send& send) -> int {
        for (;; std::this_thread::sleep_for(1ms)) send("x");
    });
    std::string letter = " ";
    EXPECT_TRUE(child.receive(letter));
    EXPECT_GT(child.resident_bytes(), 0u);
    child.kill();
    while (child.receive(letter)) EXPECT_EQ(letter, "x");
    EXPECT_TRUE(child.wait().starts_with("it was killed"));
}

TEST(Libraries, AFunctionIsFoundByNameAndTracedToItsFile) {
    const Library library(is_windows ? Library::file_name("msvcrt") : Library::file_name("m", "6"));
    const auto cosine = library.find<double (*)(double)>("cos");
    ASSERT_TRUE(cosine);
    EXPECT_EQ(cosine(0.0), 1.0);
    EXPECT_TRUE(is_regular_file(Library::holding(reinterpret_cast<void*>(cosine))));
    EXPECT_FALSE(library.find<void (*)()>("no_such_function"));
    EXPECT_FALSE(Library(Library::file_name("no_such_library")));
}

TEST(System, KnowsTheProgramAndTheMachine) {
    EXPECT_EQ(program_path().stem(), "lambent_platform_tests");
    EXPECT_TRUE(is_regular_file(program_path()));
    EXPECT_GT(memory_bytes(), 64u << 20);
    EXPECT_EQ(StopSignals().received(), "");
}

TEST(System, AVariableCanBeSetAndRemoved) {
    set_variable("LAMBENT_TRIAL", "a b");
    EXPECT_STREQ(std::getenv("LAMBENT_TRIAL"), "a b");
    set_variable("LAMBENT_TRIAL", "");
    EXPECT_EQ(std::getenv("LAMBENT_TRIAL"), nullptr);
}

#ifndef _WIN32  // there it is up to the C runtime, and it fails under wine
TEST(System, VariablesCanBeReadWhileOthersAreSet) {
    set_variable("LAMBENT_STEADY", "yes");
    std::atomic<int> misreadings = 0;
    {
        const std::jthread reader([&](const std::stop_token& stop) {
            while (!stop.stop_requested())
                misreadings += !std::getenv("LAMBENT_STEADY") || std::getenv("LAMBENT_NEVER");
        });
        for (int i = 0; i < 300; ++i) set_variable("LAMBENT_TRIAL_" + std::to_string(i), "1");
    }
    EXPECT_EQ(misreadings, 0);
    for (int i = 0; i < 300; ++i) set_variable("LAMBENT_TRIAL_" + std::to_string(i), "");
}
#endif

TEST(System, PagesStartAsZeros) {
    const std::span<std::byte> pages = map_pages(1 << 20);
    ASSERT_EQ(pages.size(), 1u << 20);
    EXPECT_EQ(std::ranges::count(pages, std::byte()), 1 << 20);
    unmap_pages(pages);
}

}  // namespace
}  // namespace lambent::platform
