#pragma once

#include "render/shading/lighting.h"
#include "render/tracing/tracer.h"
#include "render/tracing/transport/records.h"

namespace lambent {

// What lights the surfaces that rays hit.
struct HitLighting {
    Lighting lighting;  // with the lamps of the whole scene
    Slots tables;       // from LightTables
    bool has_emissive_meshes = false;

    // Gives them to a pass whose shader includes light_tables.glsl. It is told of those source_ bits at most.
    ComputePass applied_to(FrameGraph& graph, ComputePass pass, std::uint32_t sources) const {
        pass.pipeline.constants =
            pass.pipeline.constants + lighting.constants(sources) +
            gpu::Constants{{"has_emissive_meshes", has_emissive_meshes}} +
            shared(gpu::Constants{{"has_lamp_tree", lighting.lights.record.lamp_count > shader::most_listed_lamps}});
        pass.slots = pass.slots + tables + lighting.slots(graph);
        return pass;
    }
};

// For a shader that includes gathering.glsl. At a hit, shade() gives the light from around. Suns and lamps get rays,
// and fog lies before the eye alone.
inline constexpr std::uint32_t gathered_sources =
    shader::source_sky | shader::source_hemisphere | shader::source_surfels | shader::source_caustics_at_hits;

}  // namespace lambent
