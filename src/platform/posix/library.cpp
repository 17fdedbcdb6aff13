#include "platform/library.h"

#include <dlfcn.h>

namespace lambent::platform {

Library::Library(const std::filesystem::path& file) : handle_(dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL)) {}

void* Library::address_of(const char* name) const {
    return dlsym(handle_, name);
}

std::filesystem::path Library::file_name(const std::string& name, const std::string& version) {
    return "lib" + name + ".so" + (version.empty() ? "" : "." + version);
}

std::filesystem::path Library::holding(const void* function) {
    Dl_info library{};
    return dladdr(function, &library) ? library.dli_fname : "";
}

void* Library::program_handle() {
    return dlopen(nullptr, RTLD_LAZY);
}

}  // namespace lambent::platform
