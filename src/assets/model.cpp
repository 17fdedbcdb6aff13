#include "assets/model.h"

#include "assets/formats.h"
#include "core/files.h"
#include "core/text.h"

namespace lambent {

Asset<Model> load_model(const std::filesystem::path& file) {
    Asset<Model> model = within(file.string(), [&] {
        const std::string extension = extension_of(file);
        if (extension == ".gltf" || extension == ".glb" || extension == ".vrm") return make_asset(read_gltf(file));
        if (extension == ".obj") return make_asset(read_obj(file));
        if (extension == ".ply") return make_asset(read_ply(file));
        if (extension == ".stl") return make_asset(read_stl(file));
        if (extension == ".fbx") return make_asset(read_fbx(file));
        if (extension == ".dae") return make_asset(read_collada(file));
        read_file(file);  // a file that is not there is the likelier cause
        if (extension == ".json" || extension == ".wmat" || extension == ".wshader") fail("it is not a model");
        fail(
            "not a format that Lambent reads: .gltf, .glb, .obj, .fbx, .ply, .stl, .dae, .wmat, .wshader or "
            ".scene.json");
    });
    model.file = std::filesystem::absolute(file);
    return model;
}

ModelSummary summarize(const Model& model) {
    ModelSummary summary{.variants = model.variants, .extensions = model.extensions};
    for (const Model::Roots& scene : model.scenes) summary.scenes.push_back(scene.name);
    for (const Clip& clip : model.clips) summary.clips.push_back({clip.name, clip.duration()});
    return summary;
}

std::optional<int> uv_set_for_tangents(const Material& material) {
    for (const Texture* texture :
         {&material.normal_texture, &material.clearcoat_normal_texture, &material.anisotropy_texture}) {
        if (texture->image) return texture->uv_set;
    }
    return material.anisotropy > 0.0f ? std::optional(0) : std::nullopt;
}

void warn_of_missing_texture(const std::filesystem::path& model, std::string_view cause) {
    warn(text("{}: {}; drawing without that texture", model.string(), cause));
}

}  // namespace lambent
