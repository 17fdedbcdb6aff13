#include "render/shading/lighting.h"

#include "core/math.h"
#include "render/base/blur.h"

namespace lambent {
namespace {

// A member of an optional input, or a blank.
template <class Input, class Member>
SlotResource part_of(const std::optional<Input>& input, Member Input::* member) {
    return input ? SlotResource((*input).*member) : SlotResource();
}

template <class Input, class Record>
SlotResource upload_part(FrameGraph& graph, const std::optional<Input>& input, Record Input::* member) {
    return input ? SlotResource(graph.upload_value((*input).*member)) : SlotResource();
}

}  // namespace

std::uint32_t Lighting::sources() const {
    using namespace shader;
    const Lights2d planar = lights_2d.value_or(Lights2d{});
    return lights.sources | when(planar.has_lights, source_lights_2d) | when(planar.has_shadows, source_shadows_2d) |
           when(planar.lights_meshes_alone, source_only_2d) | when(probes.has_value(), source_probes) |
           when(mirrors.has_value(), source_mirrors) | when(surfels.has_value(), source_surfels) |
           when(occlusion.has_value(), source_ssao) | when(traced_shadows.has_value(), source_traced_shadows) |
           when(caustics.has_value(), source_caustics | source_caustics_at_hits) |
           (backdrop ? backdrop->is_traced ? source_glass_rays : source_backdrop : 0) |
           when(later.diffuse_rays, source_diffuse_rays) | when(later.specular_rays, source_specular_rays) |
           when(later.screen_reflections, source_ssr);
}

Slots Lighting::slots(FrameGraph& graph) const {
    shader::Lighting record = lights.record;
    record.probe_count = probes ? probes->count : 0;
    if (occlusion) {
        record.occlusion = occlusion->map;
        record.occlusion.texel_from_relative[3] =
            occlusion->map.texel_from_relative * Vec4(lights.origin - occlusion->origin, 1.0f);
    }
    std::optional<SurfelField> field = surfels;
    if (field) field->shape.field_from_relative = lights.origin - field->origin;
    const bool is_glass_traced = backdrop && backdrop->is_traced;
    constexpr gpu::Sampler comparing{.compares = true};
    return shared(Slots{{"lighting", graph.upload_value(record)},
                        {"suns", lights.suns},
                        {"lamps", lights.lamps},
                        {"cluster_blocks", part_of(lights.clusters, &Clusters::blocks)},
                        {"block_lamps", part_of(lights.clusters, &Clusters::block_lamps)},
                        {"cluster_masks", part_of(lights.clusters, &Clusters::masks)},
                        {"shadow_atlas", lights.sun_atlas, Mode::read, comparing},
                        {"lamp_atlas", lights.lamp_atlas, Mode::read, comparing},
                        {"lamp_shadows", lights.lamp_shadows},
                        {"sky_atlas", lights.sky ? SlotResource(lights.sky->atlas) : SlotResource()},
                        {"lighting_2d", upload_part(graph, lights_2d, &Lights2d::record)},
                        {"lights_2d", part_of(lights_2d, &Lights2d::lights)},
                        {"light_cells_2d", part_of(lights_2d, &Lights2d::cells)},
                        {"shadows_2d", part_of(lights_2d, &Lights2d::shadows)},
                        {"probe_atlas", part_of(probes, &ProbeAtlas::image), Mode::read, {}},
                        {"probes", part_of(probes, &ProbeAtlas::probes)},
                        {"mirror_atlas", part_of(mirrors, &MirrorAtlas::image), Mode::read, blurred_copy_sampler},
                        {"reflections", part_of(mirrors, &MirrorAtlas::reflections)},
                        {"field", upload_part(graph, field, &SurfelField::shape)},
                        {"buckets", part_of(field, &SurfelField::buckets)},
                        {"surfels", part_of(field, &SurfelField::surfels)},
                        {"ambient_visibility", part_of(occlusion, &Occlusion::image), Mode::read, {}},
                        {"traced_lights", upload_part(graph, traced_shadows, &TracedShadows::lights)},
                        {"traced_shadows", part_of(traced_shadows, &TracedShadows::signal)},
                        {"caustics", caustics},
                        {"backdrop", is_glass_traced ? SlotResource() : part_of(backdrop, &Backdrop::light), Mode::read,
                         blurred_copy_sampler},
                        {"glass_signal", is_glass_traced ? part_of(backdrop, &Backdrop::light) : SlotResource()},
                        {"backdrop_depths", part_of(backdrop, &Backdrop::depths)}});
}

}  // namespace lambent
