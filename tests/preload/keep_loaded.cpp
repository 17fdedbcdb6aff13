// For the address sanitizer. What a driver's globals hold would look like leaks once the driver is unloaded.
#include <dlfcn.h>

extern "C" int dlclose(void* /*library*/) noexcept {
    return 0;
}
