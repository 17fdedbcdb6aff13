#pragma once

#include <GLFW/glfw3.h>

#include "gpu/swapchain.h"

namespace lambent {

// What the window system calls it.
gpu::NativeWindow native_window_of(GLFWwindow* window);

}  // namespace lambent
