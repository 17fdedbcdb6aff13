// What a back end keeps so that rays find triangles: a structure for each mesh, and one over their instances.
#pragma once

#include "graph/frame_graph.h"
#include "render/tracing/backends/tree.h"

namespace lambent {

// A mesh that is new, or whose vertices have moved.
struct MeshUpdate {
    std::uint32_t id = 0;
    const Geometry* rest = nullptr;  // alive until the mesh is dropped
    std::uint32_t positions = 0;     // words into the pool, or if it is displaced, into the rays' own
    std::uint32_t indices = 0;       // into the latter
    bool is_displaced = false;
    bool deforms = false;
};

struct HierarchyUpdate {
    std::vector<std::uint32_t> dropped;
    std::vector<MeshUpdate> meshes;
    // Each with its place in the list of all, in ray space. Their references are the ids of meshes.
    std::vector<std::pair<std::uint32_t, gpu::AccelerationInstance>> instances;
    // For each instance, if the top level is to be built anew. Then all instances are given, and else those that moved.
    std::optional<std::vector<Box>> boxes;
    // The pool and the rays' words: for shaders, and by address.
    Slots inputs;
    std::uint64_t pool_address = 0;
    std::uint64_t words_address = 0;
};

class Hierarchy : public gpu::Object {
public:
    // Adds the passes for an update, if there is one. Gives what the back end's GLSL reads.
    virtual Slots add_passes(FrameGraph& graph, std::optional<HierarchyUpdate> update) = 0;
};

std::unique_ptr<Hierarchy> make_own_hierarchy();
std::unique_ptr<Hierarchy> make_device_hierarchy();

}  // namespace lambent
