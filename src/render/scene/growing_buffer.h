// Device buffers that grow with the scene, and are updated only where it changed.
#pragma once

#include <cstring>
#include <map>

#include "graph/frame_graph.h"

namespace lambent {

struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

// Hands out ranges of indices, lowest first.
class RangeAllocator {
public:
    Range allocate(std::size_t count);
    void free(Range range);
    // One past the highest index in use.
    std::uint32_t end() const { return end_; }

private:
    std::map<std::uint32_t, std::uint32_t> gaps_;  // first to count; none touches another
    std::uint32_t end_ = 0;
};

class GrowingBuffer {
public:
    // Writes between two flushes must not overlap.
    void write(gpu::BufferRange source, std::vector<gpu::Copy> regions) {
        writes_.emplace_back(std::move(source), std::move(regions));
    }
    // Adds the passes that make it this large and bring it up to date.
    BufferId flush(FrameGraph& graph, std::string_view name, std::uint64_t bytes);
    std::uint64_t address() const { return kept_.resource->address; }

private:
    Kept<gpu::Buffer> kept_;
    Kept<gpu::Buffer> outgrown_;
    std::vector<std::pair<gpu::BufferRange, std::vector<gpu::Copy>>> writes_;
};

// Uploads the rows of a table that `edited` names, and empties that list.
void upload_rows(FrameGraph& graph, GrowingBuffer& buffer, ByteSpan rows, std::size_t row_bytes,
                 std::vector<Range>& edited);

// An array on the device, with a copy on the host.
template <class Row>
class Table {
public:
    const Row& operator[](std::uint32_t index) const { return rows_[index]; }
    std::uint64_t address() const { return buffer_.address(); }

    void set(std::uint32_t index, const Row& row) {
        if (index >= rows_.size()) rows_.resize(index + 1);
        rows_[index] = row;
        if (!edited_.empty() && edited_.back().first + edited_.back().count == index) {
            ++edited_.back().count;
        } else {
            edited_.push_back({index, 1});
        }
    }

    void assign(std::vector<Row> rows) {
        rows_ = std::move(rows);
        edited_.assign(!rows_.empty(), {0, static_cast<std::uint32_t>(rows_.size())});
    }

    BufferId flush(FrameGraph& graph, std::string_view name) {
        upload_rows(graph, buffer_, bytes_of(rows_), sizeof(Row), edited_);
        return buffer_.flush(graph, name, std::max(rows_.size(), 1uz) * sizeof(Row));
    }

private:
    std::vector<Row> rows_;
    std::vector<Range> edited_;
    GrowingBuffer buffer_;
};

}  // namespace lambent
