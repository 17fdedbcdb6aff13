#include "platform/library.h"

#include "platform/windows/win32.h"

namespace lambent::platform {

// These places leave out the current folder, where a stranger's files may lie.
Library::Library(const std::filesystem::path& file)
    : handle_(LoadLibraryExW(file.lexically_normal().c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)) {}

void* Library::address_of(const char* name) const {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

std::filesystem::path Library::file_name(const std::string& name, const std::string& /*version*/) {
    return name + ".dll";
}

std::filesystem::path Library::holding(const void* function) {
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       static_cast<const wchar_t*>(function), &module);
    return module ? file_of(module) : "";
}

void* Library::program_handle() {
    return GetModuleHandleW(nullptr);
}

}  // namespace lambent::platform
