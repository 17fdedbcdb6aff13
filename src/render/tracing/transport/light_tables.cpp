#include "render/tracing/transport/light_tables.h"

#include <numeric>

#include "core/math.h"
#include "render/base/panorama/records.h"
#include "render/shading/lights/lamps.h"
#include "render/tracing/transport/light_tree.h"

namespace lambent {
namespace {

// Turns weights into the probabilities of picking each or an earlier one.
std::vector<float> cumulative_distribution(std::vector<double> weights) {
    std::partial_sum(weights.begin(), weights.end(), weights.begin());
    std::vector<float> probabilities;
    probabilities.reserve(weights.size());
    for (const double sum : weights)
        probabilities.push_back(weights.back() > 0.0 ? static_cast<float>(sum / weights.back()) : 1.0f);
    return probabilities;
}

// Of triangles, unless there are more meshes than that.
constexpr std::size_t most_runs = 1 << 14;
constexpr std::size_t most_runs_of_a_mesh = 1 << 9;

// A geometry's triangles, in its own space. Each run's power is its area.
struct MeshRuns {
    std::uint32_t first_triangle = 0;
    std::uint32_t length = 0;
    std::vector<TreeLight> runs;
    bool is_closed = false;
};

MeshRuns list_triangles(const Geometry& geometry, std::size_t run_count, std::vector<float>& probabilities) {
    std::vector<double> areas(geometry.indices.size() / 3);
    MeshRuns mesh{static_cast<std::uint32_t>(probabilities.size()),
                  static_cast<std::uint32_t>(divide_up(areas.size(), run_count))};
    DVec3 opening(0.0);
    for (std::size_t i = 0; i < areas.size(); ++i) {
        const auto corner = [&](std::size_t k) { return DVec3(geometry.positions[geometry.indices[3 * i + k]]); };
        const DVec3 face = 0.5 * cross(corner(1) - corner(0), corner(2) - corner(0));
        TreeLight& run = i % mesh.length == 0 ? mesh.runs.emplace_back() : mesh.runs.back();
        for (const std::size_t k : {0, 1, 2}) run.bounds.add(corner(k));
        run.power += areas[i] = length(face);
        run.facing += face;
        opening += face;
    }
    mesh.is_closed = length(opening) < 1e-3 * std::reduce(areas.begin(), areas.end());
    probabilities.append_range(cumulative_distribution(std::move(areas)));
    return mesh;
}

// Triangles shine to both sides, but the backs of a closed mesh's cannot be seen.
TreeLight place_run(const TreeLight& run, const shader::Instance& instance, float radiance, bool is_one_sided) {
    const Mat3& axes = instance.axes;
    const Mat3 for_faces(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    const Vec3 facing = run.power > 0.0 ? run.facing / static_cast<float>(run.power) : Vec3(0.0f);
    const float flatness = std::min(length(facing), 1.0f);
    const float stretch = std::lerp((length(for_faces[0]) + length(for_faces[1]) + length(for_faces[2])) / 3.0f,
                                    length(for_faces * normalize_or(facing, Vec3(0.0f))), 0.99f * flatness);
    TreeLight placed{.power = radiance * stretch * run.power};
    for (int corner = 0; corner < 8; ++corner)
        placed.bounds.add(DMat3(axes) * run.bounds.corner(corner) + DVec3(instance.translation_high) +
                          DVec3(instance.translation_low));
    if (is_one_sided) placed.facing = flatness * normalize_or(determinant(axes) * for_faces * facing, Vec3(0.0f));
    return placed;
}

// How brightly a user's shader shines is a guess, which costs only noise if it is wrong.
float radiance_of(const GpuScene& scene, std::uint32_t slot) {
    const Batches::Batch* batch = scene.batches().batch_of(slot);
    if (!batch || batch->state.topology != Topology::triangles || batch->state.cut == Cut::cap) return 0.0f;
    const CompiledShader* code = scene.materials().shader_of(batch->state.program);
    const std::uint32_t material = scene.batches().instance(slot).material & shader::instance_material_bits;
    return (code && code->usage.outputs.contains("emissive") ? 1.0f : 0.0f) +
           luminance(scene.materials().record(material).emissive);
}

struct EmissiveMeshes {
    std::vector<shader::EmissiveMesh> slots;  // empty if there are none
    std::vector<float> triangles;
    std::vector<shader::TriangleRun> runs;
    std::vector<TreeLight> lights;  // one for each run
};

EmissiveMeshes list_emissive_meshes(const GpuScene& scene) {
    const Batches& batches = scene.batches();
    std::vector<std::uint32_t> shining;
    for (const Batches::Batch& batch : batches.all())
        shining.append_range(batches.slots_of(batch) |
                             std::views::filter([&](std::uint32_t slot) { return radiance_of(scene, slot) > 0.0f; }));
    if (shining.empty()) return {};

    EmissiveMeshes emissive{std::vector<shader::EmissiveMesh>(batches.slot_count())};
    const std::size_t run_count = std::clamp(most_runs / shining.size(), 1uz, most_runs_of_a_mesh);
    std::map<const Geometry*, MeshRuns> meshes;
    for (const std::uint32_t slot : shining) {
        const Batches::Batch& batch = *batches.batch_of(slot);
        const Geometry& geometry = *batch.geometry->source->geometry;
        const auto [known, is_new] = meshes.try_emplace(&geometry);
        if (is_new) known->second = list_triangles(geometry, run_count, emissive.triangles);
        const MeshRuns& mesh = known->second;
        emissive.slots[slot] = {static_cast<std::uint32_t>(emissive.runs.size()), mesh.length, mesh.first_triangle};
        for (std::uint32_t first = 0; const TreeLight& run : mesh.runs) {
            emissive.runs.push_back(
                {slot, first, std::min<std::uint32_t>(mesh.length, geometry.indices.size() / 3 - first)});
            emissive.lights.push_back(place_run(run, batches.instance(slot), radiance_of(scene, slot),
                                                mesh.is_closed && !batch.state.double_sided));
            first += mesh.length;
        }
    }
    if (std::ranges::none_of(emissive.lights, [](const TreeLight& light) { return light.power > 0.0; })) return {};
    return emissive;
}

// In the order in which rays are given them.
std::vector<TreeLight> list_lamps(const GpuScene& scene) {
    std::vector<TreeLight> lights;
    if (scene.lamps().size() <= shader::most_listed_lamps) return lights;
    for (const VisibleLamp& lamp : cull_lamps(scene, 1.0f, {}, {})) {
        const PlacedLight& placed = *lamp.placed;
        const Vec3& color = placed.light.color;
        lights.push_back({grown({placed.position, placed.position}, placed.size / std::numbers::sqrt3),
                          (placed.cone ? 1.0 : 4.0) * placed.light.intensity * (color.r + color.g + color.b),
                          placed.cone ? placed.direction : Vec3(0.0f),
                          placed.is_bounded() ? placed.light.range : 1e30f});
    }
    return lights;
}

}  // namespace

bool LightTables::is_behind(const GpuScene& scene) const {
    if (!batch_revision_ || material_revision_ != scene.materials().revision() ||
        light_revision_ != scene.light_revision() || slot_count_ != scene.batches().slot_count())
        return true;
    const auto changed = scene.batches().changed_since(*batch_revision_);
    return !changed || std::ranges::any_of(*changed, [&](std::uint32_t slot) {
        return slot >= slot_count_ || radiance_of(scene, slot) > 0.0f ||
               (has_emissive_meshes_ && emissive_meshes_[slot].run_length > 0);
    });
}

Slots LightTables::flush(FrameGraph& graph, const GpuScene& scene, const Sky* sky) {
    const auto write = [&](std::uint64_t at, ByteSpan bytes) {
        if (!bytes.empty()) tables_.write(graph.upload(bytes), {{0, at, bytes.size()}});
        return at + bytes.size();
    };
    if (sky && std::exchange(sky_, sky->id) != sky->id)
        write(write(0, bytes_of(sky->distribution().table)), bytes_of(sky->distribution().cells));
    if (is_behind(scene)) {
        constexpr std::uint64_t sky_bytes =
            sizeof(std::uint32_t) * (shader::sky_table_size + shader::sky_rows * shader::sky_columns);
        EmissiveMeshes meshes = list_emissive_meshes(scene);
        has_emissive_meshes_ = !meshes.slots.empty();
        const std::vector<TreeLight> lamps = list_lamps(scene);
        const DVec3 origin = !lamps.empty()         ? lamps[0].bounds.center()
                             : has_emissive_meshes_ ? meshes.lights[0].bounds.center()
                                                    : DVec3(0.0);
        const std::vector<shader::LightNode> nodes = build_light_tree(meshes.lights, origin);
        const std::vector<shader::LightNode> lamp_nodes = build_light_tree(lamps, origin);
        for (std::size_t node = nodes.size() / 2; node < nodes.size(); ++node) {
            if (nodes[node].power > 0.0f) meshes.runs[nodes[node].item].node = node;
        }
        bytes_ = sky_bytes;
        const auto append = [&](const auto& table) {
            return static_cast<std::uint32_t>(std::exchange(bytes_, write(bytes_, bytes_of(table))) /
                                              sizeof(std::uint32_t));
        };
        const auto tree_of = [&](const std::vector<shader::LightNode>& own) {
            return shader::LightTree{append(own), static_cast<std::uint32_t>(own.size() / 2)};
        };
        const auto [high, low] = split(origin);
        places_ = {high,
                   low,
                   append(meshes.slots),
                   append(meshes.triangles),
                   append(meshes.runs),
                   tree_of(nodes),
                   tree_of(lamp_nodes)};
        emissive_meshes_ = std::move(meshes.slots);
    }
    batch_revision_ = scene.batches().revision();
    material_revision_ = scene.materials().revision();
    light_revision_ = scene.light_revision();
    slot_count_ = scene.batches().slot_count();
    return {{"panorama", sky ? SlotResource(sky->panorama()) : SlotResource()},
            {"table_places", graph.upload_value(places_)},
            {"light_tables", tables_.flush(graph, "light tables", bytes_)}};
}

}  // namespace lambent
