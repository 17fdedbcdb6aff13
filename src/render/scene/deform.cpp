#include "render/scene/deform.h"

#include "assets/geometry.h"

namespace lambent {
namespace {

shader::DualJoint record_of(const Mat4& joint) {
    const auto [real, dual, stretch] = dual_joint_of(joint);
    const auto xyzw = [](const Quat& q) { return Vec4(q.x, q.y, q.z, q.w); };
    return {xyzw(real), xyzw(dual), {stretch[0], stretch[1], stretch[2]}};
}

}  // namespace

void Deformations::add(const PooledGeometry& geometry, const shader::Streams& target,
                       std::span<const Mat4> part_from_bind, std::span<const float> morph_weights) {
    const Geometry& source = *geometry.source->geometry;
    shader::DeformJob job{
        .source = geometry.streams,
        .target = target,
        .vertex_count = static_cast<std::uint32_t>(source.positions.size()),
        .joint_weights = geometry.joint_weights,
        .weights_per_vertex = static_cast<std::uint32_t>(part_from_bind.empty() ? 0 : weights_per_vertex(source)),
        .first_joint = static_cast<std::uint32_t>(joints_.size()),
        .first_morph = static_cast<std::uint32_t>(morphs_.size()),
        .dual_quaternion_shares = geometry.dual_quaternion_shares,
        .first_dual_joint = static_cast<std::uint32_t>(dual_joints_.size())};
    if (job.dual_quaternion_shares != 0) dual_joints_.append_range(part_from_bind | std::views::transform(record_of));
    for (const Mat4& joint : part_from_bind) joints_.emplace_back(joint);
    for (const auto& [offsets, weight] : std::views::zip(geometry.morph_targets, morph_weights)) {
        if (weight != 0.0f) morphs_.push_back({offsets, weight});
    }
    job.morph_count = morphs_.size() - job.first_morph;
    for (std::uint32_t first = 0; first < job.vertex_count; first += shader::deform_group_size)
        chunks_.emplace_back(jobs_.size(), first);
    jobs_.push_back(job);
}

void Deformations::add_pass(FrameGraph& graph, const Slots& geometry, BufferId pool) const {
    if (chunks_.empty()) return;
    graph.add_compute({.name = "deform",
                       .pipeline = {{"scene/deform.comp"}},
                       .slots = geometry + Slots{{"", pool, Mode::modify},
                                                 {"jobs", graph.upload(bytes_of(jobs_))},
                                                 {"chunks", graph.upload(bytes_of(chunks_))},
                                                 {"joints", graph.upload(bytes_of(joints_))},
                                                 {"morphs", graph.upload(bytes_of(morphs_))},
                                                 {"dual_joints", graph.upload(bytes_of(dual_joints_))}},
                       .groups = chunks_.size()});
}

}  // namespace lambent
