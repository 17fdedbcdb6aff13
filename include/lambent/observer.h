// Telling apart what several pieces of work do, when they run at once.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

namespace lambent {

// Each may be left empty. They are called from any thread, but never from two at once.
struct Observer {
    // In place of the warning handler.
    std::function<void(std::string_view message)> on_warning;
    std::function<void(const std::filesystem::path& file, std::span<const std::uint8_t> contents)> on_read;
    // The draft is complete, and is about to take the file's place. An Error that this throws leaves the file as it is.
    std::function<void(const std::filesystem::path& file, const std::filesystem::path& draft)> on_write;
};

// While it lives, the observer, if any, is told of what Lambent does for this thread, also on other cores.
class Observing {
public:
    explicit Observing(const Observer* observer);
    Observing(const Observing&) = delete;
    ~Observing();

private:
    const Observer* outer_;
};

}  // namespace lambent
