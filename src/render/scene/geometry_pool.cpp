#include "render/scene/geometry_pool.h"

#include <algorithm>
#include <glm/gtc/packing.hpp>

#include "assets/geometry.h"
#include "core/math.h"
#include "core/parallel.h"
#include "render/scene/deform_records.h"
#include "render/scene/levels.h"
#include "render/scene/meshlets.h"

namespace lambent {
namespace {

static_assert(sizeof(shader::Meshlet) == sizeof(std::uint32_t) * shader::meshlet_words);
static_assert(max_levels == shader::max_level_count);

// Below this, simplifying saves less than another draw costs.
constexpr std::size_t fewest_indices_to_simplify = 3 * 64;

// Lays arrays out one after another. Run with no words, it only measures them.
struct Packer {
    std::span<std::uint32_t> words;
    std::size_t first = 0;  // the place in the pool of words[0]
    std::size_t used = 0;

    template <class T, class Convert = std::identity>
    std::uint32_t add(const std::vector<T>& items, const Convert& convert = {}) {
        using Packed = std::remove_cvref_t<std::invoke_result_t<Convert, const T&>>;
        if (items.empty()) return 0;
        const std::size_t at = std::exchange(used, used + items.size() * sizeof(Packed) / 4);
        if (!words.empty()) std::ranges::transform(items, reinterpret_cast<Packed*>(&words[at]), convert);
        return first + at;
    }
};

std::uint32_t pack_direction(const Vec3& direction) {
    return glm::packSnorm2x16(octahedral_from_direction(normalize_or(direction, Vec3(0, 1, 0))));
}

void pack_vertices(Packer& packer, PooledGeometry& pooled) {
    const Geometry& geometry = *pooled.source->geometry;
    pooled.streams = {
        packer.add(geometry.positions),
        packer.add(geometry.normals, pack_direction),
        packer.add(geometry.tangents,
                   [](const Vec4& tangent) { return (pack_direction(tangent) & ~1u) | (tangent.w < 0.0f); }),
        {packer.add(geometry.uvs[0]), packer.add(geometry.uvs[1])},
        packer.add(geometry.colors, [](const Vec4& color) { return glm::packHalf(color); })};
    pooled.joint_weights = packer.add(geometry.joint_weights);
    pooled.dual_quaternion_shares = packer.add(geometry.dual_quaternion_shares);
    pooled.morph_targets.clear();
    for (const MorphTarget& target : geometry.morph_targets) {
        pooled.morph_targets.push_back(
            {packer.add(target.positions), packer.add(target.normals), packer.add(target.tangents)});
    }
}

shader::Level pack_level(Packer& packer, const std::vector<std::uint32_t>& plain, const Meshlets& built, float error) {
    const std::vector<std::uint32_t>& indices = built.meshlets.empty() ? plain : built.indices;
    const std::uint32_t first_index = packer.add(indices);
    const std::uint32_t vertices = packer.add(built.vertices);
    const std::uint32_t triangles = packer.add(built.triangles);
    const std::uint32_t first_meshlet = packer.add(built.meshlets, [&](const Meshlet& meshlet) {
        return shader::Meshlet{meshlet.center,
                               meshlet.radius,
                               meshlet.cone_axis,
                               meshlet.cone_cutoff,
                               vertices + meshlet.first_vertex,
                               meshlet.vertex_count,
                               triangles + meshlet.first_triangle,
                               meshlet.triangle_count,
                               first_index + 3 * meshlet.first_triangle};
    });
    return {first_index, static_cast<std::uint32_t>(indices.size()), first_meshlet,
            static_cast<std::uint32_t>(built.meshlets.size()), error};
}

// What one geometry lacks on the device.
struct Job {
    PooledGeometry* target = nullptr;
    bool is_new = false;
    bool simplifies = false;
    bool has_squares = false;  // for points, on a device that has no point sizes
    std::vector<Level> coarser;
    std::array<Meshlets, max_levels> meshlets;
    Packer packer;

    void build(bool with_meshlets) {
        const Geometry& geometry = *target->source->geometry;
        if (simplifies) coarser = simplify_levels(geometry);
        if (!with_meshlets || geometry.topology != Topology::triangles) return;
        if (is_new) meshlets[0] = build_meshlets(geometry.positions, geometry.indices);
        for (std::size_t i = 0; i < coarser.size(); ++i)
            meshlets[i + 1] = build_meshlets(geometry.positions, coarser[i].indices);
    }

    // As indexed.vert reads them.
    shader::Level pack_indices(const std::vector<std::uint32_t>& indices, const Meshlets& built, float error) {
        if (!has_squares) return pack_level(packer, indices, built, error);
        std::vector<std::uint32_t> corners;
        corners.reserve(6 * indices.size());
        for (const std::uint32_t index : indices) {
            for (const std::uint32_t corner : {0, 2, 1, 1, 2, 3}) corners.push_back(4 * index + corner);
        }
        return pack_level(packer, corners, built, error);
    }

