// The Vulkan instance, and the choice among its devices.
#pragma once

#include <mutex>

#include "gpu/vulkan/adapter.h"
#include "gpu/vulkan/surface.h"

namespace lambent::gpu {

class Instance {
public:
    explicit Instance(const DeviceOptions& options);
    explicit Instance(VkInstance hosts) : handle_(hosts), is_borrowed_(true) {}
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    VkInstance handle() const { return handle_; }
    bool is_borrowed() const { return is_borrowed_; }
    // Null with no window.
    VkSurfaceKHR surface() const { return surface_; }
    // Best first.
    std::vector<Adapter> adapters() const;
    Adapter choose(std::string_view choice) const;
    // Throws if the validation layer has said anything since the last call.
    void check_messages();

private:
    VkInstance handle_ = VK_NULL_HANDLE;
    bool is_borrowed_ = false;
    VkSurfaceKHR surface_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
    std::mutex messages_mutex_;
    std::string messages_;
};

}  // namespace lambent::gpu
