// Morphing and skinning. They run once for each change of pose, and every pass reads the result from the pool.
#pragma once

#include "render/scene/deform_records.h"
#include "render/scene/geometry_pool.h"

namespace lambent {

class Deformations {
public:
    void add(const PooledGeometry& geometry, const shader::Streams& target, std::span<const Mat4> part_from_bind,
             std::span<const float> morph_weights);
    // Adds one pass for all of them. It writes into the pool.
    void add_pass(FrameGraph& graph, const Slots& geometry, BufferId pool) const;

private:
    std::vector<shader::DeformJob> jobs_;
    std::vector<glm::uvec2> chunks_;  // for each workgroup, its job and first vertex
    std::vector<glm::mat4x3> joints_;
    std::vector<shader::DualJoint> dual_joints_;
    std::vector<shader::Morph> morphs_;
};

}  // namespace lambent
