#pragma once

#include <unordered_map>

#include "render/scene/batch_records.h"
#include "render/scene/growing_buffer.h"
#include "render/scene/records.h"
#include "scene/pose.h"

namespace lambent {

// A geometry, and where the pool has its parts.
struct PooledGeometry {
    std::shared_ptr<const GeometryBounds> source;
    std::uint32_t record = 0;
    shader::Streams streams{};
    std::uint32_t joint_weights = 0;
    std::uint32_t dual_quaternion_shares = 0;
    std::vector<glm::uvec3> morph_targets;  // positions, normals, tangents
    std::vector<shader::Level> levels;      // finest first; empty until it is uploaded
    bool simplified = false;
    std::size_t users = 0;
    std::size_t copies = 0;
    std::vector<Range> ranges;
};

// Room for one mesh's own positions, normals and tangents, and the last frame's positions.
struct DeformedGeometry {
    std::uint32_t record = 0;
    Range range;
};

// Every vertex, index and meshlet of the scene, in one buffer of words.
class GeometryPool {
public:
    explicit GeometryPool(bool with_meshlets);

    PooledGeometry& acquire(const std::shared_ptr<const GeometryBounds>& source);
    void release(PooledGeometry& geometry);
    DeformedGeometry acquire_deformed(const PooledGeometry& geometry);
    void release(const DeformedGeometry& deformed);

    // Uploads what is new, and builds levels of detail for what has at least that many copies. Says whether it did any.
    bool prepare(gpu::Device& device, std::size_t lod_min_copies);
    // Once it is prepared: points a deformed geometry's record at its room, and gives it the bounds of its pose.
    const shader::Streams& pose(const DeformedGeometry& deformed, const PooledGeometry& geometry, const Bounds& bounds,
                                float scale);

    const shader::Geometry& record(std::uint32_t index) const { return records_[index]; }
    std::uint64_t address() const { return buffer_.address(); }
    std::uint32_t word_count() const { return words_.end(); }
    struct Buffers {
        BufferId words;
        BufferId records;
    };
    Buffers flush(FrameGraph& graph);

private:
    bool with_meshlets_;
    std::unordered_map<const Geometry*, PooledGeometry> geometries_;
    std::vector<const Geometry*> touched_;  // acquired or released since the last prepare
    std::size_t lod_min_copies_ = 0;
    RangeAllocator words_;
    GrowingBuffer buffer_;
    RangeAllocator record_indices_;
    Table<shader::Geometry> records_;
};

}  // namespace lambent
