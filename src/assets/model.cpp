#include "assets/model.h"

#include <algorithm>
#include <ranges>

#include "assets/backed_faces.h"
#include "assets/formats.h"
#include "assets/scans/spacing.h"
#include "core/files.h"
#include "core/text.h"

namespace lambent {

Asset<Model> load_model(const std::filesystem::path& file) {
    Asset<Model> model = within(file.string(), [&] {
        if (const ModelFormat* format = model_format_of(file)) {
            Model read = format->read(file);
            separate_backed_faces(read);
            measure_point_clouds(read);
            return make_asset(std::move(read));
        }
        read_file(file);  // a file that is not there is the likelier cause
        const std::string extension = extension_of(file);
        if (extension == ".json" || extension == ".wmat" || extension == ".wshader") fail("it is not a model");
        if (const std::string_view advice = conversion_advice(file); !advice.empty())
            fail("Lambent does not read this format; {}", advice);
        fail("not a format that Lambent reads: {}, .wmat, .wshader or .scene.json",
             join(model_formats() | std::views::transform(&ModelFormat::extension)));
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

// The camera's before and since version 2.8, and the lamp's.
bool is_in_blenders_startup(const DVec3& position) {
    constexpr DVec3 places[] = {
        {7.48113, -6.50764, 5.34367}, {7.35889, -6.92579, 4.95831}, {4.07625, 1.00545, 5.90386}};
    return std::ranges::any_of(places, [&](const DVec3& place) { return distance(place, position) < 1e-3; });
}

void warn_of_missing_texture(const std::filesystem::path& model, std::string_view cause) {
    warn(text("{}: {}; drawing without that texture", model.string(), cause));
}

}  // namespace lambent
