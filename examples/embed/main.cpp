// A program with its own Vulkan device and image has Lambent draw a model into that image, and then saves it.
#include <lambent/lambent.h>
#include <lambent/vulkan.h>

#include <cstdio>
#include <cstring>

namespace {

constexpr lambent::Size size{640, 360};

void check(VkResult result) {
    if (result < 0) throw std::runtime_error("Vulkan error " + std::to_string(result));
}

lambent::VulkanHost open_device() {
    lambent::VulkanHost host;
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo instance{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                        .pApplicationInfo = &application};
    check(vkCreateInstance(&instance, nullptr, &host.instance));
    std::uint32_t count = 1;
    check(vkEnumeratePhysicalDevices(host.instance, &count, &host.physical_device));
    if (count == 0) throw std::runtime_error("no Vulkan device");

    VkPhysicalDeviceVulkan13Features v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &v13};
    VkPhysicalDeviceVulkan11Features v11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &v12};
    VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v11};
    lambent::require_features(features.features, v11, v12, v13, host.physical_device);

    const float priority = 1.0f;
    const VkDeviceQueueCreateInfo queue{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, host.queue_family, 1, &priority};
    const VkDeviceCreateInfo device{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features, 0, 1, &queue};
    check(vkCreateDevice(host.physical_device, &device, nullptr, &host.device));
    return host;
}

// A real host would go on to sample or present its image. This one lies in rows, in memory that can be mapped.
VkImage create_image(const lambent::VulkanHost& host, VkDeviceMemory& memory) {
    const VkImageCreateInfo create{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                   .imageType = VK_IMAGE_TYPE_2D,
                                   .format = VK_FORMAT_R8G8B8A8_UNORM,
                                   .extent = {size.width, size.height, 1},
                                   .mipLevels = 1,
                                   .arrayLayers = 1,
                                   .samples = VK_SAMPLE_COUNT_1_BIT,
                                   .tiling = VK_IMAGE_TILING_LINEAR,
                                   .usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    VkImage image = VK_NULL_HANDLE;
    check(vkCreateImage(host.device, &create, nullptr, &image));
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(host.device, image, &needs);
    VkPhysicalDeviceMemoryProperties kinds{};
    vkGetPhysicalDeviceMemoryProperties(host.physical_device, &kinds);
    for (std::uint32_t kind = 0; kind < kinds.memoryTypeCount; ++kind) {
        const bool is_mappable = kinds.memoryTypes[kind].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
        if (!is_mappable || !(needs.memoryTypeBits >> kind & 1)) continue;
        const VkMemoryAllocateInfo allocate{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, kind};
        check(vkAllocateMemory(host.device, &allocate, nullptr, &memory));
        check(vkBindImageMemory(host.device, image, memory, 0));
        return image;
    }
    throw std::runtime_error("this device cannot map an image");
}

lambent::Image read_image(VkDevice device, VkImage image, VkDeviceMemory memory) {
    check(vkDeviceWaitIdle(device));
    const VkImageSubresource color{VK_IMAGE_ASPECT_COLOR_BIT};
    VkSubresourceLayout rows{};
    vkGetImageSubresourceLayout(device, image, &color, &rows);
    void* mapped = nullptr;
    check(vkMapMemory(device, memory, rows.offset, VK_WHOLE_SIZE, 0, &mapped));
    lambent::Image picture(size);
    for (std::uint32_t y = 0; y < size.height; ++y)
        std::memcpy(&picture.at(0, y), static_cast<const char*>(mapped) + y * rows.rowPitch, 4 * size.width);
    return picture;
}

}  // namespace

int main(int count, char** words) {
    if (count != 3) {
        std::fputs("usage: embed MODEL OUT.png\n", stderr);
        return 2;
    }
    try {
        const lambent::VulkanHost host = open_device();
        VkDeviceMemory memory = VK_NULL_HANDLE;
        VkImage image = create_image(host, memory);

        lambent::Scene scene = lambent::load_scene(words[1]);
        lambent::EmbeddedRenderer(host).render(scene, {image, VK_FORMAT_R8G8B8A8_UNORM, size, VK_IMAGE_LAYOUT_GENERAL});

        lambent::save_image(read_image(host.device, image, memory), words[2]);
        vkDestroyImage(host.device, image, nullptr);
        vkFreeMemory(host.device, memory, nullptr);
        vkDestroyDevice(host.device, nullptr);
        vkDestroyInstance(host.instance, nullptr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
