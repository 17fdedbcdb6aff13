// A Vulkan driver that makes lavapipe look like a discrete GPU: three queue families, four kinds of memory, and new
// memory that is not zero. It counts what it is asked to do.
//
// With $LAMBENT_MOCK_GPU set to "data-centre" it has no ray queries, and with "old" only Vulkan 1.2.
#include <dlfcn.h>
#include <vulkan/vk_icd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "counts.h"

extern "C" {
lambent::test::MockCounts lambent_mock_counts;
}

namespace {

constexpr VkMemoryPropertyFlags mappable = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
constexpr VkMemoryType memory_types[] = {{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0},
                                         {mappable, 1},
                                         {mappable | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, 1},
                                         {mappable | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0}};
constexpr VkQueueFlags families[] = {VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT,
                                     VK_QUEUE_TRANSFER_BIT, VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT};
constexpr std::uint32_t timestamp_bits = 36;

// Each family's queue leads to lavapipe's one.
struct Queue {
    VK_LOADER_DATA loader{ICD_LOADER_MAGIC};
    VkQueue real = VK_NULL_HANDLE;
};

struct State {
    std::mutex mutex;
    std::map<std::pair<VkDevice, std::uint32_t>, Queue> queues;
    std::map<VkSemaphore, std::uint64_t> last_signal;
    std::map<VkDeviceMemory, bool> is_local;
    std::map<VkBuffer, bool> is_buffer_local;
};

State& state() {
    static auto* const kept = new State;  // a device may be closed after static objects are gone
    return *kept;
}

bool is_flavour(std::string_view name) {
    const char* flavour = std::getenv("LAMBENT_MOCK_GPU");
    return flavour && flavour == name;
}

template <class Function>
Function lavapipes(const char* name) {
    static void* const library = dlopen(LAMBENT_LAVAPIPE, RTLD_NOW | RTLD_LOCAL);
    return reinterpret_cast<Function>(dlsym(library, name));
}

// lavapipe's own function, that a replacement passes calls on to.
template <auto replacement>
decltype(replacement) real = nullptr;

void dress(VkPhysicalDeviceProperties& properties) {
    constexpr std::string_view name = "Mock GPU";
    properties.deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    properties.deviceName[name.copy(properties.deviceName, name.size())] = 0;
    if (is_flavour("old")) properties.apiVersion = VK_API_VERSION_1_2;
}

void get_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
    real<get_properties>(device, properties);
    dress(*properties);
}

void get_properties_2(VkPhysicalDevice device, VkPhysicalDeviceProperties2* properties) {
    real<get_properties_2>(device, properties);
    dress(properties->properties);
}

VkResult list_extensions(VkPhysicalDevice device, const char* layer, std::uint32_t* count, VkExtensionProperties* out) {
    std::uint32_t own = 1024;
    std::vector<VkExtensionProperties> all(own);
    real<list_extensions>(device, layer, &own, all.data());
    all.resize(own);
    std::erase_if(all, [](const VkExtensionProperties& extension) {
        const std::string_view name = extension.extensionName;
        return name == VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME ||
               (name == VK_KHR_RAY_QUERY_EXTENSION_NAME && is_flavour("data-centre"));
    });
    *count = out ? std::min<std::size_t>(*count, all.size()) : all.size();
    if (out) std::copy_n(all.begin(), *count, out);
    return VK_SUCCESS;
}

void get_families(VkPhysicalDevice /*device*/, std::uint32_t* count, VkQueueFamilyProperties* out) {
    if (!out) *count = std::size(families);
    for (std::uint32_t i = 0; out && i < *count; ++i) out[i] = {families[i], 1, timestamp_bits, {1, 1, 1}};
}

void get_families_2(VkPhysicalDevice /*device*/, std::uint32_t* count, VkQueueFamilyProperties2* out) {
    if (!out) *count = std::size(families);
    for (std::uint32_t i = 0; out && i < *count; ++i)
        out[i].queueFamilyProperties = {families[i], 1, timestamp_bits, {1, 1, 1}};
}

void get_memory(VkPhysicalDevice /*device*/, VkPhysicalDeviceMemoryProperties* out) {
    *out = {.memoryTypeCount = std::size(memory_types),
            .memoryHeapCount = 2,
            .memoryHeaps = {{8ull << 30, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}, {8ull << 30, 0}}};
    std::ranges::copy(memory_types, out->memoryTypes);
}

void get_memory_2(VkPhysicalDevice device, VkPhysicalDeviceMemoryProperties2* out) {
    get_memory(device, &out->memoryProperties);
}

VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* wanted,
                       const VkAllocationCallbacks* callbacks, VkDevice* device) {
    VkDeviceCreateInfo create = *wanted;
    create.queueCreateInfoCount = 1;
    return real<create_device>(physical, &create, callbacks, device);
}

