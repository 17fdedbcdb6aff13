#include "gpu/vulkan/instance.h"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>

#include "core/text.h"

namespace lambent::gpu {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

[[noreturn]] void fail_for_want_of_a_driver(std::string_view cause) {
    throw Error(text("no Vulkan device: {}. Install your GPU's Vulkan 1.3 driver, or Mesa's lavapipe to draw on the "
                     "CPU (mesa-vulkan-drivers on Debian and Fedora, mesa-lavapipe on conda-forge)",
                     cause),
                Error::Kind::device);
}

// The one that Vulkan's loader came from.
std::filesystem::path library_folder() {
    Dl_info loader{};
    dladdr(reinterpret_cast<void*>(vkGetInstanceProcAddr(nullptr, "vkCreateInstance")), &loader);
    return std::filesystem::path(loader.dli_fname).parent_path();
}

// The lavapipe that was installed beside Lambent's libraries, where the loader does not look. Someone who has told
// the loader which drivers to use gets those alone.
PFN_vkGetInstanceProcAddrLUNARG bundled_driver() {
    for (const char* variable :
         {"VK_DRIVER_FILES", "VK_ICD_FILENAMES", "VK_LOADER_DRIVERS_SELECT", "VK_LOADER_DRIVERS_DISABLE"}) {
        if (std::getenv(variable)) return nullptr;
    }
    void* library = dlopen((library_folder() / "libvulkan_lvp.so").c_str(), RTLD_LAZY | RTLD_LOCAL);
    return library ? reinterpret_cast<PFN_vkGetInstanceProcAddrLUNARG>(dlsym(library, "vk_icdGetInstanceProcAddr"))
                   : nullptr;
}

void find_queues(Adapter& adapter) {
    for (std::uint32_t family = 0; family < adapter.families.size(); ++family) {
        const VkQueueFamilyProperties& properties = adapter.families[family];
        const VkQueueFlags flags = properties.queueFlags;
        const bool computes = flags & VK_QUEUE_COMPUTE_BIT;
        const bool draws = flags & VK_QUEUE_GRAPHICS_BIT;
        const bool only_copies = (flags & ~VK_QUEUE_SPARSE_BINDING_BIT) == VK_QUEUE_TRANSFER_BIT;
        if (!computes && !only_copies) continue;
        const Queue queue = draws ? Queue::graphics : computes ? Queue::compute : Queue::transfer;
        auto& chosen = adapter.capabilities.queue_families[std::to_underlying(queue)];
        if (!chosen) chosen = family;
    }
}

std::vector<std::string> optional_features(const Capabilities& can) {
    std::vector<std::string> names;
    for (const auto& [name, present] : {std::pair{"mesh shaders", can.mesh_shaders},
                                        {"ray queries", can.ray_queries},
                                        {"ray-tracing pipelines", can.ray_pipelines},
                                        {"a compute queue", can.queue_families[1].has_value()},
                                        {"a transfer queue", can.queue_families[2].has_value()}}) {
        if (present) names.emplace_back(name);
    }
    return names;
}

Adapter describe(VkPhysicalDevice handle, VkSurfaceKHR surface) {
    Adapter adapter{handle};
    DeviceInfo& info = adapter.capabilities.info;
    vkGetPhysicalDeviceProperties(handle, &adapter.properties);
    info.name = adapter.properties.deviceName;
    info.is_cpu = adapter.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    if (adapter.properties.apiVersion < VK_API_VERSION_1_3) {
        info.missing = "Vulkan 1.3";
        return adapter;
    }

    VkPhysicalDeviceVulkan13Properties v13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
    VkPhysicalDeviceVulkan12Properties v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES, &v13};
    VkPhysicalDeviceVulkan11Properties v11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES, &v12};
    VkPhysicalDeviceProperties2 all{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &v11};
    vkGetPhysicalDeviceProperties2(handle, &all);
    info.driver = text("{} {}", std::string_view(v12.driverName), std::string_view(v12.driverInfo));

    const auto extensions = enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, handle, nullptr);
    const auto offers = [&](std::string_view name) {
        return std::ranges::any_of(extensions, [&](const auto& extension) { return name == extension.extensionName; });
    };
    Features features({.mesh_shaders = offers(VK_EXT_MESH_SHADER_EXTENSION_NAME),
                       .ray_queries = offers(VK_KHR_RAY_QUERY_EXTENSION_NAME),
                       .ray_pipelines = offers(VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME)});
    vkGetPhysicalDeviceFeatures2(handle, &features.all);
    adapter.families = enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, handle);
    find_queues(adapter);
    adapter.uses_host_memory =
        v12.driverID == VK_DRIVER_ID_MESA_LLVMPIPE && offers(VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME);

    Capabilities& can = adapter.capabilities;
    constexpr std::uint32_t bound_images = 32;  // the most that the other descriptor sets hold
    can.max_image_side = all.properties.limits.maxImageDimension2D;
    can.max_textures = std::min({16384u + bound_images, v12.maxPerStageDescriptorUpdateAfterBindSampledImages,
                                 v12.maxPerStageDescriptorUpdateAfterBindSamplers}) -
                       bound_images;
    can.subgroup_size = v11.subgroupSize;
    can.max_buffer_bytes = std::min(v11.maxMemoryAllocationSize, v13.maxBufferSize);
    can.max_bound_bytes = all.properties.limits.maxStorageBufferRange;
    can.mesh_shaders = features.mesh.meshShader && features.mesh.taskShader;
    can.ray_queries = features.structures.accelerationStructure && features.queries.rayQuery;
    can.ray_pipelines = features.structures.accelerationStructure && features.ray_pipelines.rayTracingPipeline;

    info.features = optional_features(can);
    std::vector<std::string_view> missing;
    for (const auto& [name, present] :
         required_features(features.all.features, features.v11, features.v12, features.v13)) {
        if (!*present) missing.push_back(name);
    }
    if (!(v11.subgroupSupportedOperations & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT))
        missing.emplace_back("subgroup arithmetic");
    if (!can.queue_families[0]) missing.emplace_back("a graphics queue");
    VkBool32 presents = VK_FALSE;
    if (surface && offers(VK_KHR_SWAPCHAIN_EXTENSION_NAME))
        vkGetPhysicalDeviceSurfaceSupportKHR(handle, can.queue_families[0].value_or(0), surface, &presents);
    if (surface && !presents) missing.emplace_back("a way to this display");
    info.missing = join(missing);
    return adapter;
}

}  // namespace

