#include "render/view/camera_textures.h"

#include "render/flat/flat_scene.h"
#include "render/mirrors/mirrors.h"

namespace lambent {
namespace {

// Those that 2D pieces and widgets show are taken to be in sight.
std::vector<Entity> cameras_seen_by(const FrameContext& frame, const View& viewer) {
    std::vector<Entity> seen = frame.scene.flat().cameras();
    for (const auto& [screen, cameras] : frame.scene.screens()) {
        if (touches(viewer, pose_of(frame.world, screen).world_bounds)) seen.append_range(cameras);
    }
    return seen;
}

void visit(const FrameContext& frame, const View& viewer, std::set<Entity>& begun, std::vector<TextureView>& ordered) {
    for (const MirrorView& mirror : mirror_views(frame, viewer)) visit(frame, mirror.view, begun, ordered);
    for (const Entity camera : cameras_seen_by(frame, viewer)) {
        const auto image = frame.slots.camera_textures.find(camera);
        if (image == frame.slots.camera_textures.end() || !frame.world.contains(camera) || !begun.insert(camera).second)
            continue;
        View view = make_view(viewpoint_at(frame.world, camera), frame.graph.desc_of(image->second).size, frame.bounds);
        view.role = ViewRole::texture;
        view.point_size = viewer.point_size;
        visit(frame, view, begun, ordered);
        ordered.push_back({camera, view});
    }
}

}  // namespace

std::vector<TextureView> texture_views(const FrameContext& frame, std::span<const View> views) {
    if (!frame.scene.shows_cameras()) return {};
    std::set<Entity> begun;
    std::vector<TextureView> ordered;
    for (const View& view : views) visit(frame, view, begun, ordered);
    return ordered;
}

}  // namespace lambent