    void pack() {
        target->levels.resize(1 + coarser.size());
        if (is_new) {
            pack_vertices(packer, *target);
            target->levels[0] = pack_indices(target->source->geometry->indices, meshlets[0], 0.0f);
        }
        for (std::size_t i = 0; i < coarser.size(); ++i) {
            target->levels[i + 1] = pack_indices(coarser[i].indices, meshlets[i + 1], coarser[i].error);
        }
    }
};

}  // namespace

GeometryPool::GeometryPool(bool with_meshlets) : with_meshlets_(with_meshlets) {
    words_.allocate(1);  // place 0 stands for no stream
}

PooledGeometry& GeometryPool::acquire(const std::shared_ptr<const GeometryBounds>& source) {
    PooledGeometry& geometry = geometries_[source->geometry.get()];
    if (!geometry.source) geometry = {source, record_indices_.allocate(1).first};
    if (!geometry.simplified && (touched_.empty() || touched_.back() != source->geometry.get()))
        touched_.push_back(source->geometry.get());
    ++geometry.users;
    return geometry;
}

void GeometryPool::release(PooledGeometry& geometry) {
    if (--geometry.users == 0) touched_.push_back(geometry.source->geometry.get());
}

DeformedGeometry GeometryPool::acquire_deformed(const PooledGeometry& geometry) {
    return {record_indices_.allocate(1).first,
            words_.allocate(shader::deformed_words * geometry.source->geometry->positions.size())};
}

void GeometryPool::release(const DeformedGeometry& deformed) {
    record_indices_.free({deformed.record, 1});
    words_.free(deformed.range);
}

bool GeometryPool::prepare(gpu::Device& device, std::size_t lod_min_copies) {
    if (std::exchange(lod_min_copies_, lod_min_copies) > lod_min_copies)
        touched_.append_range(std::views::keys(geometries_));
    std::ranges::sort(touched_, {}, [&](const Geometry* key) { return geometries_.at(key).record; });
    touched_.erase(std::ranges::unique(touched_).begin(), touched_.end());

    std::vector<Job> jobs;
    for (const Geometry* key : std::exchange(touched_, {})) {
        PooledGeometry& geometry = geometries_.at(key);
        if (geometry.users == 0) {
            for (const Range range : geometry.ranges) words_.free(range);
            record_indices_.free({geometry.record, 1});
            geometries_.erase(key);
            continue;
        }
        const bool simplifies = !geometry.simplified && geometry.copies >= lod_min_copies &&
                                key->indices.size() >= fewest_indices_to_simplify;
        geometry.simplified |= simplifies;
        if (geometry.levels.empty() || simplifies)
            jobs.push_back({&geometry, geometry.levels.empty(), simplifies,
                            key->topology == Topology::points && !device.capabilities().point_sizes});
    }
    if (jobs.empty()) return false;

    parallel_for(jobs.size(), [&](std::size_t i) { jobs[i].build(with_meshlets_); });
    for (Job& job : jobs) {
        job.pack();
        if (job.packer.used == 0) continue;
        const Range range = job.target->ranges.emplace_back(words_.allocate(job.packer.used));
        const gpu::BufferRange staging = device.staging(4ull * range.count);
        buffer_.write(staging, {{0, 4ull * range.first, staging.size}});
        job.packer = {staging.mapped<std::uint32_t>(), range.first};
    }
    parallel_for(jobs.size(), [&](std::size_t i) { jobs[i].pack(); });
    for (const Job& job : jobs) {
        const Bounds& bounds = job.target->source->rest;
        records_.set(job.target->record, {job.target->streams, bounds.center(), bounds.half_size(), 1.0f, 0,
                                          point_width(*job.target->source->geometry)});
    }
    return true;
}

const shader::Streams& GeometryPool::pose(const DeformedGeometry& deformed, const PooledGeometry& geometry,
                                          const Bounds& bounds, float scale) {
    const std::uint32_t vertices = deformed.range.count / shader::deformed_words;
    shader::Streams streams = geometry.streams;
    streams.positions = deformed.range.first;
    if (streams.normals) streams.normals = deformed.range.first + 3 * vertices;
    if (streams.tangents) streams.tangents = deformed.range.first + 4 * vertices;
    records_.set(deformed.record,
                 {streams, bounds.center(), bounds.half_size(), scale, 1, point_width(*geometry.source->geometry)});
    return records_[deformed.record].streams;
}

GeometryPool::Buffers GeometryPool::flush(FrameGraph& graph) {
    return {buffer_.flush(graph, "pool", 4ull * words_.end()), records_.flush(graph, "geometries")};
}

}  // namespace lambent
