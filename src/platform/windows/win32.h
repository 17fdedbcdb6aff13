// What the Windows bodies share.
#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <memory>
#include <system_error>

namespace lambent::platform {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

[[noreturn]] inline void refuse() {
    throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

// Lambent's text is UTF-8.
inline std::wstring wide(const std::string& text) {
    return std::filesystem::path(std::u8string(text.begin(), text.end())).native();
}

// Null for the program's.
inline std::filesystem::path file_of(HMODULE module) {
    std::wstring name(32768, L'\0');
    name.resize(GetModuleFileNameW(module, name.data(), name.size()));
    return name;
}

// False if the reader has gone, or the disk is full.
inline bool write_all(HANDLE target, const void* bytes, std::size_t count) {
    for (DWORD done = 0; count > 0; count -= done, bytes = static_cast<const char*>(bytes) + done) {
        if (!WriteFile(target, bytes, std::min<std::size_t>(count, 1 << 30), &done, nullptr)) return false;
    }
    return true;
}

}  // namespace lambent::platform
