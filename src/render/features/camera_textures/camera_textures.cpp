#include "render/features/camera_textures/camera_textures.h"

#include <set>

namespace lambent {

std::vector<TextureView> texture_views(const FrameGraph& graph, const Scene& world, const SceneResources& scene,
                                       std::span<const View> views,
                                       const std::function<Sights(const View&)>& sights_of) {
    std::set<Entity> begun;
    std::vector<TextureView> ordered;
    const std::function<void(const View&)> visit = [&](const View& viewer) {
        const auto [mirrors, cameras] = sights_of(viewer);
        for (const View& mirror : mirrors) visit(mirror);
        for (const Entity camera : cameras) {
            const auto image = scene.textures.of_cameras.find(camera);
            if (image == scene.textures.of_cameras.end() || !world.contains(camera) || !begun.insert(camera).second)
                continue;
            View view = make_view(viewpoint_at(world, camera), graph.size_of(image->second), scene.bounds);
            view.role = ViewRole::texture;
            view.point_size = viewer.point_size;
            view.point_scale = viewer.point_scale;
            visit(view);
            ordered.push_back({camera, view});
        }
    };
    for (const View& view : views) visit(view);
    return ordered;
}

}  // namespace lambent
