// The scene as the device has it. Keeping it up to date costs as much as has changed.
#pragma once

#include "render/deform/deform.h"
#include "render/scene/material_table.h"
#include "scene/changes.h"

namespace lambent {

// A change in any of these takes a new GpuScene.
struct GpuSceneOptions {
    bool meshlets = false;
    int anisotropy = 1;

    bool operator==(const GpuSceneOptions&) const = default;
};

struct PlacedLight {
    Light light;
    DVec3 position;
    Vec3 direction;  // in which the light travels
};

// The scene's part of descriptor sets 0 and 1, in one graph.
struct SceneSlots {
    Slots geometry;
    Slots batches;
    Slots materials;
};

class GpuScene {
public:
    explicit GpuScene(const GpuSceneOptions& chosen)
        : options(chosen), pool_(chosen.meshlets), materials_(chosen.anisotropy) {}

    const GpuSceneOptions options;

    // Takes in the changes, or with none the whole scene.
    void sync(const Scene& scene, std::optional<std::span<const Change>> changes);
    // Adds the uploads and the deformation. Geometry gets levels of detail if it has that many copies.
    SceneSlots add_passes(FrameGraph& graph, const Scene& scene, std::size_t copies_that_pay);

    const Batches& batches() const { return batches_; }
    const GeometryPool& pool() const { return pool_; }
    const MaterialTable& materials() const { return materials_; }
    std::span<const PlacedLight> lights() const { return lights_; }
    std::size_t object_count() const { return objects_.size(); }
    // The carries_ bits for the colours and regions that vertices and instances have.
    std::uint32_t carried() const {
        return (colored_ ? shader::carries_colors : 0) | (cropped_ ? shader::carries_regions : 0);
    }

private:
    struct Part {
        std::size_t index = 0;  // in its mesh
        PooledGeometry* geometry = nullptr;
        MaterialTable::Entry* material = nullptr;
        std::optional<DeformedGeometry> deformed;
        std::array<Batches::Batch*, 2> batches{};  // plain and mirrored
        std::vector<std::uint32_t> slots;
        bool colored = false;
        bool cropped = false;
    };

    void sync_object(const Scene& scene, Entity entity);
    void add_copies(const Scene& scene, Entity entity, Part& part);
    void remove_copies(Part& part);
    void sync_lights(const Scene& scene);

    GeometryPool pool_;
    MaterialTable materials_;
    Batches batches_;
    std::unordered_map<std::uint64_t, std::vector<Part>> objects_;
    std::set<Entity> posed_;  // whose deformation is still to run
    std::vector<PlacedLight> lights_;
    std::size_t colored_ = 0;
    std::size_t cropped_ = 0;
};

}  // namespace lambent
