#include "platform/system.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <deque>
#include <fstream>
#include <mutex>
#include <vector>

namespace lambent::platform {
namespace {

namespace fs = std::filesystem;

// By the XDG Base Directory Specification.
fs::path base_folder(const char* variable, const char* below_home) {
    if (const char* folder = std::getenv(variable); folder && *folder) return folder;
    return home_folder().empty() ? "" : home_folder() / below_home;
}

}  // namespace

fs::path program_path() {
    std::error_code unknown;
    return fs::read_symlink("/proc/self/exe", unknown);
}

fs::path home_folder() {
    const char* home = std::getenv("HOME");
    return home ? home : "";
}

fs::path cache_folder() {
    return base_folder("XDG_CACHE_HOME", ".cache");
}

fs::path data_folder() {
    return base_folder("XDG_DATA_HOME", ".local/share");
}

// setenv may free the list of variables while another thread's getenv walks it, and a device opens beside other work.
// So each change makes a new list, and the old ones are never freed.
void set_variable(const std::string& name, const std::string& value) {
    struct Kept {
        std::mutex mutex;
        std::deque<std::string> entries;
        std::deque<std::vector<char*>> lists;
    };
    static Kept& kept = *new Kept;
    const std::scoped_lock lock(kept.mutex);
    const char* present = std::getenv(name.c_str());
    if (present ? !value.empty() && value == present : value.empty()) return;

    std::vector<char*>& list = kept.lists.emplace_back();
    for (char** entry = environ; entry && *entry; ++entry) {
        if (!std::string_view(*entry).starts_with(name + "=")) list.push_back(*entry);
    }
    if (!value.empty()) list.push_back(kept.entries.emplace_back(name + "=" + value).data());
    list.push_back(nullptr);
    std::atomic_ref(environ).store(list.data());
}

bool errors_go_to_terminal() {
    return isatty(STDERR_FILENO);
}

// Those of the kernel's own drivers, of NVIDIA's, of Arm's and of Windows's subsystem for Linux.
bool may_have_gpu() {
    return std::ranges::any_of(std::array{"/dev/dri", "/dev/nvidiactl", "/dev/mali0", "/dev/dxg"},
                               [](const char* device) { return access(device, F_OK) == 0; });
}

std::size_t memory_bytes() {
    std::size_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    for (const char* file : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
        if (std::size_t limit = 0; std::ifstream(file) >> limit) bytes = std::min(bytes, limit);
    }
    return bytes;
}

void lower_priority() {
    setpriority(PRIO_PROCESS, 0, 15);
}

std::span<std::byte> map_pages(std::size_t bytes) {
    void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) return {};
    madvise(start, bytes, MADV_HUGEPAGE);
    return {static_cast<std::byte*>(start), bytes};
}

void unmap_pages(std::span<std::byte> pages) {
    munmap(pages.data(), pages.size());
}

void keep_freed_memory() {
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

}  // namespace lambent::platform
