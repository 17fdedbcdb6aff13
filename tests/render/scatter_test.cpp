// Whether the path tracer draws directions with the density that it says, by Pearson's chi-square test.
#include <gtest/gtest.h>

#include <numbers>

#include "graph/runner.h"
#include "render/base/code/switch.h"
#include "render/base/readback.h"
#include "render/base/view/records.h"
#include "render/scene/material_encoding.h"
#include "render/scene/records.h"
#include "support/folder.h"

namespace lambent::test {
namespace {

// The sphere is cut into bins of equal area, by height and turn. Each invocation draws one direction, and also gives
// the density at one point of a finer grid.
constexpr std::uint32_t bins_each_way = 16;
constexpr std::uint32_t grid_side = 256;
constexpr std::uint32_t draws = grid_side * grid_side;

constexpr const char* source = R"(#version 460
#include "render/shading/material/gltf.glsl"
#include "render/base/sobol.glsl"
#include "render/tracing/transport/bsdf.glsl"
layout(local_size_x = 256) in;
layout(set = 2, binding = 0) writeonly buffer Results { vec4 results[]; };
layout(push_constant) uniform Params { vec3 to_eye; };

void main() {
    SurfaceInput i;
    i.worldNormal = vec3(0.0, 0.0, 1.0);
    i.color = vec4(1.0);
    i.tbn = mat3(1.0);
    SurfaceOutput s = plain_surface(i.tbn);
    gltf_surface(MaterialLookup(0, 0.0), i, s);
    const Bsdf m = make_bsdf(0, s, to_eye);

    const uint index = gl_GlobalInvocationID.x;
    const BsdfSample drawn = sample_bsdf(m, s.ior, (uvec2(hash_bits(2 * index), hash_bits(2 * index + 1)) >> 8) / 16777216.0);
    const vec2 on_grid = (vec2(gl_WorkGroupID.x, gl_LocalInvocationID.x) + 0.5) / 256.0;
    results[index] = vec4(0.5 - 0.5 * drawn.direction.z, fract(atan(drawn.direction.y, drawn.direction.x) / (2.0 * pi)),
                          drawn.pdf, scatter_pdf(m, sample_cap(2.0, on_grid)));
})";

// In standard deviations of its distribution, above the mean.
double excess_chi_square(std::span<const Vec4> results) {
    std::vector<double> observed(bins_each_way * bins_each_way);
    std::vector<double> expected(observed.size());
    for (std::uint32_t index = 0; index < draws; ++index) {
        const glm::uvec2 drawn = min(glm::uvec2(Vec2(results[index]) * float{bins_each_way}), bins_each_way - 1);
        observed[drawn.x * bins_each_way + drawn.y] += results[index].z > 0.0f;
        const glm::uvec2 on_grid = glm::uvec2(index / grid_side, index % grid_side) * bins_each_way / grid_side;
        expected[on_grid.x * bins_each_way + on_grid.y] += 4.0 * std::numbers::pi * results[index].w;
    }
    // Bins that expect few are pooled.
    double sum = 0.0;
    double freedom = 0.0;
    double pooled_observed = 0.0;
    double pooled_expected = 0.0;
    for (std::size_t bin = 0; bin < observed.size(); ++bin) {
        pooled_observed += observed[bin];
        pooled_expected += expected[bin];
        if (pooled_expected < 10.0 && bin + 1 < observed.size()) continue;
        sum += std::pow(pooled_observed - pooled_expected, 2.0) / std::max(pooled_expected, 1.0);
        ++freedom;
        pooled_observed = pooled_expected = 0.0;
    }
    EXPECT_GT(freedom, 50.0);
    return (sum - freedom) / std::sqrt(2.0 * freedom);
}

TEST(Scattering, DirectionsHaveTheirStatedDensity) {
    const Folder folder;
    const Asset<Shader> own = load_shader(folder.write("own.wshader", R"(
        void surface(in SurfaceInput i, inout SurfaceOutput o) {}
        vec3 bxdf(in SurfaceOutput s, vec3 v, vec3 l) { return vec3(max(dot(s.normal, l), 0.0)); })"));
    Extras extras = switch_between({{1, &*own}});
    extras.includes["render/scatter.comp"] = source;
    const gpu::NamedSpirv named{"scatter.comp"};
    const auto compile = [&](const gpu::Capabilities& can, std::string_view name) {
        return source_for(can, {}, extras).compile(name);
    };
    const std::unique_ptr<gpu::Device> device =
        gpu::open_device({.wanted = {.validate = true}, .shaders = {{&named, 1}, compile}});
    GraphRunner runner(*device);

    const std::pair<const char*, Material> materials[] = {
        {"matte", {.specular = 0}},
        {"plastic", {.base_color = Vec3(0.1f)}},
        {"metal", {.metallic = 1, .roughness = 0.7f}},
        {"brushed", {.metallic = 1, .anisotropy = 0.7f, .anisotropy_rotation = 30}},
        {"coated sheen",
         {.base_color = Vec3(0.1f), .clearcoat = 1, .clearcoat_roughness = 0.4f, .sheen_color = Vec3(0.5f)}},
        {"thin glass", {.roughness = 0.6f, .transmission = 0.8f}},
        {"leaf", {.diffuse_transmission = 0.5f}},
        {"a user's", {.metallic = 1, .shader = own}}};
    for (const auto& [name, material] : materials) {
        shader::Material record = encode_material(material, nullptr, {});
        record.program = material.shader ? 1 : 0;
        for (const float angle : {0.6f, 1.2f}) {
            FrameGraph graph(*device);
            const BufferId results = graph.create_buffer("results", draws * sizeof(Vec4));
            graph.add_compute(
                {.name = "scatter",
                 .pipeline = {{"scatter.comp"}, {{"possible_layers", ~0u}}},
                 .slots = {{"results", results, Mode::write},
                           {"materials", graph.upload_value(record)},
                           {"view", graph.upload_value(shader::View{})},
                           {"textures"}},
                 .params = push_constants(Vec3(0.8f * std::sin(angle), 0.6f * std::sin(angle), std::cos(angle))),
                 .groups = grid_side});
            Readback readback;
            readback.add(graph, results, draws * sizeof(Vec4));
            runner.run(graph);
            EXPECT_LT(excess_chi_square(readback.items<Vec4>()), 4.0) << name << " at " << angle;
        }
    }
}

}  // namespace
}  // namespace lambent::test
