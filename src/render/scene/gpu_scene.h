// The scene as the device has it: geometry, instances, materials, textures and lights. Drawables fill it in.
#pragma once

#include "render/scene/decals.h"
#include "render/scene/deform.h"
#include "render/scene/lights.h"
#include "render/scene/material_table.h"
#include "scene/changes.h"

namespace lambent {

// A change in any of these takes a new GpuScene.
struct GpuSceneOptions {
    bool meshlets = false;
    int anisotropy = 1;

    bool operator==(const GpuSceneOptions&) const = default;
};

// What has changed since a cache last took the scene in.
struct SceneUpdate {
    const Scene& world;
    const Settings& settings;
    std::optional<std::span<const Change>> changes;  // none if all is new
    Stale stale = Stale::none;

    template <class... Components>
    bool touches() const {
        return !changes || std::ranges::any_of(*changes, &Change::touches<Components...>);
    }
};

class GpuScene;

// The GPU scene in one graph: its part of descriptor sets 0 and 1.
struct SceneResources {
    const GpuScene& gpu;
    Bounds bounds;  // of the meshes, as far as they may be displaced
    BufferId pool;
    Slots geometry;
    Slots batches;
    Slots materials;
    SceneTextures textures;
};

// A part of a mesh as it is skinned and morphed.
struct Pose {
    const PooledGeometry* geometry = nullptr;
    DeformedGeometry target;
    Bounds bounds;
    float scale = 1.0f;  // the most that a joint enlarges by
    std::vector<Mat4> part_from_bind;
    std::vector<float> morph_weights;
};

class GpuScene {
public:
    GpuScene(const GpuSceneOptions& chosen, ShaderBuilds& builds)
        : options(chosen), pool_(chosen.meshlets), materials_(chosen.anisotropy, builds) {}

    const GpuSceneOptions options;
    bool tracks_motion = false;

    // Forgets what the last update moved and disturbed.
    void begin_update(double time);
    // Takes in the lights, the materials and the decals, and says which users of those are stale. New builds are users'
    // shaders.
    Stale update(const SceneUpdate& update, bool has_new_builds);
    // Adds the uploads and the deformation. Geometry gets levels of detail if it has that many copies.
    SceneResources add_uploads(FrameGraph& graph, const Scene& world, std::size_t lod_min_copies,
                               shader::Globals globals);

    // It stays the last of the suns, until it is set again.
    void set_sky_sun(const std::optional<PlacedLight>& sun);

    // For drawables.
    void disturb(const Bounds& caster);
    void add_motion(std::uint32_t slot, const shader::Motion& motion);
    void set_pose(Pose pose) { poses_[pose.target.record] = std::move(pose); }
    void release(const DeformedGeometry& deformed);

    auto& batches(this auto& self) { return self.batches_; }
    auto& pool(this auto& self) { return self.pool_; }
    auto& materials(this auto& self) { return self.materials_; }
    std::span<const PlacedLight> suns() const { return suns_; }
    // The area lights come first.
    std::span<const PlacedLight> lamps() const { return lamps_; }
    bool has_area_lamps() const { return !lamps_.empty() && lamps_.front().face; }
    // These grow with each change to the lights, and to the shadow casters.
    std::uint64_t light_revision() const { return light_revision_; }
    std::uint64_t caster_revision() const { return caster_revision_; }
    // Where shadow casters were and are, of those that the last update changed.
    std::span<const Bounds> disturbed() const { return disturbed_; }
    double time_step() const { return time_ - past_time_; }
    bool has_time_moved() const { return time_ != past_time_; }
    // Whether any surface is elsewhere than at the update before.
    bool has_motion() const { return !motions_.empty() || (has_time_moved() && materials_.greatest_reach() > 0.0f); }
    // Whether any light or shadow may be.
    bool has_light_changed() const { return has_new_lights_ || !disturbed_.empty() || has_motion(); }
    std::uint64_t update_count() const { return update_count_; }
    Bounds bounds_of(const Scene& world) const;
    // The carries_ bits that vertices need for the surfaces of those materials.
    std::uint32_t carried_for(const MaterialFeatures& features, const CompiledShader* code) const;

private:
    GeometryPool pool_;
    MaterialTable materials_;
    Decals decals_;
    Batches batches_;
    std::map<std::uint32_t, Pose> poses_;  // whose deformation is still to run
    std::vector<shader::Motion> motions_;
    std::vector<std::uint32_t> moved_slots_;
    std::vector<PlacedLight> suns_;
    std::vector<PlacedLight> lamps_;
    std::vector<Bounds> disturbed_;
    bool has_new_lights_ = false;
    double time_ = 0.0;
    double past_time_ = 0.0;
    std::uint64_t update_count_ = 0;
    std::uint64_t light_revision_ = 0;
    std::uint64_t caster_revision_ = 0;
};

}  // namespace lambent