void check(VkResult result, std::string_view action) {
    if (result >= 0) return;
    const std::string cause = result == VK_ERROR_OUT_OF_HOST_MEMORY     ? "out of memory"
                              : result == VK_ERROR_OUT_OF_DEVICE_MEMORY ? "out of device memory"
                              : result == VK_ERROR_DEVICE_LOST          ? "the device was lost"
                              : result == VK_ERROR_LAYER_NOT_PRESENT
                                  ? "the validation layer is not installed"
                                  : text("Vulkan error {}", std::to_underlying(result));
    throw Error(text("cannot {}: {}", action, cause), Error::Kind::device);
}

Features::Features(const Capabilities& wanted) {
    const auto chain = [&](auto& features, const char* extension) {
        features.pNext = std::exchange(v13.pNext, &features);
        extensions.push_back(extension);
    };
    if (wanted.mesh_shaders) chain(mesh, VK_EXT_MESH_SHADER_EXTENSION_NAME);
    if (wanted.ray_queries) chain(queries, VK_KHR_RAY_QUERY_EXTENSION_NAME);
    if (wanted.ray_pipelines) chain(ray_pipelines, VK_KHR_RAY_TRACING_PIPELINE_EXTENSION_NAME);
    if (wanted.accelerates_rays()) {
        chain(structures, VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME);
        extensions.push_back(VK_KHR_DEFERRED_HOST_OPERATIONS_EXTENSION_NAME);
    }
}

