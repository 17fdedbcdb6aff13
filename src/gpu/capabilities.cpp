#include "gpu/capabilities.h"

#include <cstdlib>

#include "core/text.h"

namespace lambent::gpu {

void Capabilities::require_buffer(std::uint64_t bytes) const {
    if (bytes <= max_buffer_bytes) return;
    throw Error(text("a buffer of {} MB is more than the device's limit of {} MB", bytes >> 20, max_buffer_bytes >> 20),
                Error::Kind::device);
}

std::vector<std::string> feature_names(const Capabilities& can) {
    std::vector<std::string> names;
    for (const auto& [name, present] : {std::pair{"the scalar layout", can.scalar_layout},
                                        {"buffer addresses", can.addresses},
                                        {"64-bit atomics", can.int64_atomics},
                                        {"subgroup operations", can.subgroups},
                                        {"a texture array", can.texture_array},
                                        {"indirect counts", can.indirect_count},
                                        {"primitive ids", can.primitive_ids},
                                        {"wireframe fill", can.wireframe},
                                        {"point sizes", can.point_sizes},
                                        {"32-bit blending", can.float32_blending},
                                        {"anisotropic filtering", can.anisotropy},
                                        {"BC textures", can.block_compression},
                                        {"mesh shaders", can.mesh_shaders},
                                        {"ray queries", can.ray_queries},
                                        {"ray-tracing pipelines", can.ray_pipelines},
                                        {"a compute queue", can.queue_families[1].has_value()},
                                        {"a transfer queue", can.queue_families[2].has_value()}}) {
        if (present) names.emplace_back(name);
    }
    return names;
}

bool is_held_to_baseline() {
    const char* baseline = std::getenv("LAMBENT_BASELINE");
    return baseline && baseline == std::string_view("1");
}

}  // namespace lambent::gpu
