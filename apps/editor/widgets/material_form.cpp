#include "widgets/material_form.h"

namespace lambent::editor {

void draw_material(Editor& editor, const Material& material, const Setter& set, bool is_in_scene) {
    struct Layer {
        const char* title;
        std::string_view first;  // of its fields
        std::string_view prefix;
    };
    static constexpr Layer layers[] = {{"Surface", "base_color"},
                                       {"Textures", "base_color_texture", "texture"},
                                       {"Specular", "ior", "specular"},
                                       {"Clear coat", "clearcoat", "clearcoat"},
                                       {"Sheen", "sheen_color", "sheen"},
                                       {"Transmission", "transmission", "transmission"},
                                       {"Diffuse transmission", "diffuse_transmission", "diffuse_transmission"},
                                       {"Iridescence", "iridescence", "iridescence"},
                                       {"Anisotropy", "anisotropy", "anisotropy"}};
    static const Material plain;
    const Fields fields = Codec<Material>::fields();
    const auto start_of = [&](const Layer* layer) {
        return layer == std::end(layers) ? fields.end() : std::ranges::find(fields, layer->first, &Field::name);
    };
    if (is_in_scene) Form{editor}.draw(fields.front(), &material, nullptr, set);
    const Material* defaults = material.file ? &*material.file : &plain;
    Form{editor}.draw({fields.begin() + 1, start_of(layers)}, &material, defaults, set);
    for (const Layer& layer : layers) {
        const Fields own(start_of(&layer), start_of(&layer + 1));
        ImGui::AlignTextToFramePadding();
        ImGui::PushStyleColor(ImGuiCol_Text, equal_fields(own, &material, &plain) ? colors::faint : colors::text);
        const bool is_open = ImGui::TreeNodeEx(
            layer.title, ImGuiTreeNodeFlags_SpanAvailWidth | (&layer == layers ? ImGuiTreeNodeFlags_DefaultOpen : 0));
        ImGui::PopStyleColor();
        if (!is_open) continue;
        Form{.editor = editor, .prefix = layer.prefix}.draw(own, &material, defaults, set);
        ImGui::TreePop();
    }
}

}  // namespace lambent::editor
