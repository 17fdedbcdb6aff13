// All that shade() reads. A feature makes one of the optional inputs and returns it, and the frame puts it here.
#pragma once

#include "render/shading/inputs/light_2d_records.h"
#include "render/shading/inputs/mirror_records.h"
#include "render/shading/inputs/probe_records.h"
#include "render/shading/inputs/surfel_records.h"
#include "render/shading/lights/view_lights.h"

namespace lambent {

struct Lights2d {
    shader::Lighting2d record{};
    gpu::BufferRange lights;
    gpu::BufferRange cells;
    std::optional<BufferId> shadows;
    // These go by the scene, and not by what is in view.
    bool has_lights = false;
    bool has_shadows = false;
    bool lights_meshes_alone = false;  // they are lit as sprites are
};

struct ProbeAtlas {
    ImageId image;
    gpu::BufferRange probes;
    std::uint32_t count = 0;
};

struct MirrorAtlas {
    std::optional<ImageId> image;  // none if no mirror is in view
    gpu::BufferRange reflections;
};

struct SurfelField {
    BufferId buckets;
    BufferId surfels;
    shader::FieldShape shape{};
    DVec3 origin{0.0};
};

// Visibility and depth, at some of the pixels of a view. That may be of the whole picture, or of the last frame.
struct Occlusion {
    ImageId image;
    DVec3 origin{0.0};  // of that view
    shader::OcclusionMap map{};
};

struct TracedShadows {
    shader::TracedLights lights{};
    std::optional<ImageId> signal;  // none if no such light is in view
};

// What transmissive surfaces look into: a blurred copy of the picture, or what rays have found.
struct Backdrop {
    ImageId light;
    ImageId depths;
    bool is_traced = false;
};

// The light from around that opaque surfaces leave to a later pass. They store the lobes that would answer it.
struct LaterLight {
    bool diffuse_rays = false;
    bool specular_rays = false;
    bool screen_reflections = false;
};

struct Lighting {
    ViewLights lights;
    std::optional<Lights2d> lights_2d;
    std::optional<ProbeAtlas> probes;
    std::optional<MirrorAtlas> mirrors;
    std::optional<SurfelField> surfels;
    std::optional<Occlusion> occlusion;
    std::optional<TracedShadows> traced_shadows;
    std::optional<ImageId> caustics;  // a signal of the traced shadows' shape
    std::optional<Backdrop> backdrop;
    LaterLight later;

    // The source_ bits of what is there.
    std::uint32_t sources() const;
    // The constant that tells a shader of them, or of those among the bits wanted. Whatever reads lamps must know their
    // shapes.
    gpu::Constants constants(std::uint32_t wanted = ~0u) const {
        return {{"sources", sources() & (wanted | shader::source_area_lamps)}};
    }
    // What is absent is blank.
    Slots slots(FrameGraph& graph) const;
};

// What stored_lobes.glsl reads. The opaque pass writes each of the two only if later light needs it.
struct StoredLobes {
    std::optional<ImageId> diffuse;
    std::optional<ImageId> specular;

    // `lobes` is one of the two.
    Slots slots(ImageId depth, std::optional<ImageId> lobes) const {
        return shared(Slots{{"depth", depth}, {"diffuse_lobes", diffuse}, {"lobes", lobes}});
    }
};

}  // namespace lambent
