// With LD_PRELOAD, opening a file whose name says so does what a bad library might: crash, hang or take all memory.
#include <dlfcn.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace {

void* volatile hoard = nullptr;

FILE* open_through(const char* function, const char* file, const char* mode) {
    const std::string_view name = file;
    if (name.ends_with("crash.glb")) std::abort();
    // No more than a machine can spare, in case nothing stops it.
    for (int megabytes = 0; name.ends_with("bloat.glb") && megabytes < 3000; ++megabytes)
        hoard = std::memset(std::malloc(1 << 20), 1, 1 << 20);
    if (name.ends_with("hang.glb") || name.ends_with("bloat.glb")) sleep(600);
    return reinterpret_cast<decltype(&fopen)>(dlsym(RTLD_NEXT, function))(file, mode);
}

}  // namespace

FILE* fopen(const char* file, const char* mode) {
    return open_through("fopen", file, mode);
}

FILE* fopen64(const char* file, const char* mode) {
    return open_through("fopen64", file, mode);
}
