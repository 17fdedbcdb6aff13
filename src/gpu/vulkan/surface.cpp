#include "gpu/vulkan/surface.h"

#include <algorithm>

#include "gpu/vulkan/instance.h"
#include "platform/library.h"

// All that Vulkan's headers need of XCB's, which are then not needed to build.
using xcb_connection_t = void;
using xcb_window_t = std::uint32_t;
using xcb_visualid_t = std::uint32_t;
#include <vulkan/vulkan_metal.h>
#include <vulkan/vulkan_wayland.h>
#include <vulkan/vulkan_xcb.h>

namespace lambent::gpu {
namespace {

// VkWin32SurfaceCreateInfoKHR, whose header needs windows.h.
struct Win32SurfaceInfo {
    VkStructureType type = VK_STRUCTURE_TYPE_WIN32_SURFACE_CREATE_INFO_KHR;
    const void* next = nullptr;
    VkFlags flags = 0;
    void* instance = nullptr;
    std::uintptr_t window = 0;
};

// Every driver for X11 takes XCB, and not every one takes Xlib.
xcb_connection_t* connection_of(void* display) {
    const platform::Library library(platform::Library::file_name("X11-xcb", "1"));
    if (!library) throw Error("cannot draw in the window: libX11-xcb is not installed", Error::Kind::device);
    return library.find<xcb_connection_t* (*)(void*)>("XGetXCBConnection")(display);
}

}  // namespace

std::vector<const char*> extensions_for(const NativeWindow& window) {
    constexpr std::array by_system{VK_KHR_XCB_SURFACE_EXTENSION_NAME, VK_KHR_WAYLAND_SURFACE_EXTENSION_NAME,
                                   "VK_KHR_win32_surface", VK_EXT_METAL_SURFACE_EXTENSION_NAME};
    return {VK_KHR_SURFACE_EXTENSION_NAME, by_system[std::to_underlying(window.system)]};
}

VkSurfaceKHR create_surface(VkInstance instance, const NativeWindow& window) {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    const auto create = [&]<class Info>(const char* name, const Info& info) {
        using Function = VkResult (*)(VkInstance, const Info*, const VkAllocationCallbacks*, VkSurfaceKHR*);
        const auto function = reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
        check(function ? function(instance, &info, nullptr, &surface) : VK_ERROR_EXTENSION_NOT_PRESENT,
              "draw in the window");
    };
    switch (window.system) {
        using enum NativeWindow::System;
        case x11:
            create("vkCreateXcbSurfaceKHR",
                   VkXcbSurfaceCreateInfoKHR{VK_STRUCTURE_TYPE_XCB_SURFACE_CREATE_INFO_KHR, nullptr, 0,
                                             connection_of(window.display), static_cast<xcb_window_t>(window.handle)});
            break;
        case wayland:
            create("vkCreateWaylandSurfaceKHR",
                   VkWaylandSurfaceCreateInfoKHR{VK_STRUCTURE_TYPE_WAYLAND_SURFACE_CREATE_INFO_KHR, nullptr, 0,
                                                 static_cast<wl_display*>(window.display),
                                                 std::bit_cast<wl_surface*>(window.handle)});
            break;
        case win32:
            create("vkCreateWin32SurfaceKHR", Win32SurfaceInfo{.instance = window.display, .window = window.handle});
            break;
        case cocoa:
            create("vkCreateMetalSurfaceEXT",
                   VkMetalSurfaceCreateInfoEXT{VK_STRUCTURE_TYPE_METAL_SURFACE_CREATE_INFO_EXT, nullptr, 0,
                                               std::bit_cast<const CAMetalLayer*>(window.handle)});
            break;
    }
    return surface;
}

VkSurfaceFormatKHR choose_format(std::span<const VkSurfaceFormatKHR> offered, bool hdr10) {
    constexpr VkSurfaceFormatKHR best_first[] = {
        {VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_COLOR_SPACE_HDR10_ST2084_EXT},
        {VK_FORMAT_A2R10G10B10_UNORM_PACK32, VK_COLOR_SPACE_HDR10_ST2084_EXT},
        {VK_FORMAT_B8G8R8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
        {VK_FORMAT_R8G8B8A8_UNORM, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
        {VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR},
        {VK_FORMAT_A2R10G10B10_UNORM_PACK32, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR}};
    for (const VkSurfaceFormatKHR& wanted : std::span(best_first).subspan(hdr10 ? 0 : 2)) {
        const auto is_wanted = [&](const VkSurfaceFormatKHR& format) {
            return format.format == wanted.format && format.colorSpace == wanted.colorSpace;
        };
        if (std::ranges::any_of(offered, is_wanted)) return wanted;
    }
    throw Error("the window has no format of 8 or 10 bits to show pictures in", Error::Kind::device);
}

VkPresentModeKHR choose_mode(std::span<const VkPresentModeKHR> offered, bool vsync) {
    for (const VkPresentModeKHR unpaced : {VK_PRESENT_MODE_MAILBOX_KHR, VK_PRESENT_MODE_IMMEDIATE_KHR}) {
        if (!vsync && std::ranges::contains(offered, unpaced)) return unpaced;
    }
    return VK_PRESENT_MODE_FIFO_KHR;  // the one that every window has
}

}  // namespace lambent::gpu
