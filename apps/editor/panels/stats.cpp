#include <algorithm>
#include <ranges>
#include "core/text.h"
#include "panels/panes.h"

namespace lambent::editor {
namespace {

void figure(std::string_view name, const std::string& value) {
    const Area line{room().corner, {room().size.x - em(0.7f), em()}};
    const float taken = std::min(ImGui::CalcTextSize(value.c_str()).x + em(0.4f), line.size.x);
    paint_text({line.corner, line.size - Vec2(taken, 0)}, name, colors::faint);
    paint_text(line, value, colors::text, 1.0f);
    ImGui::Dummy(line.size);
}

std::string counted(const FrameStats::Count& count) {
    return text("{} of {}", count.in_view, count.submitted);
}

class Stats final : public Pane {
public:
    explicit Stats(Editor& editor) : editor_(editor) {}

    std::string title() const override { return "Stats"; }

    void draw() override {
        const LiveView::Shown& shown = editor_.view.shown();
        const FrameStats& stats = shown.stats;
        // Showing this is a frame too, so it is read only when there is a new picture.
        if (std::exchange(picture_, shown.picture) != shown.picture) panels_ms_ = editor_.screen.frame_ms();
        if (!ImGui::BeginTable("figures", 4, ImGuiTableFlags_BordersInnerV)) return;
        ImGui::TableNextColumn();
        figure("Entities", text("{}", editor_.scene().size()));
        figure("Objects in view", counted(stats.objects));
        figure("Triangles", counted(stats.triangles));
        figure("Lights", counted(stats.lights));
        figure("Shadowed lamps", text("{} of {}", stats.local_shadows.shadowed, stats.local_shadows.wanted));
        figure("Particles", text("{}", stats.particles));
        ImGui::TableNextColumn();
        figure("Draws", text("{}", stats.draws));
        figure("Instances in them", text("{}", stats.instances));
        figure("Batches", text("{}", stats.batches));
        figure("2D and UI quads", text("{}", stats.scene_2d.quads + stats.ui.quads));
        figure("Extra views", text("{}", stats.extra_views));
        figure("Device memory", text("{} MiB", stats.device_bytes >> 20));
        ImGui::TableNextColumn();
        figure("Picture", shown.picture ? text("{} × {}", shown.picture->size.width, shown.picture->size.height) : "");
        figure("Samples", text("{}", stats.samples));
        figure("Drawn in", text("{:.0f} ms", stats.total_ms));
        figure("Change to picture", text("{:.0f} ms", shown.answer_ms));
        figure("Panels' frame", text("{:.0f} ms", panels_ms_));
        ImGui::TableNextColumn();
        draw_passes(stats);
        ImGui::EndTable();
    }

private:
    // The dearest first, for one sample.
    static void draw_passes(const FrameStats& stats) {
        std::map<std::string_view, double> sums;
        for (const FrameStats::Pass& pass : stats.passes) sums[pass.name] += std::max(pass.gpu_ms, pass.cpu_ms);
        std::vector<std::pair<std::string_view, double>> passes(sums.begin(), sums.end());
        std::ranges::sort(passes, std::greater(), [](const auto& pass) { return pass.second; });
        const double samples = std::max(static_cast<double>(stats.samples), 1.0);
        for (const auto& [name, time] : passes | std::views::take(6))
            figure(caption_of(name), text("{:.1f} ms", time / samples));
    }

    Editor& editor_;
    SharedViewImage picture_;
    double panels_ms_ = 0.0;
};

}  // namespace

std::unique_ptr<Pane> stats_pane(Editor& editor) {
    return std::make_unique<Stats>(editor);
}

}  // namespace lambent::editor
