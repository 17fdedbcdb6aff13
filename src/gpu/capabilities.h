#pragma once

#include "gpu/resources.h"
#include "lambent/renderer.h"

namespace lambent::gpu {

inline constexpr std::uint32_t baseline_bindings = 16;  // of storage buffers in a stage, and of images
inline constexpr std::uint32_t most_textures = 16384;

// What a device may lack. Everything can be drawn without any of them: that is the baseline.
struct OptionalFeatures {
    bool scalar_layout = false;  // with room for 24 storage buffers in a stage, and SPIR-V 1.6
    bool addresses = false;      // of buffers, with 64-bit integers
    bool int64_atomics = false;
    bool subgroups = false;      // ballots and arithmetic, in compute and fragment shaders
    bool texture_array = false;  // indexed freely
    bool indirect_count = false;
    bool primitive_ids = false;  // a fragment can tell which triangle of which draw it is of
    bool wireframe = false;
    bool point_sizes = false;
    bool float32_blending = false;  // and filtering
    bool anisotropy = false;
    bool block_compression = false;
    bool mesh_shaders = false;
    bool ray_queries = false;
    bool ray_pipelines = false;
};

struct Capabilities : OptionalFeatures {
    DeviceInfo info;
    std::array<std::optional<std::uint32_t>, queue_count> queue_families;
    std::uint32_t max_image_side = 0;
    float vertex_snap = 1.0f / 256.0f;  // pixels; the rasteriser rounds vertices to this
    std::uint32_t max_textures = 0;
    std::uint32_t max_stage_buffers = 0;  // storage buffers that one shader may use
    std::uint32_t max_stage_images = 0;   // beside the texture array
    std::uint64_t max_buffer_bytes = 0;
    std::uint64_t max_bound_bytes = 0;  // of a buffer that shaders reach by name

    bool accelerates_rays() const { return ray_queries || ray_pipelines; }
    // A data-centre GPU, known by having ray-tracing pipelines but no ray queries. Few of its cores can shade
    // fragments.
    bool prefers_compute() const { return !info.is_cpu && ray_pipelines && !ray_queries; }
    // Throws if it is too large.
    void require_buffer(std::uint64_t bytes) const;
};

// For DeviceInfo::features.
std::vector<std::string> feature_names(const Capabilities& can);
// With $LAMBENT_BASELINE set to 1, a device has none of the optional features.
bool is_held_to_baseline();

// The shaders that a device is given.
struct ShaderLibrary {
    std::span<const NamedSpirv> precompiled;  // for a device that has every feature
    // Gives no words if the precompiled one suits the device.
    std::function<std::vector<std::uint32_t>(const Capabilities&, std::string_view name)> compile;
};

}  // namespace lambent::gpu
