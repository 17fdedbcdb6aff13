#include "render/features/grading/grading.h"

#include <cmath>

#include "core/math.h"
#include "core/text.h"
#include "gpu/upload.h"
#include "render/base/screen.h"
#include "render/features/grading/records.h"
#include "render/features/grading/white_balance.h"

namespace lambent {
namespace {

constexpr std::uint32_t entries_per_row = 4096;

shader::TableStage record_of(const ColorTable::Stage& stage, int first) {
    return {stage.domain_min, stage.size, stage.domain_max, first};
}

// The curves and then the cube, row after row.
gpu::ImageView upload_entries(gpu::Device& device, const ColorTable& table) {
    const auto is_whole = [](const ColorTable::Stage& stage, int axes) {
        return stage.size != 1 && stage.size >= 0 &&
               static_cast<double>(stage.entries.size()) == std::pow(stage.size, axes);
    };
    if (!is_whole(table.curves, 1) || !is_whole(table.cube, 3))
        fail("grading.table: its entries do not match its size");

    const std::size_t count = table.curves.entries.size() + table.cube.entries.size();
    Pixels<Vec4> image({entries_per_row, static_cast<std::uint32_t>(count / entries_per_row + 1)});
    auto next = image.pixels.begin();
    for (const ColorTable::Stage* stage : {&table.curves, &table.cube}) {
        for (const Vec3& entry : stage->entries) *next++ = Vec4(entry, 0.0f);
    }
    return gpu::upload_image(device, image, gpu::Format::rgba32f, gpu::nearest_sampler);
}

}  // namespace

PostImage add_grading(FrameGraph& graph, const PostImage& image, const Vec4& region, const DisplayTransform& display,
                      TableCache& cache, const GradingSettings& settings) {
    if (cache.table != settings.table)
        cache =
            settings.table ? TableCache{settings.table, upload_entries(graph.device, *settings.table)} : TableCache{};
    if (settings == GradingSettings{}) return image;

    shader::GradingParams params{.balance = Mat4(white_balance(settings.temperature, settings.tint)),
                                 .region = region,
                                 .contrast = settings.contrast,
                                 .saturation = settings.saturation,
                                 .vignette = settings.vignette,
                                 .least_alpha = display.is_opaque ? 1.0f : 0.0f};
    gpu::Constants constants = image.constants();
    std::optional<gpu::ImageView> entries;
    if (const auto& table = settings.table) {
        params.curves = record_of(table->curves, 0);
        params.cube = record_of(table->cube, table->curves.size);
        entries = cache.entries;
        constants = constants + gpu::Constants{{"has_table", true},
                                               {"tonemap", static_cast<std::uint32_t>(display.tonemap)},
                                               {"encoding", static_cast<std::uint32_t>(display.encoding)}};
    }
    const Slots slots = image.slots(graph) + Slots{{"table", entries}, {"params", graph.upload_value(params)}};
    return {.light = add_screen_pass(graph, {"grading", {{"features/grading/grade.frag"}, constants}, slots},
                                     graph.size_of(image.light), graph.precise_format()),
            .is_tone_mapped = entries.has_value()};
}

}  // namespace lambent
