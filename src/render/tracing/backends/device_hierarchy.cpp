// The device's acceleration structures, for ray queries and ray-tracing pipelines.
#include <map>

#include "render/scene/growing_buffer.h"
#include "render/tracing/backends/hierarchy.h"

namespace lambent {
namespace {

// Builds that run side by side, each in its own part of one scratch buffer.
struct Builds {
    std::vector<gpu::AccelerationBuild> all;
    std::uint64_t scratch_bytes = 0;

    void add(const gpu::Acceleration& target, std::uint64_t items, std::uint64_t positions, bool is_refit) {
        all.push_back({target.buffer, items, positions, scratch_bytes, is_refit});
        scratch_bytes += target.scratch_bytes;
    }

    void add_pass(FrameGraph& graph, std::string_view name, const Slots& slots) && {
        const BufferId scratch = graph.create_buffer("ray scratch", scratch_bytes);
        graph.add_compute(name, gpu::Queue::compute, slots + Slots{{"", scratch, Mode::write}},
                          [scratch, all = std::move(all)](const PassContext& pass) {
                              std::vector<gpu::AccelerationBuild> builds = all;
                              for (gpu::AccelerationBuild& build : builds)
                                  build.scratch += pass[scratch].buffer->address;
                              pass.commands.build(builds);
                          });
    }
};

class DeviceHierarchy final : public Hierarchy {
public:
    Slots add_passes(FrameGraph& graph, std::optional<HierarchyUpdate> update) override {
        const auto count = static_cast<std::uint32_t>(update ? update->instances.size() : 0);
        if (update && update->boxes) {
            top_ = graph.device.create_acceleration({.is_top = true, .count = count, .refits = true});
            kept_ = {top_.buffer};
        }
        // Barriers cover all of memory, so for the graph the top level stands for the meshes too.
        const BufferId top = graph.import("ray structure", kept_);
        if (!update) return shared(Slots{{"ray_structure", top}});

        const Slots slots = update->inputs + Slots{{"", top, Mode::modify}};
        for (const std::uint32_t id : update->dropped) meshes_.erase(id);
        if (!update->meshes.empty()) mesh_builds(graph.device, update->meshes).add_pass(graph, "fit meshes", slots);

        for (auto& [place, instance] : update->instances) {
            instance.reference = meshes_.at(instance.reference).reference;
            instances_.set(place, instance);
        }
        const BufferId instances = instances_.flush(graph, "ray instances");
        Builds builds;
        builds.add(top_, instances_.address(), 0, !update->boxes);
        std::move(builds).add_pass(graph, "fit instances", slots + Slots{{"", instances}});
        return shared(Slots{{"ray_structure", top}});
    }

private:
    Builds mesh_builds(gpu::Device& device, std::span<const MeshUpdate> meshes) {
        Builds builds;
        for (const MeshUpdate& mesh : meshes) {
            const auto [known, is_new] = meshes_.try_emplace(mesh.id);
            if (is_new) {
                known->second =
                    device.create_acceleration({.count = static_cast<std::uint32_t>(mesh.rest->indices.size() / 3),
                                                .vertex_count = static_cast<std::uint32_t>(mesh.rest->positions.size()),
                                                .refits = mesh.deforms});
            }
            builds.add(known->second, mesh.indices, mesh.positions, !is_new);
        }
        return builds;
    }

    std::map<std::uint32_t, gpu::Acceleration> meshes_;
    gpu::Acceleration top_;
    Kept<gpu::Buffer> kept_;
    Table<gpu::AccelerationInstance> instances_;
};

}  // namespace

std::unique_ptr<Hierarchy> make_device_hierarchy() {
    return std::make_unique<DeviceHierarchy>();
}

}  // namespace lambent
