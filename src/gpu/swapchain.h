// The images that a window shows.
#pragma once

#include "gpu/resources.h"

namespace lambent::gpu {

struct NativeWindow {
    enum class System { x11, wayland, win32, cocoa };

    System system = System::x11;
    void* display = nullptr;    // an X11 Display, a wl_display, or an HINSTANCE
    std::uintptr_t handle = 0;  // an X11 Window, a wl_surface, an HWND, or a CAMetalLayer
};

struct SwapchainDesc {
    Size size;
    bool vsync = true;
    bool hdr10 = false;  // where the window offers it, else sRGB

    bool operator==(const SwapchainDesc&) const = default;
};

// CommandList::present fills its images. They are made anew whenever they no longer suit the window.
class Swapchain : public Object {
public:
    SwapchainDesc wanted;

    // Whether what is presented next must be encoded as HDR10.
    virtual bool is_hdr10() const = 0;
};

}  // namespace lambent::gpu
