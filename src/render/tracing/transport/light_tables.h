// The tables by which rays sample the sky, emissive triangles and lamps, the brighter the more often.
#pragma once

#include "render/scene/gpu_scene.h"
#include "render/shading/lights/ambient_light.h"
#include "render/tracing/transport/records.h"

namespace lambent {

class LightTables {
public:
    // Once in a frame. Gives what light_tables.glsl reads.
    Slots flush(FrameGraph& graph, const GpuScene& scene, const Sky* sky);
    bool has_emissive_meshes() const { return has_emissive_meshes_; }

private:
    bool is_behind(const GpuScene& scene) const;

    std::uint64_t sky_ = 0;
    // Of the scene, when the emissive meshes were last found to be right.
    std::optional<std::uint64_t> batch_revision_;
    std::uint64_t material_revision_ = 0;
    std::uint64_t light_revision_ = 0;
    std::uint32_t slot_count_ = 0;
    bool has_emissive_meshes_ = false;
    std::vector<shader::EmissiveMesh> emissive_meshes_;
    shader::LightTables places_{};
    std::uint64_t bytes_ = 0;
    GrowingBuffer tables_;
};

}  // namespace lambent
