#include "render/features/emptiness/emptiness.h"

#include "core/math.h"
#include "core/text.h"
#include "render/features/emptiness/records.h"

namespace lambent {
namespace {

bool may_be_seen(const Bounds& bounds, const View& view) {
    const Vec3 center(bounds.center() - view.origin);
    const Vec3 half_size(0.5 * (bounds.max - bounds.min));
    return std::ranges::all_of(view.planes(), [&](const Vec4& plane) {
        return dot(plane, Vec4(center, 1.0f)) >= -dot(abs(Vec3(plane)), half_size);
    });
}

std::string_view why_empty(const Scene& scene, const View& view) {
    if (scene.all<Mesh>().empty()) return "the scene has no meshes";
    if (scene.bounds().empty()) return "all its meshes are hidden, or have no vertices";
    if (!may_be_seen(scene.bounds(), view))
        return "the camera looks away from the meshes, or its near and far planes leave them out";
    return "the meshes are seen from behind or from inside, or are clear, cut away, too small or out of view";
}

}  // namespace

BufferId add_contents_check(FrameGraph& graph, ImageId light) {
    const BufferId contents = graph.add_zeroed_buffer("contents", sizeof(std::uint32_t));
    graph.add_compute({.name = "check contents",
                       .pipeline = {{"features/emptiness/contents.comp"}},
                       .slots = {{"source", light}, {"contents", contents, Mode::modify}},
                       .groups = divide_up(graph.desc_of(light).size.height, 64u)});
    return contents;
}

void warn_if_empty(std::uint32_t contents, const Scene& scene, const Settings& settings, const View& view,
                   const FrameStats& stats) {
    if (stats.particles > 0 || stats.scene_2d.quads > 0 || stats.ui.quads > 0 || settings.shaders.sky) return;
    const bool is_on_black =
        settings.background.mode == BackgroundMode::sky ||
        (settings.background.mode == BackgroundMode::color && settings.background.color == Vec3(0.0f));
    if (!(contents & shader::contents_covered)) {
        warn(text("the picture is empty: {}", why_empty(scene, view)));
    } else if (!(contents & shader::contents_lit) && is_on_black && settings.view == ViewMode::lit) {
        warn("the picture is all black: no light reaches what the camera sees");
    }
}

void warn_if_empty(const Channels& channels, const Scene& scene, const View& view) {
    const auto shows = []<class Pixel>(const Pixels<Pixel>& channel) {
        return std::ranges::any_of(channel.pixels, [](Pixel pixel) { return pixel != Pixel(0); });
    };
    // The others may well be zero on a surface.
    const auto are_blank = [&](const auto&... all) { return (... || !all.pixels.empty()) && !(... || shows(all)); };
    if (are_blank(channels.depth, channels.normal, channels.position, channels.id, channels.material))
        warn(text("the data channels are empty: {}", why_empty(scene, view)));
}

}  // namespace lambent
