// The scene as rays see it. It does nothing until a pass traces, and then catches up with all that has changed.
#pragma once

#include "render/frame_context.h"
#include "render/rays/hierarchy.h"
#include "render/rays/records.h"
#include "render/view/view.h"

namespace lambent {

class RayScene {
public:
    explicit RayScene(ShaderBuilds& builds) : builds_(builds) {}

    // Once in a frame. Gives the rays' part of descriptor set 0.
    Slots add_passes(const FrameContext& frame, const View& view);
    // The next frame groups the instances, and places them, as if it were the first.
    void forget_past() {
        kept_.revision.reset();
        kept_.origin = DVec3(0.0);
    }
    // After add_passes: makes a compute pipeline one for this back end and this scene's materials.
    void specialise(const FrameContext& frame, gpu::PipelineDesc& pipeline) const;

private:
    // A geometry's indices, in its own order whatever the geometry path.
    struct Shape {
        std::shared_ptr<const Geometry> geometry;
        Range indices;
    };
    // What has a structure of its own: a geometry at rest, one mesh's pose of it, or one displaced instance.
    struct MeshKey {
        const Geometry* geometry = nullptr;
        std::uint32_t record = 0;
        std::optional<std::uint32_t> displaced_slot;
        bool is_posed = false;

        auto operator<=>(const MeshKey&) const = default;
    };
    struct Mesh {
        std::uint32_t id = 0;
        Range vertices;  // if it is displaced: positions, then normals
    };
    // What the device knows, which a change of back end throws away.
    struct State {
        RayBackend backend = RayBackend::automatic;
        std::unique_ptr<Hierarchy> hierarchy;
        std::map<const Geometry*, Shape> shapes;
        std::map<MeshKey, Mesh> meshes;
        RangeAllocator mesh_ids;
        RangeAllocator word_ranges;
        GrowingBuffer words;
        Table<shader::RayTarget> targets;
        DVec3 origin{0.0};
        std::optional<std::uint64_t> revision;  // of the batches
        std::uint64_t sync_count = 0;
        std::vector<std::pair<std::uint32_t, Vec3>> grouped;  // each instance's slot and place, at the last build
        std::map<std::pair<std::uint32_t, Coverage>, bool> materials;  // whether each program may have holes
        std::uint32_t features = 0;
    };
    struct Gathered;

    bool is_behind(const GpuScene& scene) const;
    Gathered gather(const FrameContext& frame);
    void gather_batch(const FrameContext& frame, const Batches::Batch& batch, Gathered& found);
    const Shape& shape_of(FrameGraph& graph, const std::shared_ptr<const Geometry>& geometry, Gathered& found);
    const Mesh& mesh_of(const MeshKey& key, bool has_moved, Gathered& found);
    HierarchyUpdate describe(const FrameContext& frame, Gathered found);

    ShaderBuilds& builds_;
    State kept_;
};

}  // namespace lambent
