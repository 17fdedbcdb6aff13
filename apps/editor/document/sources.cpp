#include "document/sources.h"

#include "assets/shader/preprocess.h"
#include "assets/shader/shader.h"
#include "core/files.h"
#include "scene/material_file.h"
#include "scene/prefab.h"

namespace lambent::editor {

std::string read_text(const fs::path& file) {
    return within(file.string(), [&] {
        std::string contents = read_source(file);
        without_byte_order_mark(contents);  // it refuses UTF-16
        return contents;
    });
}

void write_text(const fs::path& file, std::string_view contents) {
    within(file.string(), [&] { write_file(file, bytes_of(contents)); });
}

Source& Sources::open(const fs::path& file) {
    if (!opened.contains(file)) {
        follow(file);
        const std::string contents = read_text(file);
        opened[file] = {contents, contents};
    }
    return opened.at(file);
}

void Sources::keep(const Asset<Shader>& shader) {
    shaders_[shader.file] = shader;
    for (const fs::path& file : shader->files) follow(file);
}

Asset<Shader> Sources::shader(const fs::path& file) {
    if (!shaders_.contains(file)) compile(file);
    return shaders_.at(file);
}

Asset<Material> Sources::material(const fs::path& file) {
    if (!materials_.contains(file)) compile(file);
    Asset<Material>& known = materials_.at(file);
    if (const Asset<Shader> shader = newer(known->shader)) {
        Material changed = *known;
        changed.shader = shader;
        known.data = make_asset(std::move(changed)).data;
    }
    return known;
}

void Sources::compile(const fs::path& file) {
    follow(file);
    const std::string contents = opened.contains(file) ? opened.at(file).text : read_text(file);
    if (kind_of(file) != FileKind::material) return keep(parse_shader(contents, file, project));
    const Scene empty;
    References references{empty, {}, project};
    if (materials_.contains(file)) remember_images(references, *materials_.at(file));
    const Asset<Material> read = parse_material(contents, file, references);
    materials_[file] = read;
}

std::vector<fs::path> Sources::changed_files() {
    std::vector<fs::path> changed;
    for (auto& [file, time] : times_) {
        if (const auto now = time_of(file); std::exchange(time, now) != now) changed.push_back(file);
    }
    return changed;
}

void Sources::refresh(const fs::path& file) {
    if (materials_.contains(file)) compile(file);
    for (const auto& [own, shader] : shaders_) {
        if (std::ranges::contains(shader->files, file)) compile(own);
    }
}

std::map<fs::path, std::string> Sources::prefab_drafts() const {
    std::map<fs::path, std::string> drafts;
    for (const auto& [file, source] : opened) {
        if (kind_of(file) == FileKind::scene) drafts[file] = source.text;
    }
    return drafts;
}

void Sources::renew_prefabs(Scene& scene, bool reads_disk) {
    References references{scene, project, project};
    references.drafts = prefab_drafts();
    if (references.drafts.empty() && !reads_disk) return;
    const auto has_changed = [&](const auto& entry) {
        if (!references.drafts.contains(entry.first) && !reads_disk) return false;
        if (!references.drafts.contains(entry.first)) references.drafts[entry.first] = as_text(read_file(entry.first));
        return references.drafts[entry.first] != entry.second;
    };
    for (const Entity entity : scene.all<Prefab>()) {
        const Asset<PrefabFile> old = scene.get<Prefab>(entity)->file;
        if (old && std::ranges::any_of(old->texts, has_changed))
            Codec<Asset<PrefabFile>>::decode(scene.edit<Prefab>(entity).file, old.file.string(), {}, references);
    }
}

Asset<PrefabFile> Sources::newer(const Asset<PrefabFile>& prefab) {
    if (!prefab) return {};
    for (const auto& [file, contents] : prefab->texts) follow(file);
    return {};
}

Asset<Shader> Sources::newer(const Asset<Shader>& shader) {
    if (!shader) return {};
    if (!shaders_.contains(shader.file)) keep(shader);
    return shaders_.at(shader.file) == shader ? Asset<Shader>() : shaders_.at(shader.file);
}

Asset<Material> Sources::newer(const Asset<Material>& material) {
    if (!material) return {};
    if (materials_.try_emplace(material.file, material).second) follow(material.file);
    const Asset<Material> known = this->material(material.file);
    return known == material ? Asset<Material>() : known;
}

}  // namespace lambent::editor
