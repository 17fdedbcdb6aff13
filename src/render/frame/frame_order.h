// The order of a frame: every pass, from culling to presentation.
#pragma once

#include "render/features/grading/grading.h"
#include "render/features/shadows/lamp_shadows.h"
#include "render/features/shadows/sun_shadows.h"
#include "render/features/shadows/traced_shadows.h"
#include "render/features/ssao/ssao.h"
#include "render/features/surfels/surfels.h"
#include "render/features/ui/overlay.h"
#include "render/frame/accumulation.h"
#include "render/frame/scene_cache.h"

namespace lambent {

// What a view keeps from one frame for the next.
struct ViewHistory {
    OcclusionHistory occlusion;
    OcclusionHistory overview;
    Ssao ssao;
    ShadowHistory sun_shadows;
    TracedShadowHistory traced_shadows;
    Denoiser caustics;
    Denoiser diffuse;
    Denoiser specular;
    Denoiser glass;
    std::vector<ViewHistory> mirrors;
};

struct FrameHistory {
    ViewHistory main;
    ViewHistory probe_face;
    std::map<Entity, ViewHistory> camera_textures;
    LampShadowHistory lamp_shadows;
    Surfels surfels;
    TableCache color_table;
    // A still's first sample finds these for all.
    double ground_height = 0.0;
    Kept<gpu::Image> ground_shadow;
    Kept<gpu::Image> preview;   // the light of a whole picture, whose bloom its tiles share
    Kept<gpu::Image> panorama;  // the sum of its faces so far
};

// What the frame order hands out to the passes. Each takes only what it needs of it.
struct FrameInputs {
    FrameGraph& graph;
    const Scene& world;
    const Plan& plan;
    const FrameInfo& frame;
    SceneCache& cache;
    const SceneResources& scene;
    const Rasterizer& raster;
    const Tracer& tracer;
    const AmbientLight& ambient;
    View view;  // the main one
};

// What is wanted of one frame.
struct FrameRequest {
    std::vector<View> probe_faces;   // that a probe still needs; the frame draws the first
    const Piece* piece = nullptr;    // null if it draws only that face, and takes no sample
    bool shows_picture = false;      // else it only accumulates
    bool hands_to_denoiser = false;  // the mean of all the samples
    bool shows_denoised = false;     // it takes no sample, and shows what the denoiser has made of that
    bool meters = false;
    bool meters_incident_light = false;
    bool checks_contents = false;
    Size size;  // of the whole picture
    Output output = Output::display;
    bool is_16_bit = false;
    float shutter = 0.0f;  // seconds
    std::span<LayerPicture* const> scene_layers;
};

struct FrameOutputs {
    std::optional<BufferId> meter;
    std::optional<BufferId> incident_meter;
    std::optional<BufferId> contents;
    std::optional<ImageId> picture;
};

FrameOutputs add_frame(const FrameInputs& in, const FrameRequest& request, Accumulation& accumulation,
                       FrameHistory& history);
// The same as far as the main view's light, which it returns.
ImageId add_views_alone(const FrameInputs& in, FrameHistory& history);

}  // namespace lambent
