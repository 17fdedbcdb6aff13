#include "gpu/vulkan/instance.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "core/text.h"
#include "gpu/choice.h"
#include "gpu/vulkan/device.h"
#include "platform/library.h"
#include "platform/system.h"

namespace lambent::gpu {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

constexpr Lack lack{"Vulkan",
                    "Install your GPU's Vulkan 1.3 driver, or Mesa's lavapipe to draw on the CPU. Lambent's "
                    "archive for CPUs has it, and so has mesa-lavapipe on conda-forge"};

// The one that Vulkan's loader came from.
std::filesystem::path library_folder() {
    return platform::Library::holding(reinterpret_cast<void*>(vkGetInstanceProcAddr(nullptr, "vkCreateInstance")))
        .parent_path();
}

// Manifests that were installed beside Lambent's libraries, where the loader does not look.
void offer_to_loader(const char* variable, const char* folder) {
    if (!std::getenv(variable))
        platform::set_variable(variable, (library_folder() / "../share/vulkan" / folder).string());
}

// Someone who has told the loader which drivers to use gets those alone.
bool are_drivers_chosen() {
    return std::ranges::any_of(
        std::array{"VK_DRIVER_FILES", "VK_ICD_FILENAMES", "VK_LOADER_DRIVERS_SELECT", "VK_LOADER_DRIVERS_DISABLE"},
        [](const char* variable) { return std::getenv(variable) != nullptr; });
}

// The lavapipe that was installed there.
PFN_vkGetInstanceProcAddrLUNARG bundled_driver() {
    if (are_drivers_chosen()) return nullptr;
    return platform::Library(library_folder() / platform::Library::file_name("vulkan_lvp"))
        .find<PFN_vkGetInstanceProcAddrLUNARG>("vk_icdGetInstanceProcAddr");
}

}  // namespace

// Shading rates and cooperative matrices, which Lambent only reports.
static void add_unused_features(VkInstance instance, VkPhysicalDevice device, DeviceInfo& info) {
    const auto extensions = enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, device, nullptr);
    const auto ask = [&]<class Query, class Item>(Query /*type*/, std::string_view extension, const char* name,
                                                  Item blank) {
        std::vector<Item> items;
        if (std::ranges::none_of(extensions, [&](const auto& offered) { return extension == offered.extensionName; }))
            return items;
        const auto query = reinterpret_cast<Query>(vkGetInstanceProcAddr(instance, name));
        std::uint32_t count = 0;
        query(device, &count, nullptr);
        items.assign(count, blank);
        query(device, &count, items.data());
        return items;
    };
    for (const auto& rate :
         ask(PFN_vkGetPhysicalDeviceFragmentShadingRatesKHR(), VK_KHR_FRAGMENT_SHADING_RATE_EXTENSION_NAME,
             "vkGetPhysicalDeviceFragmentShadingRatesKHR",
             VkPhysicalDeviceFragmentShadingRateKHR{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADING_RATE_KHR}))
        info.shading_rates.push_back({rate.fragmentSize.width, rate.fragmentSize.height});

    constexpr std::string_view types[] = {"float16", "float32", "float64", "int8",   "int16", "int32",
                                          "int64",   "uint8",   "uint16",  "uint32", "uint64"};
    for (const auto& matrix :
         ask(PFN_vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR(), VK_KHR_COOPERATIVE_MATRIX_EXTENSION_NAME,
             "vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR",
             VkCooperativeMatrixPropertiesKHR{VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_PROPERTIES_KHR})) {
        if (std::cmp_greater_equal(std::to_underlying(matrix.AType), std::size(types))) continue;
        const std::string shape = text("{}x{}x{} {}", matrix.MSize, matrix.NSize, matrix.KSize, types[matrix.AType]);
        if (!std::ranges::contains(info.cooperative_matrices, shape)) info.cooperative_matrices.push_back(shape);
    }
}

Instance::Instance(const DeviceOptions& options) {
    const bool cpu_only = options.wanted.device == "cpu";
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Lambent", .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo create{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    // Without this the loader hides drivers that run on another API, as MoltenVK does on Metal.
    create.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    std::vector<const char*> extensions{VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME};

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
    if (options.wanted.validate) {
        offer_to_loader("VK_ADD_LAYER_PATH", "explicit_layer.d");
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
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) lack.report("no driver was found");
    check(result, "start Vulkan");
    if (options.window) surface_ = create_surface(handle_, *options.window);
    if (!options.wanted.validate) return;

    const VkDebugUtilsMessengerCreateInfoEXT messenger{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = [](auto, auto, const VkDebugUtilsMessengerCallbackDataEXT* data, void* owner) -> VkBool32 {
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
        adapters.push_back(describe_adapter(device, surface_));
    if (adapters.empty()) lack.report("the drivers offer none");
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
    const std::vector<Adapter> all = adapters();
    const auto info_of = [](const Adapter& adapter) { return adapter.capabilities.info; };
    return all[choose_device({std::from_range, std::views::transform(all, info_of)}, choice, lack)];
}

void Instance::check_messages() {
    const std::lock_guard lock(messages_mutex_);
    if (!messages_.empty()) throw Error("Vulkan validation:" + std::exchange(messages_, {}), Error::Kind::device);
}

std::vector<DeviceInfo> list_vulkan_devices() {
    std::vector<DeviceInfo> devices;
    const Instance instance{DeviceOptions()};
    for (const Adapter& adapter : instance.adapters())
        add_unused_features(instance.handle(), adapter.handle, devices.emplace_back(adapter.capabilities.info));
    return devices;
}

void share_bundled_driver() {
    if (!are_drivers_chosen()) offer_to_loader("VK_ADD_DRIVER_FILES", "icd.d");
}

}  // namespace lambent::gpu
