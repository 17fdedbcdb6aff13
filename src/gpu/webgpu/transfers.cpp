// How a command list copies, and how what it needs gets from the host to the device and back.
#include <cstring>
#include <ranges>

#include "core/math.h"
#include "gpu/webgpu/commands.h"

namespace lambent::gpu::webgpu {
namespace {

constexpr std::uint32_t most_marks = 1024;
const WGPUBufferUsage for_uploads = WGPUBufferUsage_MapWrite | WGPUBufferUsage_CopySrc;

// An image's level in a buffer, whose rows WebGPU wants padded.
struct Rows {
    Rows(Size size, Format format)
        : extent{size.width, size.height, 1},
          length(bytes_in({size.width, 1}, stored_as(format))),
          pitch(divide_up(length, 256u) * 256) {}

    std::uint64_t bytes() const { return std::uint64_t{pitch} * extent.height; }
    WGPUTexelCopyBufferInfo in(WGPUBuffer buffer, std::uint64_t offset = 0) const {
        return {{offset, pitch, extent.height}, buffer};
    }

    WGPUExtent3D extent;
    std::uint32_t length;
    std::uint32_t pitch;
};

void unpack(const std::uint8_t* padded, const ImageDesc& image, std::uint8_t* packed) {
    const Rows rows(image.size, image.format);
    for (std::uint32_t y = 0; y < image.size.height; ++y, padded += rows.pitch) {
        std::uint8_t* row = packed + bytes_in({image.size.width, y}, image.format);
        if (image.format != Format::rgba16) {
            std::memcpy(row, padded, rows.length);
            continue;
        }
        std::ranges::transform(std::span(reinterpret_cast<const float*>(padded), rows.length / sizeof(float)),
                               reinterpret_cast<std::uint16_t*>(row),
                               [](float value) { return std::lround(65535.0f * std::clamp(value, 0.0f, 1.0f)); });
    }
}

using Counter = std::shared_ptr<std::atomic<int>>;

// For a callback's user data. The list may be gone before the callback comes.
void* count_up(const Counter& counter) {
    ++*counter;
    return new Counter(counter);
}

void count_down(void* counter) {
    --**std::unique_ptr<Counter>(static_cast<Counter*>(counter));
}

}  // namespace

WGPUBuffer WebCommands::use(const BufferRange& range) {
    if (range.buffer->mapped) {
        auto& [first, end] = to_send_.try_emplace(range.buffer, range.offset, range.offset).first->second;
        first = std::min(first, range.offset);
        end = std::max(end, range.offset + range.size);
    }
    held_.push_back(range.buffer);
    return static_cast<WebBuffer&>(*range.buffer).handle();
}

WebImage& WebCommands::use(const std::shared_ptr<Image>& image) {
    held_.push_back(image);
    return static_cast<WebImage&>(*image);
}

WGPUBuffer WebCommands::staging(std::uint64_t bytes, WGPUBufferUsage usage,
                                const std::function<void(std::uint8_t*)>& fill) {
    const std::shared_ptr buffer = context_->create_buffer(bytes, usage, true);
    fill(static_cast<std::uint8_t*>(WGPU(BufferGetMappedRange)(buffer.get(), 0, WGPU(BufferGetSize)(buffer.get()))));
    WGPU(BufferUnmap)(buffer.get());
    held_.push_back(buffer);
    return buffer.get();
}

WGPUBuffer WebCommands::staging(const BufferRange& mapped, WGPUBufferUsage usage) {
    return staging(mapped.size, usage,
                   [&](std::uint8_t* bytes) { std::ranges::copy(mapped.mapped<std::uint8_t>(), bytes); });
}

void WebCommands::clear(const BufferRange& target) {
    WGPU(CommandEncoderClearBuffer)(encoder_.get(), use(target), target.offset, target.size);
}

void WebCommands::copy_to_host(WGPUBuffer source, std::uint64_t offset, const BufferRange& target) {
    deliveries_.push_back(
        {context_->create_buffer(target.size, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst), target});
    WGPU(CommandEncoderCopyBufferToBuffer)(encoder_.get(), source, offset, deliveries_.back().buffer.get(), 0,
                                           target.size);
}

void WebCommands::copy(const BufferRange& source, const BufferRange& target, std::span<const Copy> regions) {
    const bool is_staged = source.buffer->mapped;
    WGPUBuffer from = is_staged ? staging(source, for_uploads) : use(source);
    for (const Copy& region : regions) {
        const std::uint64_t start = (is_staged ? 0 : source.offset) + region.from;
        const BufferRange to(target.buffer, target.offset + region.to, region.bytes);
        to.buffer->mapped
            ? copy_to_host(from, start, to)
            : WGPU(CommandEncoderCopyBufferToBuffer)(encoder_.get(), from, start, use(to), to.offset, to.size);
    }
}

void WebCommands::copy(const BufferRange& source, const std::shared_ptr<Image>& target) {
    const ImageDesc& desc = target->desc;
    for (std::uint32_t level = 0; level < desc.levels; ++level) {
        const Rows rows(desc.size_of(level), desc.format);
        const std::uint8_t* packed = source.mapped<std::uint8_t>().data() + desc.bytes_before(level);
        const WGPUTexelCopyBufferInfo from = rows.in(staging(rows.bytes(), for_uploads, [&](std::uint8_t* padded) {
            for (std::uint64_t y = 0; y < rows.extent.height; ++y)
                std::memcpy(padded + y * rows.pitch, packed + y * rows.length, rows.length);
        }));
        const WGPUTexelCopyTextureInfo to = use(target).level(level);
        WGPU(CommandEncoderCopyBufferToTexture)(encoder_.get(), &from, &to, &rows.extent);
    }
}

void WebCommands::copy(const std::shared_ptr<Image>& source, const BufferRange& target) {
    const Rows rows(source->desc.size, source->desc.format);
    deliveries_.push_back({context_->create_buffer(rows.bytes(), WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst),
                           target, source->desc});
    const WGPUTexelCopyTextureInfo from = use(source).level(0);
    const WGPUTexelCopyBufferInfo to = rows.in(deliveries_.back().buffer.get());
    WGPU(CommandEncoderCopyTextureToBuffer)(encoder_.get(), &from, &to, &rows.extent);
}

void WebCommands::copy(const std::shared_ptr<Image>& source, const std::shared_ptr<Image>& target) {
    const Rows rows(source->desc.size, source->desc.format);
    const WGPUTexelCopyTextureInfo from = use(source).level(0);
    const WGPUTexelCopyTextureInfo to = use(target).level(0);
    if (source->desc.format == target->desc.format)
        return WGPU(CommandEncoderCopyTextureToTexture)(encoder_.get(), &from, &to, &rows.extent);
    const std::shared_ptr buffer =
        context_->create_buffer(rows.bytes(), WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst);
    held_.push_back(buffer);
    const WGPUTexelCopyBufferInfo between = rows.in(buffer.get());
    WGPU(CommandEncoderCopyTextureToBuffer)(encoder_.get(), &from, &between, &rows.extent);
    WGPU(CommandEncoderCopyBufferToTexture)(encoder_.get(), &between, &to, &rows.extent);
}

void WebCommands::mark_time() {
    if (!context_->adapter.has(WGPUNativeFeature_TimestampQueryInsideEncoders) || mark_count_ == most_marks) return;
    const WGPUQuerySetDescriptor desc{.type = WGPUQueryType_Timestamp, .count = most_marks};
    if (!marks_) marks_ = checked(WGPU(DeviceCreateQuerySet)(context_->device(), &desc), "time the passes");
    WGPU(CommandEncoderWriteTimestamp)(encoder_.get(), marks_.get(), mark_count_++);
}

std::vector<double> WebCommands::times() const {
    if (!marks_) return {};
    const double period = WGPU(QueueGetTimestampPeriod)(context_->queue()) * 1e-6;
    const auto in_milliseconds = [&](std::uint64_t ticks) { return static_cast<double>(ticks) * period; };
    return {std::from_range, std::views::transform(ticks_.mapped<std::uint64_t>(), in_milliseconds)};
}

WGPUSubmissionIndex WebCommands::submit() {
    if (marks_) {
        ticks_ = equipment_.device.create_buffer(sizeof(std::uint64_t) * mark_count_, Heap::readback);
        const std::shared_ptr resolved =
            context_->create_buffer(ticks_.size, WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc);
        held_.push_back(resolved);
        WGPU(CommandEncoderResolveQuerySet)(encoder_.get(), marks_.get(), 0, mark_count_, resolved.get(), 0);
        copy_to_host(resolved.get(), 0, ticks_);
    }
    // wgpu aborts if it is given commands that it has found fault with.
    const Owned<WGPUCommandBuffer> finished =
        checked(WGPU(CommandEncoderFinish)(encoder_.get(), nullptr), "record commands");
    context_->require_alive();

    const std::lock_guard lock(context_->submit_mutex);
    for (const auto& [buffer, span] : to_send_) {
        const std::uint64_t first = span.first / 4 * 4;
        WGPU(QueueWriteBuffer)(context_->queue(), static_cast<WebBuffer&>(*buffer).handle(), first,
                               buffer->mapped + first, divide_up<std::uint64_t>(span.second - first, 4) * 4);
    }
    check("send a frame's data");
    WGPUCommandBuffer handle = finished.get();
    const WGPUSubmissionIndex index = WGPU(QueueSubmitForIndex)(context_->queue(), 1, &handle);
    WGPU(QueueOnSubmittedWorkDone)(context_->queue(),
                                   {nullptr, WGPUCallbackMode_AllowSpontaneous,
                                    [](auto, void* counter, void*) { count_down(counter); }, count_up(awaited_)});
    for (const Delivery& delivery : deliveries_) {
        WGPU(BufferMapAsync)(delivery.buffer.get(), WGPUMapMode_Read, 0, WGPU(BufferGetSize)(delivery.buffer.get()),
                             {nullptr, WGPUCallbackMode_AllowSpontaneous,
                              [](auto, auto, void* counter, void*) { count_down(counter); }, count_up(awaited_)});
    }
    if (shown_) std::exchange(shown_, {})->present();
    held_.clear();
    to_send_.clear();
    bound_ = {};
    pushed_ = {};
    return index;
}

void WebCommands::deliver() {
    context_->require_alive();
    for (const auto& [buffer, target, image] : std::exchange(deliveries_, {})) {
        const auto* bytes = static_cast<const std::uint8_t*>(
            WGPU(BufferGetConstMappedRange)(buffer.get(), 0, WGPU(BufferGetSize)(buffer.get())));
        std::uint8_t* into = target.buffer->mapped + target.offset;
        if (image) unpack(bytes, *image, into);
        if (!image) std::memcpy(into, bytes, target.size);
        WGPU(BufferUnmap)(buffer.get());
    }
}

}  // namespace lambent::gpu::webgpu
