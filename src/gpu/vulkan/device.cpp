// The Vulkan back end's queues, and its recycling of command lists.
#include "gpu/vulkan/device.h"

#include <vk_mem_alloc.h>

#include "gpu/host.h"
#include "gpu/spirv/screen_compute.h"
#include "gpu/vulkan/acceleration.h"
#include "gpu/vulkan/commands.h"

namespace lambent::gpu {
namespace {

class VulkanDevice final : public Device {
public:
    VulkanDevice(std::shared_ptr<Context> context, ShaderLibrary shaders)
        : context_(std::move(context)),
          cleanup_(context_),
          shaders_(std::move(shaders)),
          pipelines_(context_, shaders_) {
        const VkSemaphoreTypeCreateInfo timeline{VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr,
                                                 VK_SEMAPHORE_TYPE_TIMELINE};
        for (std::size_t i = 0; i < queue_count; ++i) {
            if (!capabilities().queue_families[i]) continue;
            vkGetDeviceQueue(context_->device, context_->family_of(static_cast<Queue>(i)), context_->queue_index,
                             &lanes_[i].queue);
            lanes_[i].timeline = cleanup_.create(vkCreateSemaphore, vkDestroySemaphore,
                                                 {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &timeline});
        }
        binder_.create_blanks(*this, false);
    }
    ~VulkanDevice() override {
        const std::lock_guard lock(context_->queue_mutex);
        for (const Lane& own : lanes_) {
            if (own.queue) vkQueueWaitIdle(own.queue);
        }
    }

    const Capabilities& capabilities() const override { return context_->adapter.capabilities; }

    std::uint64_t allocated_bytes() const override {
        std::array<VmaBudget, VK_MAX_MEMORY_HEAPS> heaps{};
        vmaGetHeapBudgets(context_->allocator, heaps.data());
        std::uint64_t bytes = 0;
        for (const VmaBudget& heap : heaps) bytes += heap.statistics.allocationBytes;
        return bytes;
    }

    std::size_t pipelines_made() const override { return context_->pipelines_made; }

    std::shared_ptr<Buffer> create_buffer(std::uint64_t bytes, Heap heap, std::shared_ptr<Memory> in) override {
        return std::make_shared<VulkanBuffer>(context_, bytes, heap, std::move(in));
    }
    std::shared_ptr<Image> create_image(const ImageDesc& desc, std::shared_ptr<Memory> in) override {
        return std::make_shared<VulkanImage>(context_, desc, std::move(in));
    }
    std::shared_ptr<TextureTable> create_texture_table(std::span<const ImageView> textures) override {
        return std::make_shared<VulkanTextureTable>(context_, textures);
    }
    Acceleration create_acceleration(const AccelerationDesc& desc) override {
        return make_acceleration(context_, desc);
    }
    Acceleration create_compacted(const Buffer& built) override {
        return make_compacted(context_, static_cast<const VulkanAcceleration&>(built));
    }
    bool runs_as_compute(std::string_view fragment_shader, Format format) override {
        const auto shader = std::ranges::find(shaders_.precompiled, fragment_shader, &NamedSpirv::name);
        if (!capabilities().prefers_compute() || shader == shaders_.precompiled.end()) return false;
        const auto [known, is_new] = computable_.try_emplace(shader->name);
        if (is_new) known->second = spirv::can_run_as_compute(shader->spirv);
        VkFormatProperties properties{};
        vkGetPhysicalDeviceFormatProperties(context_->adapter.handle, to_vulkan(format), &properties);
        return known->second && (properties.optimalTilingFeatures & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT);
    }
    std::shared_ptr<ShaderSet> create_shader_set(ShaderSet::Source source) override {
        return std::make_shared<VulkanPipelines>(context_, shaders_, std::move(source));
    }
    void prepare(std::span<const PipelineDesc> pipelines) override { pipelines_.prepare(pipelines); }
    std::unique_ptr<Device> share() override { return std::make_unique<VulkanDevice>(context_, shaders_); }
    std::shared_ptr<Swapchain> create_swapchain() override { return std::make_shared<VulkanSwapchain>(context_); }
    MemoryNeeds needs_of_buffer(std::uint64_t bytes) const override { return VulkanBuffer::needs(*context_, bytes); }
    MemoryNeeds needs_of_image(const ImageDesc& desc) const override { return VulkanImage::needs(*context_, desc); }
    std::shared_ptr<Memory> allocate(const MemoryNeeds& needs) override {
        return std::make_shared<VulkanMemory>(context_, needs);
    }

