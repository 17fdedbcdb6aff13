#include "gpu/webgpu/api.h"

#include <atomic>
#include <utility>

#include "core/text.h"

namespace lambent::gpu::webgpu {
namespace {

constexpr std::uint32_t major_version = 27;

std::atomic<bool> takes_turns = false;
thread_local std::string first_error;

}  // namespace

const platform::Library& library() {
    static const platform::Library loaded(platform::Library::file_name("wgpu_native"));
    // A build that was given no version says 0.
    static const std::uint32_t version = loaded ? loaded.find<decltype(&wgpuGetVersion)>("wgpuGetVersion")() >> 24 : 0;
    if (loaded && (version == major_version || version == 0)) return loaded;
    throw Error(text("this back end needs {} of wgpu-native {}, and {}. Lambent's archives have it, and so has "
                     "wgpu-native on conda-forge",
                     platform::Library::file_name("wgpu_native").string(), major_version,
                     loaded ? text("the one here is of {}", version) : "that is not installed"),
                Error::Kind::device);
}

void take_turns() {
    takes_turns = true;
}

std::unique_lock<std::recursive_mutex> wait_for_turn() {
    static auto& mutex = *new std::recursive_mutex;  // it must outlive any Renderer that is static too
    return takes_turns ? std::unique_lock(mutex) : std::unique_lock<std::recursive_mutex>();
}

void note_error(std::string_view message) {
    if (first_error.empty()) first_error = message;
}

void check(std::string_view action) {
    if (first_error.empty()) return;
    throw Error(text("cannot {}: {}", action, std::exchange(first_error, {})), Error::Kind::device);
}

bool forget_errors() {
    return !std::exchange(first_error, {}).empty();
}

}  // namespace lambent::gpu::webgpu
