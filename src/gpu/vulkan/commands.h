#pragma once

#include "gpu/bindings.h"
#include "gpu/vulkan/pipelines.h"
#include "gpu/vulkan/swapchain.h"

namespace lambent::gpu {

// A command buffer with its own pools. It holds all that it refers to until it is reset.
class VulkanCommands final : public CommandList {
public:
    VulkanCommands(Device& device, const std::shared_ptr<Context>& context, PipelineCache& pipelines,
                   const Binder& binder, Queue queue);

    void begin();
    VkCommandBuffer end();
    void let_go() { held_.clear(); }

    void barriers(std::span<const Barrier> barriers) override;
    void full_barrier() override;
    void clear(const BufferRange& target) override;
    void copy(const BufferRange& source, const BufferRange& target, std::span<const Copy> regions) override;
    void copy(const BufferRange& source, const std::shared_ptr<Image>& target) override;
    void copy(const std::shared_ptr<Image>& source, const BufferRange& target) override;
    void copy(const std::shared_ptr<Image>& source, const std::shared_ptr<Image>& target) override;
    void present(const std::shared_ptr<Image>& source, const std::shared_ptr<Swapchain>& target) override;
    void begin_rendering(std::span<const Attachment> colors, const Attachment& depth, const Rect& viewport,
                         const Rect& area) override;
    void end_rendering() override;
    void bind(const PipelineDesc& desc, std::span<const Binding> bindings) override;
    void push_constants(ByteSpan bytes) override;
    void set_state(const RasterState& state) override;
    void set_indices(const BufferRange& indices) override;
    void build(std::span<const AccelerationBuild> builds) override;
    void compact(const std::shared_ptr<Buffer>& built, const std::shared_ptr<Buffer>& target) override;
    void dispatch(glm::uvec3 groups) override;
    void dispatch(const BufferRange& size) override;
    void draw(std::uint32_t vertices, std::uint32_t first) override;
    void draw_indexed(const IndirectCommands& commands) override;
    void draw_meshes(const IndirectCommands& commands) override;
    void mark_time() override;
    std::vector<double> times() const override;

    Ticket ticket;                           // its queue, and once submitted its place there
    std::optional<VulkanScreen::Turn> turn;  // if it presents

private:
    VkBuffer hold(const BufferRange& range);
    VulkanImage& hold(const std::shared_ptr<Image>& image);
    VkDescriptorSet allocate_set(VkDescriptorSetLayout layout);
    VkDescriptorSet fill_set(std::uint32_t set, std::span<const Binding::Resource> resources);

    Device& device_;
    Context& context_;
    PipelineCache& pipelines_;
    const Binder& binder_;
    std::vector<std::shared_ptr<const Object>> held_;
    Cleanup cleanup_;
    VkCommandPool pool_ = VK_NULL_HANDLE;
    VkCommandBuffer handle_ = VK_NULL_HANDLE;
    const VulkanPipeline* pipeline_ = nullptr;
    std::vector<VkDescriptorPool> descriptor_pools_;
    std::uint32_t sets_used_ = 0;
    std::vector<VkQueryPool> query_pools_;
    std::uint32_t marks_ = 0;
    // Mesa's lavapipe holds an indirect draw that has no count to that of the last one that had, so there all have one.
    std::optional<BufferRange> no_limit_;
    // It also looks the size of an indirect trace up by its address, in a table that loses buffers which share their
    // memory. So there the size is copied to this, which shares none.
    std::optional<BufferRange> ray_counts_;
};

}  // namespace lambent::gpu