    std::shared_ptr<CommandList> begin(Queue queue) override {
        auto& lists = lane(queue).lists;
        auto idle = std::ranges::find_if(
            lists, [&](const auto& list) { return list.use_count() == 1 && is_done(list->ticket); });
        if (idle == lists.end())
            idle = lists.insert(idle, std::make_shared<VulkanCommands>(*this, context_, pipelines_, binder_, queue));
        (*idle)->begin();
        (*idle)->ticket.value = 0;
        return *idle;
    }

    Ticket submit(const std::shared_ptr<CommandList>& commands, std::span<const Ticket> waits) override {
        auto& list = static_cast<VulkanCommands&>(*commands);
        Lane& own = lane(list.ticket.queue);
        const auto point = [&](Ticket ticket) {
            return VkSemaphoreSubmitInfo{VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, nullptr, lane(ticket.queue).timeline,
                                         ticket.value, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT};
        };
        std::vector<VkSemaphoreSubmitInfo> before;
        for (const Ticket wait : waits) before.push_back(point(wait));
        std::vector after{point({list.ticket.queue, own.submitted + 1})};
        if (list.turn && list.turn->acquired) {
            before.push_back({VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, nullptr, list.turn->acquired, 0,
                              VK_PIPELINE_STAGE_2_BLIT_BIT});
            after.push_back({VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, nullptr, list.turn->filled, 0,
                             VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT});
        }
        const VkCommandBufferSubmitInfo buffer{VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr, list.end()};
        const VkSubmitInfo2 work{VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                                 nullptr,
                                 0,
                                 static_cast<std::uint32_t>(before.size()),
                                 before.data(),
                                 1,
                                 &buffer,
                                 static_cast<std::uint32_t>(after.size()),
                                 after.data()};
        const std::lock_guard lock(context_->queue_mutex);
        check(vkQueueSubmit2(own.queue, 1, &work, VK_NULL_HANDLE), "submit work");
        list.ticket.value = ++own.submitted;
        if (list.turn) list.turn->owner->present(own.queue, *list.turn);
        return list.ticket;
    }

    void wait(Ticket ticket) override {
        Lane& own = lane(ticket.queue);
        const VkSemaphoreWaitInfo until{
            VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &own.timeline, &ticket.value};
        check(vkWaitSemaphores(context_->device, &until, UINT64_MAX), "finish the frame");
        for (const auto& list : own.lists) {
            if (list->ticket.value != 0 && list->ticket.value <= ticket.value) list->let_go();
        }
        own.finished = std::max(own.finished, ticket.value);
        context_->instance.check_messages();
    }

    bool is_done(Ticket ticket) override {
        std::uint64_t reached = 0;
        check(vkGetSemaphoreCounterValue(context_->device, lane(ticket.queue).timeline, &reached),
              "follow the device's progress");
        return reached >= ticket.value;
    }

    void finish() override {
        for (std::size_t i = 0; i < queue_count; ++i) {
            if (lanes_[i].finished < lanes_[i].submitted) wait({static_cast<Queue>(i), lanes_[i].submitted});
        }
    }

private:
    struct Lane {
        VkQueue queue = VK_NULL_HANDLE;
        VkSemaphore timeline = VK_NULL_HANDLE;
        std::uint64_t submitted = 0;
        std::uint64_t finished = 0;  // as far as has been waited for
        std::vector<std::shared_ptr<VulkanCommands>> lists;
    };

    Lane& lane(Queue queue) { return lanes_[std::to_underlying(queue)]; }

    std::shared_ptr<Context> context_;
    Cleanup cleanup_;
    ShaderLibrary shaders_;
    std::map<std::string_view, bool> computable_;
    VulkanPipelines pipelines_;
    Binder binder_;
    std::array<Lane, queue_count> lanes_;
};

}  // namespace

std::unique_ptr<Device> open_vulkan_device(const DeviceOptions& options) {
    return std::make_unique<VulkanDevice>(std::make_shared<Context>(options), options.shaders);
}

std::unique_ptr<Device> adopt_device(const VulkanHost& host, ShaderLibrary shaders) {
    return std::make_unique<VulkanDevice>(std::make_shared<Context>(host), std::move(shaders));
}

}  // namespace lambent::gpu
