#include "runtime/window/native.h"

#include <bit>

#include "platform/library.h"

namespace lambent {
namespace {

using platform::Library;
using System = gpu::NativeWindow::System;

// A function of glfw3native.h. That would need the headers of every window system, and a GLFW has only some of them.
template <class Result, class... Arguments>
Result ask_glfw(const char* name, Arguments... arguments) {
    static const Library glfw(Library::holding(reinterpret_cast<void*>(&glfwGetPlatform)));
    return glfw.find<Result (*)(Arguments...)>(name)(arguments...);
}

// Gives an NSView a CAMetalLayer, through Objective-C's runtime.
std::uintptr_t add_metal_layer(void* view) {
    const Library quartz("/System/Library/Frameworks/QuartzCore.framework/QuartzCore");
    const Library runtime("/usr/lib/libobjc.A.dylib");
    const auto named = [&](const char* finder, const char* name) {
        return runtime.find<void* (*)(const char*)>(finder)(name);
    };
    const auto send = [&]<class... Arguments>(void* object, const char* selector, Arguments... arguments) {
        return runtime.find<void* (*)(void*, void*, Arguments...)>("objc_msgSend")(
            object, named("sel_registerName", selector), arguments...);
    };
    void* layer = send(named("objc_getClass", "CAMetalLayer"), "layer");
    send(view, "setLayer:", layer);
    send(view, "setWantsLayer:", true);
    return std::bit_cast<std::uintptr_t>(layer);
}

}  // namespace

gpu::NativeWindow native_window_of(GLFWwindow* window) {
    const auto handle = [&](const char* name) { return ask_glfw<std::uintptr_t>(name, window); };
    switch (glfwGetPlatform()) {
        case GLFW_PLATFORM_X11: return {System::x11, ask_glfw<void*>("glfwGetX11Display"), handle("glfwGetX11Window")};
        case GLFW_PLATFORM_WIN32: return {System::win32, Library::program_handle(), handle("glfwGetWin32Window")};
        case GLFW_PLATFORM_COCOA:
            return {System::cocoa, nullptr, add_metal_layer(ask_glfw<void*>("glfwGetCocoaView", window))};
        default: return {System::wayland, ask_glfw<void*>("glfwGetWaylandDisplay"), handle("glfwGetWaylandWindow")};
    }
}

}  // namespace lambent
