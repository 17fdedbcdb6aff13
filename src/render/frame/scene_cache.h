// All that a renderer keeps of a scene from frame to frame: the GPU scene, the drawables, and the caches of features.
#pragma once

#include "render/features/2d/scene_2d.h"
#include "render/features/mirrors/mirrors.h"
#include "render/features/probes/probes.h"
#include "render/features/sky/sky.h"
#include "render/features/ui/widget_assets.h"
#include "render/frame/plan.h"
#include "render/tracing/ray_scene.h"
#include "render/tracing/transport/light_tables.h"

namespace lambent {

struct SceneCache {
    SceneCache(const GpuSceneOptions& options, ShaderBuilds& builds);
    SceneCache(const SceneCache&) = delete;
    SceneCache& operator=(const SceneCache&) = delete;

    // Takes in the changes, or with none the whole scene. New builds are those of users' shaders.
    void sync(const Scene& world, const Settings& settings, std::optional<std::span<const Change>> changes,
              bool has_new_builds);

    SceneSummary summary(const Scene& world) const;
    // That a camera's clip planes must hold.
    Bounds bounds(const Scene& world) const;
    bool shows_cameras(const Scene& world) const;
    std::vector<Entity> cameras_seen_by(const Scene& world, const View& view) const;
    // If the scene has what rays cannot hit.
    void warn_of_untraced(const Scene& world, std::string_view product) const;
    // It grows whenever the scene has something that may need pipelines which nothing before it did.
    std::size_t kinds_seen() const { return gpu.batches().states_seen() + gpu.materials().features_seen(); }

    GpuScene gpu;
    CutterTable cutters;
    Mirrors mirrors;
    std::vector<std::unique_ptr<Drawable>> drawables;
    const Scene2d* scene_2d = nullptr;  // one of those, which also has lights
    Drawable* scans = nullptr;          // another, which no ray hits and no light reaches
    WidgetAssets widgets;
    GlyphAtlas widget_glyphs;
    SkyShader sky_shader;
    Probes probes;
    RayScene rays;
    LightTables light_tables;
};

}  // namespace lambent
