// Lambent's programs in a window, with real keys and clicks.
#pragma once

#include <gtest/gtest.h>

#include "support/gltf_builder.h"
#include "support/programs.h"
#include "support/rendering.h"

namespace lambent::test {

class OnADesktop : public testing::Test {
protected:
    void SetUp() override {
        if (const auto program = Desktop::missing_program()) GTEST_SKIP() << *program << " is not installed";
        renderer();  // under OpenGL it would connect to this X server, and outlive it
        desktop_ = std::make_unique<Desktop>();
    }

    Process& start(const std::string& arguments) {
        lambent_ = std::make_unique<Process>(
            compose("cd '$' && exec '$' $ >out 2>err", folder.path().string(), LAMBENT_CLI, arguments));
        desktop().find_window();
        return *lambent_;
    }

    Desktop& desktop() { return *desktop_; }
    bool shows(const std::function<bool(const Image&)>& condition) {
        return eventually([&] { return (shot = desktop().screenshot()).size.area() > 0 && condition(shot); });
    }
    // The colour is in the middle of a window of that size.
    bool shows(Size size, const Rgba8& color) {
        return shows(
            [&](const Image& now) { return now.size == size && now.at(size.width / 2, size.height / 2) == color; });
    }
    bool prints(std::string_view words) {
        return eventually([&] { return !is_empty(folder / "out") && folder.read("out").contains(words); });
    }

    Folder folder;
    Image shot;  // the last

private:
    std::unique_ptr<Desktop> desktop_;
    std::unique_ptr<Process> lambent_;
};

}  // namespace lambent::test
