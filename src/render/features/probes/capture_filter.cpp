#include "render/features/probes/capture_filter.h"

#include "core/math.h"
#include "render/features/probes/records.h"

namespace lambent {

void add_face(FrameGraph& graph, ImageId light, int face, float gain, ImageId faces) {
    const Size size = graph.size_of(light);
    graph.add_compute({.name = "probe face",
                       .pipeline = {{"features/probes/keep_face.comp"}},
                       .slots = {{"source", light}, {"target", faces, face == 0 ? Mode::write : Mode::modify}},
                       .params = push_constants(shader::FaceParams{size.width * glm::uvec2(face % 3, face / 3), gain}),
                       .groups = divide_up(size, 8).area()});
}

void add_capture_filter(FrameGraph& graph, ImageId faces, const SkyLayout& layout, ImageId atlas) {
    using namespace shader;
    const Slot source{"faces", faces, Mode::read, {}};
    const BufferId patches = graph.create_buffer("patches", sizeof(Patch) * patch_count);
    for (std::uint32_t end = patch_count; const std::uint32_t first : {first_fine_patch, first_middle_patch, 0u}) {
        graph.add_compute({.name = "filter probe",
                           .pipeline = {{"features/probes/patches.comp"}},
                           .slots = {source, {"patches", patches, end == patch_count ? Mode::write : Mode::modify}},
                           .params = push_constants(first),
                           .groups = (end - first) / 32});
        end = first;
    }
    for (int level = 0; level < sky_levels; ++level) {
        const auto side = static_cast<std::uint32_t>(layout.sides[level]);
        const FilterParams params{static_cast<std::uint32_t>(layout.lefts[level]), side,
                                  square(static_cast<float>(level) / (sky_levels - 1))};
        graph.add_compute(
            {.name = "filter probe",
             .pipeline = {{"features/probes/filter.comp"}},
             .slots = {source, {"patches", patches}, {"atlas", atlas, level == 0 ? Mode::write : Mode::modify}},
             .params = push_constants(params),
             .groups = square(divide_up(side + 2, 8u))});
    }
}

}  // namespace lambent
