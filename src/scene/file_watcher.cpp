#include "lambent/file_watcher.h"

#include "assets/shader/shader.h"
#include "lambent/ui.h"
#include "scene/material_file.h"
#include "scene/prefab.h"
#include "scene/renewal.h"

namespace lambent {
namespace {

using Times = std::map<std::filesystem::path, std::filesystem::file_time_type>;

// One look at the files, in which each is read at most once.
class Round final : public Renewal {
public:
    Round(const Scene& scene, const Times& before) : references_{scene}, before_(before) {}

    Times now;

    Asset<Shader> newer(const Asset<Shader>& shader) override {
        if (!shader || std::ranges::count_if(shader->files, [&](const auto& file) { return has_changed(file); }) == 0)
            return {};
        const Asset<Shader> read = once<Shader>(shader.file, [&] { return load_shader(shader.file, shader->project); });
        if (read) std::ranges::for_each(read->files, [&](const auto& file) { has_changed(file); });
        return read;
    }

    Asset<Material> newer(const Asset<Material>& material) override {
        if (!material || !has_changed(material.file)) return {};
        remember_images(references_, *material);
        if (material->shader) references_.project = material->shader->project;
        return once<Material>(material.file, [&] { return read_material_file(material.file, references_); });
    }

    Asset<PrefabFile> newer(const Asset<PrefabFile>& prefab) override {
        const auto is_new = [&](const auto& entry) { return has_changed(entry.first); };
        if (!prefab || std::ranges::count_if(prefab->texts, is_new) == 0) return {};
        return once<PrefabFile>(prefab.file, [&] { return read_prefab(prefab.file, references_); });
    }

private:
    // A file that is missing has a time too, the earliest.
    bool has_changed(const std::filesystem::path& file) {
        const auto [entry, is_new] = now.try_emplace(file);
        std::error_code missing;
        if (is_new) entry->second = last_write_time(file, missing);
        return before_.contains(file) && before_.at(file) != entry->second;
    }

    template <class T, class Read>
    Asset<T> once(const std::filesystem::path& file, const Read& read) {
        try {
            if (tried_.insert(file).second && !references_.slot_for<T>(file)) {
                const Asset<T> asset = read();
                references_.slot_for<T>(file) = asset.data;
            }
        } catch (const Error& error) {
            warn(error.what());
        }
        return {std::static_pointer_cast<const T>(references_.slot_for<T>(file)), file};
    }

    References references_;
    const Times& before_;
    std::set<std::filesystem::path> tried_;
};

}  // namespace

bool Renewal::apply(Scene& scene) {
    bool any = false;
    const auto renew = [&](const auto& asset, const auto& take) {
        const auto next = newer(asset);
        if (next) take(next);
        any |= static_cast<bool>(next);
    };
    for (const Entity entity : scene.all<Material>()) {
        renew(scene.get<Material>(entity)->file, [&](const auto& file) { rebase(scene.edit<Material>(entity), file); });
        renew(scene.get<Material>(entity)->shader, [&](const auto& shader) {
            Material& material = scene.edit<Material>(entity);
            // If the shader was its file's, it still is.
            if (material.file && material.file->shader == material.shader) {
                Material base = *material.file;
                base.shader = shader;
                material.file.data = make_asset(std::move(base)).data;
            }
            material.shader = shader;
        });
    }
    for (const Entity entity : scene.all<Mesh>())
        renew(scene.get<Mesh>(entity)->shader, [&](const auto& shader) { scene.edit<Mesh>(entity).shader = shader; });
    for (const Entity entity : scene.all<Cutter>())
        renew(scene.get<Cutter>(entity)->shader,
              [&](const auto& shader) { scene.edit<Cutter>(entity).shader = shader; });
    for (const Entity entity : scene.all<Widget>())
        renew(scene.get<Widget>(entity)->shader,
              [&](const auto& shader) { scene.edit<Widget>(entity).shader = shader; });
    for (const Entity entity : scene.all<Prefab>())
        renew(scene.get<Prefab>(entity)->file, [&](const auto& file) { scene.edit<Prefab>(entity).file = file; });
    ShaderSettings& defaults = scene.settings.shaders;
    for (Asset<Shader>* own :
         {&defaults.mesh, &defaults.points, &defaults.lines, &defaults.sky, &defaults.sprite, &defaults.ui})
        renew(*own, [&](const auto& shader) { *own = shader; });
    return any;
}

bool FileWatcher::reload(Scene& scene) {
    Round round(scene, written_);
    const bool any = round.apply(scene);
    written_ = std::move(round.now);
    return any;
}

}  // namespace lambent
