#include "render/scene/growing_buffer.h"

#include <algorithm>

#include "core/text.h"

namespace lambent {

Range RangeAllocator::allocate(std::size_t count) {
    if (count > UINT32_MAX - end_) throw Error("the scene is too large for the device", Error::Kind::device);
    const auto length = static_cast<std::uint32_t>(count);
    const auto gap = std::ranges::find_if(gaps_, [&](const auto& entry) { return entry.second >= length; });
    if (gap == gaps_.end()) return {std::exchange(end_, end_ + length), length};
    const auto [first, room] = *gap;
    gaps_.erase(gap);
    if (room > length) gaps_[first + length] = room - length;
    return {first, length};
}

void RangeAllocator::free(Range range) {
    if (range.count == 0) return;
    if (const auto after = gaps_.extract(range.first + range.count)) range.count += after.mapped();
    if (auto before = gaps_.lower_bound(range.first); before != gaps_.begin()) {
        --before;
        if (before->first + before->second == range.first) {
            range = {before->first, before->second + range.count};
            gaps_.erase(before);
        }
    }
    if (range.first + range.count == end_) {
        end_ = range.first;
    } else {
        gaps_[range.first] = range.count;
    }
}

BufferId GrowingBuffer::flush(FrameGraph& graph, std::string_view name, std::uint64_t bytes) {
    const std::uint64_t capacity = kept_.resource ? kept_.resource->size : 0;
    outgrown_ = {};
    if (bytes > capacity) {
        const std::uint64_t roomy = std::min(capacity / 8 * 12, graph.device.capabilities().max_buffer_bytes);
        outgrown_ = std::exchange(kept_, {graph.device.create_buffer(std::max(bytes, roomy), gpu::Heap::device)});
    }
    const BufferId buffer = graph.import(name, kept_);
    if (outgrown_.resource) {
        const BufferId old = graph.import(name, outgrown_);
        graph.add_copy("upload", gpu::Queue::graphics, {{"", old}, {"", buffer, Mode::write}},
                       [=](const PassContext& pass) {
                           pass.commands.copy(pass[old], pass[buffer], {{gpu::Copy{.bytes = capacity}}});
                       });
    }
    if (writes_.empty()) return buffer;
    // Another queue costs two more submits, which only a long copy is worth.
    constexpr std::uint64_t long_copy_bytes = 16 << 20;
    const std::uint64_t sent = std::ranges::fold_left(
        std::views::keys(writes_) | std::views::transform(&gpu::BufferRange::size), 0uz, std::plus());
    graph.add_copy("upload", sent > long_copy_bytes ? gpu::Queue::transfer : gpu::Queue::graphics,
                   {{"", buffer, Mode::modify}},
                   [buffer, writes = std::exchange(writes_, {})](const PassContext& pass) {
                       for (const auto& [source, regions] : writes) pass.commands.copy(source, pass[buffer], regions);
                   });
    return buffer;
}

void upload_rows(FrameGraph& graph, GrowingBuffer& buffer, ByteSpan rows, std::size_t row_bytes,
                 std::vector<Range>& edited) {
    if (edited.empty()) return;
    constexpr std::uint64_t small_gap = 256;  // bytes that are cheaper to send again than to skip
    std::ranges::sort(edited, {}, &Range::first);
    std::vector<gpu::Copy> regions;
    for (const Range range : std::exchange(edited, {})) {
        const std::uint64_t start = range.first * row_bytes;
        if (regions.empty() || start > regions.back().to + regions.back().bytes + small_gap) {
            regions.push_back({regions.empty() ? 0 : regions.back().from + regions.back().bytes, start});
        }
        regions.back().bytes = std::max(regions.back().bytes, start + range.count * row_bytes - regions.back().to);
    }
    gpu::BufferRange staging = graph.device.scratch(regions.back().from + regions.back().bytes);
    for (const gpu::Copy& region : regions)
        std::memcpy(&staging.mapped<std::uint8_t>()[region.from], &rows[region.to], region.bytes);
    buffer.write(std::move(staging), std::move(regions));
}

}  // namespace lambent