void get_queue(VkDevice device, std::uint32_t family, std::uint32_t index, VkQueue* out) {
    const std::lock_guard lock(state().mutex);
    Queue& queue = state().queues[{device, family}];
    real<get_queue>(device, 0, index, &queue.real);
    *out = reinterpret_cast<VkQueue>(&queue);
}

VkQueue unwrap(VkQueue queue) {
    return reinterpret_cast<Queue*>(queue)->real;
}

VkResult submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo2* work, VkFence fence) {
    const std::lock_guard lock(state().mutex);
    ++lambent_mock_counts.submits;
    for (const VkSubmitInfo2& each : std::span(work, count)) {
        for (const VkSemaphoreSubmitInfo& signal : std::span(each.pSignalSemaphoreInfos, each.signalSemaphoreInfoCount))
            state().last_signal[signal.semaphore] = signal.value;
    }
    return real<submit>(unwrap(queue), count, work, fence);
}

// For a function whose first argument is a queue. The tag tells those of one signature apart.
template <int tag, class... Arguments>
VkResult on_queue(VkQueue queue, Arguments... arguments) {
    return real<on_queue<tag, Arguments...>>(unwrap(queue), arguments...);
}

VkResult wait_for(VkDevice device, const VkSemaphoreWaitInfo* until, std::uint64_t timeout) {
    {
        const std::lock_guard lock(state().mutex);
        lambent_mock_counts.stalls += until->pValues[0] >= state().last_signal[until->pSemaphores[0]];
    }
    return real<wait_for>(device, until, timeout);
}

VkResult create_pool(VkDevice device, const VkCommandPoolCreateInfo* wanted, const VkAllocationCallbacks* callbacks,
                     VkCommandPool* pool) {
    VkCommandPoolCreateInfo create = *wanted;
    create.queueFamilyIndex = 0;
    return real<create_pool>(device, &create, callbacks, pool);
}

template <class Query, std::uint32_t types>
void get_needs_2(VkDevice device, const Query* query, VkMemoryRequirements2* needs) {
    real<get_needs_2<Query, types>>(device, query, needs);
    needs->memoryRequirements.memoryTypeBits = types;
}

template <class Resource, std::uint32_t types>
void get_needs(VkDevice device, Resource resource, VkMemoryRequirements* needs) {
    real<get_needs<Resource, types>>(device, resource, needs);
    needs->memoryTypeBits = types;
}

PFN_vkVoidFunction find_on_device(VkDevice device, const char* name);

VkResult allocate(VkDevice device, const VkMemoryAllocateInfo* wanted, const VkAllocationCallbacks* callbacks,
                  VkDeviceMemory* memory) {
    VkMemoryAllocateInfo own = *wanted;
    own.memoryTypeIndex = 0;
    const VkResult result = real<allocate>(device, &own, callbacks, memory);
    if (result != VK_SUCCESS) return result;
    void* bytes = nullptr;
    reinterpret_cast<PFN_vkMapMemory>(find_on_device(device, "vkMapMemory"))(device, *memory, 0, VK_WHOLE_SIZE, 0,
                                                                             &bytes);
    std::memset(bytes, 0xff, own.allocationSize);
    reinterpret_cast<PFN_vkUnmapMemory>(find_on_device(device, "vkUnmapMemory"))(device, *memory);

    const std::lock_guard lock(state().mutex);
    ++lambent_mock_counts.allocations;
    state().is_local[*memory] = memory_types[wanted->memoryTypeIndex].heapIndex == 0;
    return result;
}

VkResult bind_buffer(VkDevice device, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset) {
    const std::lock_guard lock(state().mutex);
    state().is_buffer_local[buffer] = state().is_local[memory];
    return real<bind_buffer>(device, buffer, memory, offset);
}

