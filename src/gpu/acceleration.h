// The device's own structures for tracing rays.
#pragma once

#include "gpu/resources.h"

namespace lambent::gpu {

// A ray generation shader is dispatched as a compute shader with groups of this size would be.
inline constexpr std::uint32_t ray_group_size = 64;

struct AccelerationDesc {
    bool is_top = false;
    std::uint32_t count = 0;  // of instances, or of triangles
    std::uint32_t vertex_count = 0;
    bool refits = false;
    bool compacts = false;  // once it is built, Device::create_compacted can be asked
};

// To passes and barriers it is a buffer.
struct Acceleration {
    std::shared_ptr<Buffer> buffer;
    std::uint64_t reference = 0;      // by which an instance names it
    std::uint64_t scratch_bytes = 0;  // that a build or a refit needs, wherever they start
};

// All are addresses.
struct AccelerationBuild {
    std::shared_ptr<Buffer> target;
    std::uint64_t items = 0;      // AccelerationInstances, or three 32-bit indices for each triangle
    std::uint64_t positions = 0;  // three floats for each vertex
    std::uint64_t scratch = 0;
    bool is_refit = false;
};

// Without it, a ray that culls back faces passes through those of the instance.
inline constexpr std::uint32_t hit_from_behind = 1 << 24;

struct AccelerationInstance {
    glm::mat3x4 rows;           // of its transform, which must have an inverse
    std::uint32_t id_and_mask;  // 24 bits that a hit reports, and above them 8 of which a ray must ask for one
    std::uint32_t options;      // zero, or hit_from_behind
    std::uint64_t reference;
};

}  // namespace lambent::gpu
