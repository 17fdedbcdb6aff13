// The device's acceleration structures, for ray queries and ray-tracing pipelines.
#include <map>
#include <set>

#include "render/scene/growing_buffer.h"
#include "render/tracing/backends/hierarchy.h"

namespace lambent {
namespace {

constexpr std::uint64_t scratch_budget = 64 << 20;  // bytes; one structure may need more by itself

// Builds run side by side, each in its own part of a scratch buffer. Those past its budget wait for another pass.
class Builds {
public:
    void add(const gpu::Acceleration& target, std::uint64_t items, std::uint64_t positions, bool is_refit) {
        if (rounds_.empty() || used_ + target.scratch_bytes > scratch_budget) {
            rounds_.emplace_back();
            used_ = 0;
        }
        rounds_.back().push_back({target.buffer, items, positions, used_, is_refit});
        most_used_ = std::max(most_used_, used_ += target.scratch_bytes);
    }

    void add_passes(FrameGraph& graph, std::string_view name, const Slots& slots) const {
        if (rounds_.empty()) return;
        const BufferId scratch = graph.create_buffer("ray scratch", most_used_);
        for (const auto& round : rounds_) {
            graph.add_compute(name, gpu::Queue::graphics, slots + Slots{{"", scratch, Mode::write}},
                              [scratch, round](const PassContext& pass) {
                                  std::vector<gpu::AccelerationBuild> builds = round;
                                  for (gpu::AccelerationBuild& build : builds)
                                      build.scratch += pass[scratch].buffer->address;
                                  pass.commands.build(builds);
                              });
        }
    }

private:
    std::vector<std::vector<gpu::AccelerationBuild>> rounds_;
    std::uint64_t used_ = 0;
    std::uint64_t most_used_ = 0;
};

class DeviceHierarchy final : public Hierarchy {
public:
    Slots add_passes(FrameGraph& graph, std::optional<HierarchyUpdate> update) override {
        const bool regroups = update && update->boxes;
        if (regroups) {
            mesh_ids_.resize(update->instances.size());
            top_ = graph.device.create_acceleration(
                {.is_top = true, .count = static_cast<std::uint32_t>(mesh_ids_.size()), .refits = true});
            kept_ = {top_.buffer};
        }
        // Barriers cover all of memory, so for the graph the top level stands for the meshes too.
        const BufferId top = graph.import("ray structure", kept_);
        if (update || !to_compact_.empty())
            add_update(graph, std::move(update).value_or(HierarchyUpdate{}), regroups, {{"", top, Mode::modify}});
        graph.hold(buffers_);
        return shared(Slots{{"ray_structure", top}});
    }

private:
    void add_update(FrameGraph& graph, const HierarchyUpdate& update, bool regroups, const Slots& top) {
        for (const std::uint32_t id : update.dropped) {
            meshes_.erase(id);
            to_compact_.erase(id);
        }
        const bool compacts = !to_compact_.empty();
        const std::size_t known = meshes_.size();
        if (compacts) add_compaction(graph, top);
        mesh_builds(graph, update).add_passes(graph, "fit meshes", update.inputs + top);
        if (compacts || !update.dropped.empty() || meshes_.size() != known)
            buffers_ = std::make_shared<Buffers>(
                std::from_range, std::views::values(meshes_) | std::views::transform(&gpu::Acceleration::buffer));

        for (const auto& [place, instance] : update.instances) {
            mesh_ids_[place] = instance.reference;
            place_instance(place, instance);
        }
        for (std::uint32_t place = 0; compacts && place < mesh_ids_.size(); ++place)
            place_instance(place, instances_[place]);
        const BufferId instances = instances_.flush(graph, "ray instances");
        Builds builds;
        builds.add(top_, instances_.address(), 0, !regroups);
        builds.add_passes(graph, "fit instances", top + Slots{{"", instances}});
    }

    void place_instance(std::uint32_t place, gpu::AccelerationInstance instance) {
        instance.reference = meshes_.at(mesh_ids_[place]).reference;
        instances_.set(place, instance);
    }

    // A rigid mesh is built with room to spare. The next frame knows how much it needed, which is about half.
    void add_compaction(FrameGraph& graph, const Slots& top) {
        std::vector<std::pair<std::shared_ptr<gpu::Buffer>, std::shared_ptr<gpu::Buffer>>> copies;
        for (const std::uint32_t id : std::exchange(to_compact_, {})) {
            const std::shared_ptr<gpu::Buffer> built = meshes_.at(id).buffer;
            copies.emplace_back(built, (meshes_.at(id) = graph.device.create_compacted(*built)).buffer);
        }
        graph.add_compute("compact meshes", gpu::Queue::graphics, top, [copies](const PassContext& pass) {
            for (const auto& [built, target] : copies) pass.commands.compact(built, target);
        });
    }

    Builds mesh_builds(const FrameGraph& graph, const HierarchyUpdate& update) {
        Builds builds;
        for (const MeshUpdate& mesh : update.meshes) {
            const auto [known, is_new] = meshes_.try_emplace(mesh.id);
            if (is_new) {
                const bool compacts = !mesh.deforms && !graph.is_cpu();
                known->second = graph.device.create_acceleration(
                    {.count = static_cast<std::uint32_t>(mesh.rest->indices.size() / 3),
                     .vertex_count = static_cast<std::uint32_t>(mesh.rest->positions.size()),
                     .refits = mesh.deforms,
                     .compacts = compacts});
                if (compacts) to_compact_.insert(mesh.id);
            }
            builds.add(known->second, update.words_address + 4ull * mesh.indices,
                       (mesh.is_displaced ? update.words_address : update.pool_address) + 4ull * mesh.positions,
                       !is_new);
        }
        return builds;
    }

    using Buffers = std::vector<std::shared_ptr<gpu::Buffer>>;

    std::map<std::uint32_t, gpu::Acceleration> meshes_;
    std::shared_ptr<const Buffers> buffers_;  // theirs, for each graph in flight to hold
    std::set<std::uint32_t> to_compact_;
    std::vector<std::uint32_t> mesh_ids_;  // of the instances
    gpu::Acceleration top_;
    Kept<gpu::Buffer> kept_;
    Table<gpu::AccelerationInstance> instances_;
};

}  // namespace

std::unique_ptr<Hierarchy> make_device_hierarchy() {
    return std::make_unique<DeviceHierarchy>();
}

}  // namespace lambent