void update_sets(VkDevice device, std::uint32_t count, const VkWriteDescriptorSet* writes, std::uint32_t copy_count,
                 const VkCopyDescriptorSet* copies) {
    const std::lock_guard lock(state().mutex);
    for (const VkWriteDescriptorSet& write : std::span(writes, count)) {
        if (write.descriptorType == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER ||
            write.descriptorType == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
            lambent_mock_counts.host_reads += !state().is_buffer_local[write.pBufferInfo->buffer];
    }
    real<update_sets>(device, count, writes, copy_count, copies);
}

VkResult create_image(VkDevice device, const VkImageCreateInfo* create, const VkAllocationCallbacks* callbacks,
                      VkImage* image) {
    lambent_mock_counts.compressed_images +=
        create->format == VK_FORMAT_BC7_UNORM_BLOCK || create->format == VK_FORMAT_BC7_SRGB_BLOCK;
    return real<create_image>(device, create, callbacks, image);
}

template <std::size_t lambent::test::MockCounts::* counter, class... Arguments>
void counted(VkCommandBuffer commands, Arguments... arguments) {
    ++(lambent_mock_counts.*counter);
    real<counted<counter, Arguments...>>(commands, arguments...);
}

template <auto replacement>
PFN_vkVoidFunction replace(PFN_vkVoidFunction own) {
    real<replacement> = reinterpret_cast<decltype(replacement)>(own);
    return reinterpret_cast<PFN_vkVoidFunction>(replacement);
}

PFN_vkVoidFunction wrapped(std::string_view name, PFN_vkVoidFunction own) {
    using Counts = lambent::test::MockCounts;
    constexpr std::uint32_t any_type = 0b1111;
    constexpr std::uint32_t local_only = 0b0001;
    constexpr std::pair<std::string_view, PFN_vkVoidFunction (*)(PFN_vkVoidFunction)> replacements[] = {
        {"vkGetPhysicalDeviceProperties", replace<get_properties>},
        {"vkGetPhysicalDeviceProperties2", replace<get_properties_2>},
        {"vkEnumerateDeviceExtensionProperties", replace<list_extensions>},
        {"vkGetPhysicalDeviceQueueFamilyProperties", replace<get_families>},
        {"vkGetPhysicalDeviceQueueFamilyProperties2", replace<get_families_2>},
        {"vkGetPhysicalDeviceMemoryProperties", replace<get_memory>},
        {"vkGetPhysicalDeviceMemoryProperties2", replace<get_memory_2>},
        {"vkCreateDevice", replace<create_device>},
        {"vkGetDeviceProcAddr", replace<find_on_device>},
        {"vkGetDeviceQueue", replace<get_queue>},
        {"vkQueueSubmit2", replace<submit>},
        {"vkQueueSubmit", replace<on_queue<0, std::uint32_t, const VkSubmitInfo*, VkFence>>},
        {"vkQueueWaitIdle", replace<on_queue<1>>},
        {"vkQueuePresentKHR", replace<on_queue<2, const VkPresentInfoKHR*>>},
        {"vkWaitSemaphores", replace<wait_for>},
        {"vkCreateCommandPool", replace<create_pool>},
        {"vkGetBufferMemoryRequirements", replace<get_needs<VkBuffer, any_type>>},
        {"vkGetImageMemoryRequirements", replace<get_needs<VkImage, local_only>>},
        {"vkGetBufferMemoryRequirements2", replace<get_needs_2<VkBufferMemoryRequirementsInfo2, any_type>>},
        {"vkGetImageMemoryRequirements2", replace<get_needs_2<VkImageMemoryRequirementsInfo2, local_only>>},
        {"vkGetDeviceBufferMemoryRequirements", replace<get_needs_2<VkDeviceBufferMemoryRequirements, any_type>>},
        {"vkGetDeviceImageMemoryRequirements", replace<get_needs_2<VkDeviceImageMemoryRequirements, local_only>>},
        {"vkAllocateMemory", replace<allocate>},
        {"vkBindBufferMemory", replace<bind_buffer>},
        {"vkUpdateDescriptorSets", replace<update_sets>},
        {"vkCreateImage", replace<create_image>},
        {"vkCmdWriteTimestamp2",
         replace<counted<&Counts::timestamps, VkPipelineStageFlags2, VkQueryPool, std::uint32_t>>},
        {"vkCmdDraw", replace<counted<&Counts::draws, std::uint32_t, std::uint32_t, std::uint32_t, std::uint32_t>>},
        {"vkCmdCopyAccelerationStructureKHR",
         replace<counted<&Counts::compactions, const VkCopyAccelerationStructureInfoKHR*>>}};
    const auto* found = std::ranges::find(replacements, name, [](const auto& entry) { return entry.first; });
    return own && found != std::end(replacements) ? found->second(own) : own;
}

PFN_vkVoidFunction find_on_device(VkDevice device, const char* name) {
    return wrapped(name, real<find_on_device>(device, name));
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name): the loader's names
// lavapipe is not told. It would keep to this version for good, and so be of no more use to this process by itself.
VkResult vk_icdNegotiateLoaderICDInterfaceVersion(std::uint32_t* version) {
    *version = std::min(*version, 5u);
    return VK_SUCCESS;
}

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char* name) {
    return wrapped(name, lavapipes<PFN_vkGetInstanceProcAddr>("vk_icdGetInstanceProcAddr")(instance, name));
}

PFN_vkVoidFunction vk_icdGetPhysicalDeviceProcAddr(VkInstance instance, const char* name) {
    return wrapped(name, lavapipes<PFN_vkGetInstanceProcAddr>("vk_icdGetPhysicalDeviceProcAddr")(instance, name));
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