std::vector<std::pair<std::string_view, VkBool32*>> required_features(VkPhysicalDeviceFeatures& v10,
                                                                      VkPhysicalDeviceVulkan11Features& v11,
                                                                      VkPhysicalDeviceVulkan12Features& v12,
                                                                      VkPhysicalDeviceVulkan13Features& v13) {
#define NAMED(owner, feature)      \
    {                              \
        #feature, &(owner).feature \
    }
    return {NAMED(v10, depthClamp),
            NAMED(v10, drawIndirectFirstInstance),
            NAMED(v10, fillModeNonSolid),
            NAMED(v10, fragmentStoresAndAtomics),
            NAMED(v10, fullDrawIndexUint32),
            NAMED(v10, largePoints),
            NAMED(v10, multiDrawIndirect),
            NAMED(v10, samplerAnisotropy),
            NAMED(v10, shaderInt64),
            NAMED(v10, shaderSampledImageArrayDynamicIndexing),
            NAMED(v10, shaderStorageImageWriteWithoutFormat),
            NAMED(v11, shaderDrawParameters),
            NAMED(v12, bufferDeviceAddress),
            NAMED(v12, descriptorBindingPartiallyBound),
            NAMED(v12, descriptorBindingSampledImageUpdateAfterBind),
            NAMED(v12, descriptorBindingVariableDescriptorCount),
            NAMED(v12, drawIndirectCount),
            NAMED(v12, hostQueryReset),
            NAMED(v12, runtimeDescriptorArray),
            NAMED(v12, scalarBlockLayout),
            NAMED(v12, shaderBufferInt64Atomics),
            NAMED(v12, shaderSampledImageArrayNonUniformIndexing),
            NAMED(v12, timelineSemaphore),
            NAMED(v13, dynamicRendering),
            NAMED(v13, maintenance4),
            NAMED(v13, shaderDemoteToHelperInvocation),
            NAMED(v13, shaderTerminateInvocation),
            NAMED(v13, synchronization2)};
#undef NAMED
}

Adapter adapter_of(const VulkanHost& host) {
    if (!host.instance || !host.physical_device || !host.device)
        throw Error("a host gives an instance, a physical device and a device", Error::Kind::usage);
    Adapter adapter = describe(host.physical_device, VK_NULL_HANDLE);
    Capabilities& can = adapter.capabilities;
    if (!can.info.missing.empty())
        throw Error(text("{} lacks {}", can.info.name, can.info.missing), Error::Kind::device);
    constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    if (host.queue_family >= adapter.families.size() ||
        (adapter.families[host.queue_family].queueFlags & needed) != needed)
        throw Error(text("queue family {} does not both draw and compute", host.queue_family), Error::Kind::usage);
    can.queue_families = {host.queue_family};
    can.mesh_shaders &= host.mesh_shaders;
    can.ray_queries &= host.ray_queries;
    can.ray_pipelines = adapter.uses_host_memory = false;
    can.info.features = optional_features(can);
    return adapter;
}

Instance::Instance(const DeviceOptions& options) {
    const bool cpu_only = options.choice == "cpu";
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Lambent", .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo create{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    std::vector<const char*> extensions;

    const VkDirectDriverLoadingInfoLUNARG driver{.sType = VK_STRUCTURE_TYPE_DIRECT_DRIVER_LOADING_INFO_LUNARG,
                                                 .pfnGetInstanceProcAddr = bundled_driver()};
    const VkDirectDriverLoadingListLUNARG drivers{.sType = VK_STRUCTURE_TYPE_DIRECT_DRIVER_LOADING_LIST_LUNARG,
                                                  .mode = cpu_only ? VK_DIRECT_DRIVER_LOADING_MODE_EXCLUSIVE_LUNARG
                                                                   : VK_DIRECT_DRIVER_LOADING_MODE_INCLUSIVE_LUNARG,
                                                  .driverCount = 1,
                                                  .pDrivers = &driver};
    if (driver.pfnGetInstanceProcAddr) {
        extensions.push_back(VK_LUNARG_DIRECT_DRIVER_LOADING_EXTENSION_NAME);
        create.pNext = &drivers;
    }

    const VkBool32 on = VK_TRUE;
    const VkLayerSettingEXT checks[] = {
        {validation_layer, "validate_sync", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on},
        {validation_layer, "syncval_shader_accesses_heuristic", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on}};
    const VkLayerSettingsCreateInfoEXT settings{VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT, create.pNext,
                                                std::size(checks), checks};
    if (options.validate) {
        setenv("VK_ADD_LAYER_PATH", (library_folder() / "../share/vulkan/explicit_layer.d").c_str(), 0);
        extensions.insert(extensions.end(), {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_LAYER_SETTINGS_EXTENSION_NAME});
        create.pNext = &settings;
        create.enabledLayerCount = 1;
        create.ppEnabledLayerNames = &validation_layer;
    }
    if (options.window) {
        extensions.append_range(extensions_for(*options.window));
        extensions.push_back(VK_EXT_SWAPCHAIN_COLOR_SPACE_EXTENSION_NAME);
    }
    create.enabledExtensionCount = extensions.size();
    create.ppEnabledExtensionNames = extensions.data();
    VkResult result = vkCreateInstance(&create, nullptr, &handle_);
    // The last one, for HDR10, is optional. The loader's list of extensions would leave out the bundled driver's.
    if (result == VK_ERROR_EXTENSION_NOT_PRESENT && options.window) {
        --create.enabledExtensionCount;
        result = vkCreateInstance(&create, nullptr, &handle_);
    }
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) fail_for_want_of_a_driver("no driver was found");
    check(result, "start Vulkan");
    if (options.window) surface_ = create_surface(handle_, *options.window);
    if (!options.validate) return;

    const VkDebugUtilsMessengerCreateInfoEXT messenger{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = [](auto, auto, const VkDebugUtilsMessengerCallbackDataEXT* data, void* owner) -> VkBool32 {
            // The layer takes a sampler that only dead code reads for one that is written, which none can be.
            const std::string_view message = data->pMessage;
            if (message.contains("WRITE_AFTER_WRITE hazard detected. Shader stage") &&
                message.contains("VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER"))
                return VK_FALSE;
            auto& self = *static_cast<Instance*>(owner);
            const std::lock_guard lock(self.messages_mutex_);
            if (self.messages_.size() < 4000) self.messages_ += text("\n{}", data->pMessage);
            return VK_FALSE;
        },
        .pUserData = this};
    const auto create_messenger = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(handle_, "vkCreateDebugUtilsMessengerEXT"));
    check(create_messenger(handle_, &messenger, nullptr, &messenger_), "listen to validation");
}

