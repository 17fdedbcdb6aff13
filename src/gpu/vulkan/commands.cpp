#include "gpu/vulkan/commands.h"

#include <algorithm>

#include "core/math.h"
#include "gpu/vulkan/acceleration.h"

namespace lambent::gpu {
namespace {

constexpr std::uint32_t marks_per_pool = 64;

struct Scope {
    VkPipelineStageFlags2 stages = 0;
    VkAccessFlags2 accesses = 0;
};

Scope scope_of(Access access, const Capabilities& device) {
    constexpr VkAccessFlags2 shader_read = VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_UNIFORM_READ_BIT;
    constexpr VkAccessFlags2 depth_read = VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT;
    constexpr VkPipelineStageFlags2 depth_tests =
        VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT;
    const VkPipelineStageFlags2 meshes =
        device.mesh_shaders ? VK_PIPELINE_STAGE_2_TASK_SHADER_BIT_EXT | VK_PIPELINE_STAGE_2_MESH_SHADER_BIT_EXT : 0;
    const VkPipelineStageFlags2 computing =
        VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT |
        when(device.ray_pipelines, VK_PIPELINE_STAGE_2_RAY_TRACING_SHADER_BIT_KHR) |
        when(device.accelerates_rays(), VK_PIPELINE_STAGE_2_ACCELERATION_STRUCTURE_BUILD_BIT_KHR);
    const std::pair<Access, Scope> scopes[] = {
        {Access::indirect_read, {VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT, VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT}},
        {Access::index_read, {VK_PIPELINE_STAGE_2_INDEX_INPUT_BIT, VK_ACCESS_2_INDEX_READ_BIT}},
        {Access::vertex_read, {VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT | meshes, shader_read}},
        {Access::fragment_read, {VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT, shader_read}},
        {Access::compute_read, {computing, VK_ACCESS_2_MEMORY_READ_BIT}},
        {Access::copy_read, {VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_READ_BIT}},
        {Access::host_read, {VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT}},
        {Access::depth_read, {depth_tests, depth_read}},
        {Access::compute_write, {computing, VK_ACCESS_2_MEMORY_WRITE_BIT}},
        {Access::fragment_write, {VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT, VK_ACCESS_2_SHADER_WRITE_BIT}},
        {Access::copy_write, {VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT}},
        {Access::color_write,
         {VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
          VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT}},
        {Access::depth_write, {depth_tests, depth_read | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT}},
    };
    Scope all;
    for (const auto& [bit, scope] : scopes) {
        if (any(access & bit)) all = {all.stages | scope.stages, all.accesses | scope.accesses};
    }
    return all;
}

VkBufferImageCopy whole_level(const VulkanImage& image, std::uint32_t level, std::uint64_t offset) {
    const Size size = image.desc.size_of(level);
    return {.bufferOffset = offset,
            .imageSubresource = {image.aspect(), level, 0, 1},
            .imageExtent = {size.width, size.height, 1}};
}

}  // namespace

VulkanCommands::VulkanCommands(Device& device, const std::shared_ptr<Context>& context, PipelineCache& pipelines,
                               const Binder& binder, Queue queue)
    : ticket{queue}, device_(device), context_(*context), pipelines_(pipelines), binder_(binder), cleanup_(context) {
    pool_ = cleanup_.create(vkCreateCommandPool, vkDestroyCommandPool,
                            {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                             context->family_of(queue)});
    const VkCommandBufferAllocateInfo allocate{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                               VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    check(vkAllocateCommandBuffers(context->device, &allocate, &handle_), "allocate a command buffer");
    if (context->adapter.is_lavapipe) {
        no_limit_.emplace(std::make_shared<VulkanBuffer>(context, sizeof(std::uint32_t), Heap::stream, nullptr));
        no_limit_->mapped<std::uint32_t>()[0] = std::numeric_limits<std::int32_t>::max();
        ray_counts_.emplace(std::make_shared<VulkanBuffer>(context, sizeof(glm::uvec3), Heap::stream, nullptr));
    }
}

void VulkanCommands::begin() {
    check(vkResetCommandPool(context_.device, pool_, 0), "reset a command buffer");
    for (VkDescriptorPool pool : descriptor_pools_) vkResetDescriptorPool(context_.device, pool, 0);
    sets_used_ = marks_ = 0;
    turn.reset();
    let_go();
    const VkCommandBufferBeginInfo once{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                        VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkBeginCommandBuffer(handle_, &once), "begin a command buffer");
}

VkCommandBuffer VulkanCommands::end() {
    check(vkEndCommandBuffer(handle_), "record commands");
    return handle_;
}

VkBuffer VulkanCommands::hold(const BufferRange& range) {
    held_.push_back(range.buffer);
    return static_cast<const VulkanBuffer&>(*range.buffer).handle;
}

VulkanImage& VulkanCommands::hold(const std::shared_ptr<Image>& image) {
    held_.push_back(image);
    return static_cast<VulkanImage&>(*image);
}

void VulkanCommands::barriers(std::span<const Barrier> barriers) {
    if (barriers.empty()) return;
    std::vector<VkMemoryBarrier2> memory;
    std::vector<VkImageMemoryBarrier2> images;
    for (const Barrier& barrier : barriers) {
        Scope before = scope_of(barrier.before, context_.adapter.capabilities);
        Scope after = scope_of(barrier.after, context_.adapter.capabilities);
        // A change of layout must still come after the semaphores that were waited for, and before those signalled.
        if (!before.stages) before.stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
        if (!after.stages) after.stages = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
        if (!barrier.image) {
            memory.push_back({VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, nullptr, before.stages, before.accesses, after.stages,
                              after.accesses});
            continue;
        }
        const VulkanImage& image = hold(barrier.image);
        images.push_back({VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                          nullptr,
                          before.stages,
                          before.accesses,
                          after.stages,
                          after.accesses,
                          to_vulkan(barrier.from),
                          to_vulkan(barrier.to),
                          context_.family_of(barrier.from_queue),
                          context_.family_of(barrier.to_queue),
                          image.handle,
                          {image.aspect(), 0, image.desc.levels, 0, 1}});
    }
    const VkDependencyInfo dependency{.sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
                                      .memoryBarrierCount = static_cast<std::uint32_t>(memory.size()),
                                      .pMemoryBarriers = memory.data(),
                                      .imageMemoryBarrierCount = static_cast<std::uint32_t>(images.size()),
                                      .pImageMemoryBarriers = images.data()};
    vkCmdPipelineBarrier2(handle_, &dependency);
}

void VulkanCommands::full_barrier() {
    const VkMemoryBarrier2 all{
        VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,   nullptr,
        VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_WRITE_BIT,
        VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT};
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &all};
    vkCmdPipelineBarrier2(handle_, &dependency);
}

void VulkanCommands::clear(const BufferRange& target) {
    vkCmdFillBuffer(handle_, hold(target), target.offset, target.size, 0);
}

void VulkanCommands::copy(const BufferRange& source, const BufferRange& target, std::span<const Copy> regions) {
    std::vector<VkBufferCopy> copies;
    for (const Copy& region : regions)
        copies.push_back({source.offset + region.from, target.offset + region.to, region.bytes});
    vkCmdCopyBuffer(handle_, hold(source), hold(target), copies.size(), copies.data());
}

void VulkanCommands::copy(const BufferRange& source, const std::shared_ptr<Image>& target) {
    const VulkanImage& image = hold(target);
    std::vector<VkBufferImageCopy> levels;
    for (std::uint64_t offset = source.offset; levels.size() < image.desc.levels;) {
        const std::uint32_t level = levels.size();
        levels.push_back(whole_level(image, level, offset));
        offset += bytes_in(image.desc.size_of(level), image.desc.format);
    }
    vkCmdCopyBufferToImage(handle_, hold(source), image.handle, to_vulkan(Layout::copy_target), levels.size(),
                           levels.data());
}

void VulkanCommands::copy(const std::shared_ptr<Image>& source, const BufferRange& target) {
    const VulkanImage& image = hold(source);
    const VkBufferImageCopy region = whole_level(image, 0, target.offset);
    vkCmdCopyImageToBuffer(handle_, image.handle, to_vulkan(Layout::copy_source), hold(target), 1, &region);
}

void VulkanCommands::copy(const std::shared_ptr<Image>& source, const std::shared_ptr<Image>& target) {
    const VkBufferImageCopy whole = whole_level(hold(source), 0, 0);
    const VkImageCopy region{whole.imageSubresource, {}, whole.imageSubresource, {}, whole.imageExtent};
    vkCmdCopyImage(handle_, hold(source).handle, to_vulkan(Layout::copy_source), hold(target).handle,
                   to_vulkan(Layout::copy_target), 1, &region);
}

void VulkanCommands::present(const std::shared_ptr<Image>& source, const std::shared_ptr<Swapchain>& target) {
    held_.push_back(target);
    turn = static_cast<VulkanScreen&>(*target).acquire();
    if (!turn) return;
    const auto& shown = *turn;
    struct Use {
        VkPipelineStageFlags2 stages;
        VkAccessFlags2 accesses;
        VkImageLayout layout;
    };
    const auto change = [image = shown.image, this](const Use& from, const Use& to) {
        const VkImageMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
                                            .srcStageMask = from.stages,
                                            .srcAccessMask = from.accesses,
                                            .dstStageMask = to.stages,
                                            .dstAccessMask = to.accesses,
                                            .oldLayout = from.layout,
                                            .newLayout = to.layout,
                                            .image = image,
                                            .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
        const VkDependencyInfo dependency{
            .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &barrier};
        vkCmdPipelineBarrier2(handle_, &dependency);
    };
    const auto far_corner = [](Size size) {
        return VkOffset3D{static_cast<int>(size.width), static_cast<int>(size.height), 1};
    };
    constexpr VkImageSubresourceLayers color{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkImageBlit region{color, {{}, far_corner(source->desc.size)}, color, {{}, far_corner(shown.size)}};
    const Use filling{VK_PIPELINE_STAGE_2_BLIT_BIT, VK_ACCESS_2_TRANSFER_WRITE_BIT, to_vulkan(Layout::copy_target)};
    change({shown.other_stages, shown.other_accesses, VK_IMAGE_LAYOUT_UNDEFINED}, filling);
    vkCmdBlitImage(handle_, hold(source).handle, to_vulkan(Layout::copy_source), shown.image, filling.layout, 1,
                   &region, source->desc.size == shown.size ? VK_FILTER_NEAREST : VK_FILTER_LINEAR);
    change(filling, {shown.other_stages, shown.other_accesses, shown.layout});
}

void VulkanCommands::begin_rendering(std::span<const Attachment> colors, const Attachment& depth, const Rect& viewport,
                                     const Rect& area) {
    const auto describe = [&](const Attachment& attachment) -> VkRenderingAttachmentInfo {
        return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                .imageView = attachment.image ? hold(attachment.image).view(0) : VK_NULL_HANDLE,
                .imageLayout = to_vulkan(Layout::attachment),
                .loadOp = attachment.clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
                .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    };
    std::vector attachments{describe(depth)};
    for (const Attachment& color : colors) attachments.push_back(describe(color));
    const VkRect2D rect{{static_cast<int>(area.corner.x), static_cast<int>(area.corner.y)},
                        {area.size.width, area.size.height}};
    const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                    .renderArea = rect,
                                    .layerCount = 1,
                                    .colorAttachmentCount = static_cast<std::uint32_t>(colors.size()),
                                    .pColorAttachments = attachments.data() + 1,
                                    .pDepthAttachment = attachments.data()};
    vkCmdBeginRendering(handle_, &rendering);
    const Vec4 box(viewport.corner, viewport.size.width, viewport.size.height);
    const VkViewport mapping{box.x, box.y, box.z, box.w, 0.0f, 1.0f};
    vkCmdSetViewport(handle_, 0, 1, &mapping);
    vkCmdSetScissor(handle_, 0, 1, &rect);
    set_state({});
}

void VulkanCommands::end_rendering() {
    vkCmdEndRendering(handle_);
}

void VulkanCommands::push_constants(ByteSpan bytes) {
    if (!bytes.empty())
        vkCmdPushConstants(handle_, pipeline_->layout, VK_SHADER_STAGE_ALL, 0, bytes.size(), bytes.data());
}

void VulkanCommands::set_state(const RasterState& state) {
    vkCmdSetDepthTestEnable(handle_, state.depth != DepthTest::off);
    vkCmdSetDepthWriteEnable(handle_, state.depth == DepthTest::write);
    vkCmdSetCullMode(handle_, state.culls_back_faces ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE);
    vkCmdSetFrontFace(handle_, state.mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
}

void VulkanCommands::set_indices(const BufferRange& indices) {
    vkCmdBindIndexBuffer(handle_, hold(indices), indices.offset, VK_INDEX_TYPE_UINT32);
}

void VulkanCommands::build(std::span<const AccelerationBuild> builds) {
    for (const AccelerationBuild& each : builds) held_.push_back(each.target);
    if (!builds.empty()) record_builds(context_, handle_, builds);
}

void VulkanCommands::compact(const std::shared_ptr<Buffer>& built, const std::shared_ptr<Buffer>& target) {
    held_.insert(held_.end(), {built, target});
    const VkCopyAccelerationStructureInfoKHR copy{VK_STRUCTURE_TYPE_COPY_ACCELERATION_STRUCTURE_INFO_KHR, nullptr,
                                                  static_cast<const VulkanAcceleration&>(*built).structure,
                                                  static_cast<const VulkanAcceleration&>(*target).structure,
                                                  VK_COPY_ACCELERATION_STRUCTURE_MODE_COMPACT_KHR};
    context_.rays.copy(handle_, &copy);
}

void VulkanCommands::dispatch(glm::uvec3 groups) {
    if (pipeline_->bind_point == VK_PIPELINE_BIND_POINT_COMPUTE)
        return vkCmdDispatch(handle_, groups.x, groups.y, groups.z);
    const auto& [generate, miss, hit] = pipeline_->shader_regions;
    const VkStridedDeviceAddressRegionKHR no_calls{};
    context_.rays.trace(handle_, &generate, &miss, &hit, &no_calls, ray_group_size * groups.x, groups.y, groups.z);
}

void VulkanCommands::dispatch(const BufferRange& size) {
    VkBuffer buffer = hold(size);
    if (pipeline_->bind_point == VK_PIPELINE_BIND_POINT_COMPUTE)
        return vkCmdDispatchIndirect(handle_, buffer, size.offset);
    const auto& [generate, miss, hit] = pipeline_->shader_regions;
    const VkStridedDeviceAddressRegionKHR no_calls{};
    VkDeviceAddress counts = size.buffer->address + size.offset + sizeof(glm::uvec3);
    if (const auto own = ray_counts_) {
        counts = own->buffer->address;
        full_barrier();
        copy(size, *own, std::array{Copy{sizeof(glm::uvec3), 0, sizeof(glm::uvec3)}});
        full_barrier();
    }
    context_.rays.trace_indirect(handle_, &generate, &miss, &hit, &no_calls, counts);
}

void VulkanCommands::draw(std::uint32_t vertices, std::uint32_t first) {
    vkCmdDraw(handle_, vertices, 1, first, 0);
}

void VulkanCommands::draw_indexed(const IndirectCommands& commands) {
    const std::optional<BufferRange>& count = commands.lower_count ? commands.lower_count : no_limit_;
    if (count && context_.adapter.capabilities.indirect_count) {
        vkCmdDrawIndexedIndirectCount(handle_, hold(commands.first), commands.first.offset, hold(*count), count->offset,
                                      commands.count, commands.stride);
    } else {
        vkCmdDrawIndexedIndirect(handle_, hold(commands.first), commands.first.offset, commands.count, commands.stride);
    }
}

void VulkanCommands::draw_meshes(const IndirectCommands& commands) {
    context_.draw_mesh_tasks(handle_, hold(commands.first), commands.first.offset, commands.count, commands.stride);
}

void VulkanCommands::mark_time() {
    if (context_.adapter.families[context_.family_of(ticket.queue)].timestampValidBits == 0) return;
    const std::size_t pool = marks_ / marks_per_pool;
    if (pool == query_pools_.size()) {
        query_pools_.push_back(cleanup_.create(vkCreateQueryPool, vkDestroyQueryPool,
                                               {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                                .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                                .queryCount = marks_per_pool}));
    }
    const std::uint32_t query = marks_++ % marks_per_pool;
    vkResetQueryPool(context_.device, query_pools_[pool], query, 1);
    vkCmdWriteTimestamp2(handle_, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, query_pools_[pool], query);
}

std::vector<double> VulkanCommands::times() const {
    // Only so many bits of a tick count are valid, so the clock wraps, and a step is taken modulo that.
    const std::uint32_t bits = context_.adapter.families[context_.family_of(ticket.queue)].timestampValidBits;
    const std::uint64_t valid = bits < 64 ? (1ull << bits) - 1 : ~0ull;
    std::uint64_t total = 0;
    std::vector<double> times;
    for (std::uint32_t mark = 0; mark < marks_; ++mark) {
        std::uint64_t ticks = 0;
        check(vkGetQueryPoolResults(context_.device, query_pools_[mark / marks_per_pool], mark % marks_per_pool, 1,
                                    sizeof(ticks), &ticks, sizeof(ticks),
                                    VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
              "read a time");
        total += (ticks - total) & valid;
        times.push_back(static_cast<double>(total) * context_.adapter.properties.limits.timestampPeriod * 1e-6);
    }
    return times;
}

}  // namespace lambent::gpu
