#include "render/csg/cutter_table.h"

#include <glm/gtc/matrix_transform.hpp>

#include "core/math.h"
#include "core/text.h"
#include "scene/label.h"
#include "scene/tables.h"

namespace lambent {
namespace {

static_assert(std::to_underlying(CutterShape::custom) == shader::shape_custom);

// Numbers the custom shapes, and writes distance_in_code(), which calls the shader of each.
Extras compose_shapes(std::span<PlacedCutter> cutters) {
    std::vector<const Shader*> shaders;
    for (PlacedCutter& placed : cutters) {
        if (!placed.custom) continue;
        const Shader* own = &placed.custom->build->shader;
        if (!std::ranges::contains(shaders, own)) shaders.push_back(own);
        placed.shape += std::ranges::find(shaders, own) - shaders.begin();
    }
    if (shaders.empty()) return {};
    std::string sources;
    std::string cases;
    for (const auto& [index, shader] : std::views::enumerate(shaders)) {
        const std::string prefix = text("shape{}_", index);
        sources += own_glsl(*shader, prefix);
        cases += text("    if (shape == {0}) {{ load_{1}parameters(); result = {1}shape(p); }}\n", index, prefix);
    }
    const std::string glsl = text(
        "{}float distance_in_code(uint shape, uint parameters, vec3 p) {{\n"
        "    const uint surface = material_in_code;\n"
        "    material_in_code = parameters;\n"
        "    load_frame_in_code(globals.time);\n"
        "    float result = 1.0;\n{}"
        "    material_in_code = surface;\n"
        "    return result;\n}}\n",
        sources, cases);
    return {"#define CUSTOM_SHAPES\n", {{"custom_shapes.glsl", glsl}}};
}

bool is_unchanged(const PlacedCutter& a, const PlacedCutter& b) {
    return a.world_from_local == b.world_from_local && a.custom == b.custom &&
           equal_fields(fields_of(&a.cutter), &a.cutter, &b.cutter);
}

}  // namespace

std::optional<Vec3> PlacedCutter::half_size() const {
    switch (cutter.shape) {
        case CutterShape::plane: return {};
        case CutterShape::sphere: return Vec3(cutter.radius);
        case CutterShape::capsule: return Vec3(cutter.radius) + Vec3(0.0f, cutter.height / 2, 0.0f);
        case CutterShape::cylinder: return Vec3(cutter.radius, cutter.height / 2, cutter.radius);
        default: return cutter.size / 2.0f;
    }
}

void CutterTable::sync(const SceneUpdate& update, GpuScene& gpu_scene) {
    has_changed_ = follows_time_ && gpu_scene.has_time_moved();
    if (!update.touches<Cutter>() && update.stale == Stale::none) return;
    const Scene& scene = update.world;
    MaterialTable& materials = gpu_scene.materials();
    const std::vector<PlacedCutter> before = std::exchange(cutters_, {});
    follows_time_ = false;
    for (const Entity entity : scene.all<Cutter>()) {
        if (!scene.is_visible(entity)) continue;
        const Cutter& cutter = *scene.get<Cutter>(entity);
        PlacedCutter placed{cutter, scene.world_from_local(entity), nullptr, static_cast<std::uint32_t>(cutter.shape)};
        if (cutter.shape == CutterShape::custom) {
            if (!cutter.shader) fail("{}: cutter: a custom shape needs a shader", label_of(scene, entity));
            placed.custom = materials.acquire_parameters(scene, cutter.shader, "shape", cutter.parameters, entity);
            if (!placed.custom) continue;
            follows_time_ |= placed.custom->build->shader.usage.engine.contains("time");
        }
        cutters_.push_back(std::move(placed));
    }
    has_changed_ |= !std::ranges::equal(cutters_, before, is_unchanged);
    for (const PlacedCutter& placed : before) {
        if (placed.custom) materials.release(*placed.custom);
    }

    Extras shapes = compose_shapes(cutters_);
    if (shapes.includes != shapes_.includes) {
        built_in_ = {};
        coded_.clear();
    }
    shapes_ = std::move(shapes);
    std::erase_if(coded_, [](const auto& entry) { return entry.first.expired(); });
}

std::uint32_t CutterTable::acquire(const Groups& groups) {
    Set& set = sets_[groups];
    if (set.users++ == 0) set.index = set_indices_.allocate(1).first;
    if (set.index > shader::cut_set_bits)
        fail("a scene's receivers may have {} different lists of groups", shader::cut_set_bits + 1);
    return set.index;
}

void CutterTable::release(const Groups& groups) {
    const auto set = sets_.find(groups);
    if (--set->second.users > 0) return;
    set_indices_.free({set->second.index, 1});
    sets_.erase(set);
}

std::vector<std::vector<const PlacedCutter*>> CutterTable::sets() const {
    std::vector<std::vector<const PlacedCutter*>> members(set_indices_.end());
    for (const auto& [groups, set] : sets_) {
        for (const PlacedCutter& placed : cutters_) {
            if (std::ranges::contains(groups, placed.cutter.group)) members[set.index].push_back(&placed);
        }
    }
    return members;
}

Slots CutterTable::describe(FrameGraph& graph, const DVec3& origin, const std::function<float(float)>& margin) const {
    const auto record_of = [&](const PlacedCutter& placed) -> shader::Cutter {
        const Cutter& cutter = placed.cutter;
        const std::uint32_t subtracts = cutter.operation == CutOperation::subtract;
        // One that is scaled to nothing holds nothing.
        if (!std::isnormal(determinant(placed.world_from_local)))
            return {{}, Vec3(0.0f), shader::shape_sphere, subtracts};
        const DMat4 local_from_relative = translate(inverse(placed.world_from_local), origin);
        const Mat3 rows = transpose(Mat3(local_from_relative));
        const Vec3 grown = margin(static_cast<float>(distance(DVec3(placed.world_from_local[3]), origin))) *
                           Vec3(length(rows[0]), length(rows[1]), length(rows[2]));
        Vec3 half_size = placed.half_size().value_or(Vec3(0.0f)) + grown;
        if (cutter.shape == CutterShape::sphere) half_size.y = 0.0f;
        if (cutter.shape == CutterShape::capsule) half_size.y = cutter.height / 2;
        return {glm::mat4x3(local_from_relative), half_size, placed.shape, subtracts,
                placed.custom ? placed.custom->index : 0};
    };
    std::vector<shader::Cutter> records;
    std::vector<glm::uvec2> ranges;
    for (const auto& members : sets()) {
        ranges.emplace_back(records.size(), records.size() + members.size());
        for (const PlacedCutter* placed : members) records.push_back(record_of(*placed));
    }
    return shared(Slots{{"cutters", graph.upload(bytes_of(records))}, {"cutter_sets", graph.upload(bytes_of(ranges))}});
}

std::shared_ptr<gpu::ShaderSet> CutterTable::code_for(gpu::Device& device, const MaterialTable& materials,
                                                      std::uint32_t program, Cut cut) const {
    std::shared_ptr<gpu::ShaderSet>& code = (program ? coded_[materials.code_of(program)] : built_in_)[cut == Cut::cap];
    if (code) return code;
    Extras extras = shapes_;
    extras.preamble += cut == Cut::cap ? "#define CUT\n#define CAP\n" : "#define CUT\n";
    return code = device.create_shader_set(
               source_for(device.capabilities(), program ? Shader(*materials.shader_of(program)) : Shader{}, extras));
}

}  // namespace lambent