Instance::~Instance() {
    if (messenger_) {
        reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
            vkGetInstanceProcAddr(handle_, "vkDestroyDebugUtilsMessengerEXT"))(handle_, messenger_, nullptr);
    }
    if (surface_) vkDestroySurfaceKHR(handle_, surface_, nullptr);
    if (!is_borrowed_) vkDestroyInstance(handle_, nullptr);
}

std::vector<Adapter> Instance::adapters() const {
    std::vector<Adapter> adapters;
    for (VkPhysicalDevice device : enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, handle_))
        adapters.push_back(describe(device, surface_));
    if (adapters.empty()) fail_for_want_of_a_driver("the drivers offer none");
    std::ranges::stable_sort(adapters, std::greater(), [](const Adapter& adapter) {
        const DeviceInfo& info = adapter.capabilities.info;
        return std::tuple(info.missing.empty(), !info.is_cpu,
                          adapter.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
                          adapter.properties.apiVersion);
    });
    // A system's own lavapipe is found both by the loader and beside it.
    const auto again = std::ranges::unique(adapters, [](const Adapter& a, const Adapter& b) {
        const auto &first = a.capabilities.info, &second = b.capabilities.info;
        return first.is_cpu && first.name == second.name && first.driver == second.driver;
    });
    adapters.erase(again.begin(), again.end());
    return adapters;
}

Adapter Instance::choose(std::string_view choice) const {
    std::vector<std::string> names;
    for (const Adapter& adapter : adapters()) {
        const DeviceInfo& info = adapter.capabilities.info;
        const bool by_kind = choice == "cpu" || choice == "gpu";
        if (choice == "auto" ||
            (by_kind ? info.is_cpu == (choice == "cpu") : lowercase(info.name).contains(lowercase(choice)))) {
            if (!info.missing.empty()) fail_for_want_of_a_driver(text("{} lacks {}", info.name, info.missing));
            return adapter;
        }
        names.push_back(info.name);
    }
    fail_for_want_of_a_driver(text("none of \"{}\" matches \"{}\"", join(names, "\", \""), choice));
}

void Instance::check_messages() {
    const std::lock_guard lock(messages_mutex_);
    if (!messages_.empty()) throw Error("Vulkan validation:" + std::exchange(messages_, {}), Error::Kind::device);
}

}  // namespace lambent::gpu

std::vector<lambent::DeviceInfo> lambent::list_devices() {
    std::vector<DeviceInfo> devices;
    for (const gpu::Adapter& adapter : gpu::Instance(gpu::DeviceOptions()).adapters())
        devices.push_back(adapter.capabilities.info);
    return devices;
}
