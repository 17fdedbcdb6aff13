#include "scene/2d/layers.h"

#include <algorithm>
#include <set>

#include "core/text.h"

namespace lambent {
namespace {

constexpr int max_inner_layers = 64;

void gather(const Scene& top, const Scene& scene, LayerChoice choice, std::vector<Scene*>& found) {
    for (const Entity entity : scene.all<SceneLayer>()) {
        Scene* layer = scene.get<SceneLayer>(entity)->scene.data.get();
        if (!layer || layer == &top || std::ranges::contains(found, layer)) continue;
        if (choice == LayerChoice::visible) {
            if (!scene.is_visible(entity)) continue;
            layer->update();
        }
        found.push_back(layer);
        gather(top, *layer, choice, found);
    }
}

}  // namespace

SharedScene load_layer(const std::filesystem::path& file) {
    thread_local std::set<std::filesystem::path> loading;
    thread_local int loaded = 0;  // below the outermost
    loaded = loading.empty() ? 0 : loaded + 1;
    if (loaded > max_inner_layers) fail("a layer holds more than the limit of {} layers", max_inner_layers);
    std::error_code ignored;
    const auto [entry, is_new] = loading.insert(weakly_canonical(file, ignored));
    if (!is_new) fail("{} is a layer of itself", file.filename().string());
    const std::shared_ptr<void> on_exit(nullptr, [&](void*) { loading.erase(entry); });
    return {std::make_shared<Scene>(load_scene(file)), absolute(file).lexically_normal()};
}

std::vector<Scene*> layers_of(const Scene& scene, LayerChoice choice) {
    std::vector<Scene*> found;
    gather(scene, scene, choice, found);
    return found;
}

}  // namespace lambent
