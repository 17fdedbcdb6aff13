// The scene as rays see it. It does nothing until a pass traces, and then catches up with all that has changed.
#pragma once

#include "render/base/view/view.h"
#include "render/csg/cutter_table.h"
#include "render/tracing/backends/hierarchy.h"
#include "render/tracing/records.h"

namespace lambent {

class RayScene {
public:
    explicit RayScene(ShaderBuilds& builds) : builds_(builds) {}

    // Once in a frame. Gives the rays' part of descriptor set 0.
    Slots add_passes(FrameGraph& graph, const SceneResources& resources, const View& view, RayBackend backend);
    // The next frame groups the instances, and places them, as if it were the first.
    void forget_past() {
        kept_.revision.reset();
        kept_.origin = DVec3(0.0);
    }
    // After add_passes: makes a compute pipeline one for this back end and this scene's materials. Hits have the
    // carries_ bits given, beside those that the materials need.
    void specialise(const GpuScene& scene, const CutterTable& cutters, std::uint32_t carried,
                    gpu::PipelineDesc& pipeline) const;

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
    // What a slot was at the last update.
    struct Placement {
        DrawState state;
        MeshKey mesh;
        std::optional<std::uint32_t> place;  // in the list of instances; none if rays do not see it
        Vec3 grouped_at{0.0f};               // when the top level was last built
        float travelled = 0.0f;              // from there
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
        std::uint64_t update_count = 0;
        std::vector<Placement> slots;
        std::size_t instance_count = 0;
        double travelled = 0.0;  // by all instances together
        double leeway = 0.0;     // how far they may, before the old groups make bad boxes
        std::map<std::pair<std::uint32_t, Coverage>, bool> materials;  // whether each program may have holes
        std::uint32_t features = 0;
    };
    struct Gathered;

    bool must_gather(const GpuScene& scene) const;
    // Looks at every instance.
    Gathered gather(FrameGraph& graph, const GpuScene& scene);
    void gather_batch(FrameGraph& graph, const GpuScene& scene, const Batches::Batch& batch, Gathered& found);
    // Looks at those that have changed. It gives nothing unless they have only moved, and not far.
    std::optional<Gathered> follow_moves(const GpuScene& scene);
    bool place(const GpuScene& scene, std::uint32_t slot, std::uint32_t mesh, std::uint32_t place,
               Gathered& found) const;
    const Shape& shape_of(FrameGraph& graph, const std::shared_ptr<const Geometry>& geometry, Gathered& found);
    const Mesh& mesh_of(const MeshKey& key, bool has_moved, Gathered& found);
    HierarchyUpdate describe(const GeometryPool& pool, Gathered found);

    ShaderBuilds& builds_;
    State kept_;
};

}  // namespace lambent
