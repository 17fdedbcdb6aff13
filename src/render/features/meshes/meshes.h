// Meshes, as a drawable: it keeps an instance in the GPU scene for each copy of each part.
#pragma once

#include <unordered_map>

#include "render/raster/drawable.h"

namespace lambent {

class Meshes final : public Drawable {
public:
    // Gives one more than an entity's index among the mirrors, or 0.
    using MirrorOf = std::function<std::uint32_t(Entity)>;

    Meshes(GpuScene& scene, CutterTable& cutters, MirrorOf mirror_of)
        : gpu_(scene),
          pool_(scene.pool()),
          materials_(scene.materials()),
          batches_(scene.batches()),
          cutters_(cutters),
          mirror_of_(std::move(mirror_of)) {}

    void remove_destroyed(const SceneUpdate& update) override;
    void sync(const SceneUpdate& update) override;
    DrawableSummary summary(const Scene& world) const override;
    std::vector<Entity> cameras_seen_by(const Scene& world, const View& view) const override;
    void list_draws(FrameGraph& graph, const DrawRequest& request, ViewDraws& draws) override;
    void count(FrameStats& stats) const override;

private:
    struct Part {
        std::size_t index = 0;  // in its mesh
        PooledGeometry* geometry = nullptr;
        MaterialTable::Entry* material = nullptr;
        std::optional<DeformedGeometry> deformed;
        DrawState state;
        std::array<Batches::Batch*, 2> batches{};  // plain and mirrored
        std::vector<std::uint32_t> slots;
        std::vector<shader::Instance> past;  // of one that is being replaced
        bool colored = false;
        bool cropped = false;
    };

    struct Object {
        std::vector<Part> parts;
        Bounds caster;  // empty if it casts no shadows

        // The rest is for a receiver.
        std::optional<CutterTable::Groups> groups;
        std::vector<bool> closed;  // for each part
        std::vector<Part> caps;    // they borrow all that they point to
        MaterialTable::Entry* cap_material = nullptr;
        Range solids;  // a number for each copy
    };

    void sync_object(const Scene& scene, Entity entity);
    void add_object(const Scene& scene, Entity entity, Object& before);
    void note_motion(const Part& part, const Part& before, bool has_past_positions);
    void add_copies(const Scene& scene, Entity entity, Part& part, std::uint32_t flags, std::uint32_t cut);
    void add_caps(const Scene& scene, Entity entity, const Object& before, std::uint32_t flags, std::uint32_t set);
    void remove_copies(Part& part);

    GpuScene& gpu_;
    GeometryPool& pool_;
    MaterialTable& materials_;
    Batches& batches_;
    CutterTable& cutters_;
    MirrorOf mirror_of_;
    std::unordered_map<std::uint64_t, Object> objects_;
    std::set<Entity> coded_;     // that ask for a shader
    std::set<Entity> restless_;  // whose shadows change with time
    std::set<Entity> receivers_;
    std::map<Entity, std::vector<Entity>> screens_;  // that show cameras in their textures, with those cameras
    RangeAllocator solid_numbers_;
};

}  // namespace lambent
