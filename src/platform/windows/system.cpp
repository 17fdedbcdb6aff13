#include "platform/system.h"

#include <cstdlib>

#include "platform/windows/win32.h"

namespace lambent::platform {
namespace {

std::filesystem::path folder_in(const wchar_t* variable) {
    const wchar_t* folder = _wgetenv(variable);
    return folder ? folder : L"";
}

}  // namespace

std::filesystem::path program_path() {
    return file_of(nullptr);
}

std::filesystem::path home_folder() {
    return folder_in(L"USERPROFILE");
}

std::filesystem::path cache_folder() {
    return folder_in(L"LOCALAPPDATA");
}

std::filesystem::path data_folder() {
    return folder_in(L"APPDATA");
}

void set_variable(const std::string& name, const std::string& value) {
    _wputenv_s(wide(name).c_str(), wide(value).c_str());
}

bool errors_go_to_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

bool may_have_gpu() {
    return true;
}

std::size_t memory_bytes() {
    MEMORYSTATUSEX status{sizeof status};
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
}

void lower_priority() {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST);
}

std::span<std::byte> map_pages(std::size_t bytes) {
    void* start = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
    return {static_cast<std::byte*>(start), start ? bytes : 0};
}

void unmap_pages(std::span<std::byte> pages) {
    VirtualFree(pages.data(), 0, MEM_RELEASE);
}

// Its heap has no such setting.
void keep_freed_memory() {}

}  // namespace lambent::platform
