#include "assets/3mf/properties.h"

#include <charconv>

#include "assets/faces/lines.h"
#include "core/math.h"

namespace lambent::three_mf {
namespace {

// "#RRGGBB" or "#RRGGBBAA".
Vec4 color_from(std::string_view code) {
    std::uint32_t bits = 0;
    const bool is_color = (code.size() == 7 || code.size() == 9) && code[0] == '#' &&
                          std::from_chars(code.begin() + 1, code.end(), bits, 16).ptr == code.end();
    if (!is_color) fail("\"{}\" is not a colour", code.substr(0, 40));
    if (code.size() == 7) bits = bits << 8 | 255;
    return Vec4(bits >> 24, bits >> 16 & 255, bits >> 8 & 255, bits & 255) / 255.0f;
}

std::vector<double> list_of(pugi::xml_node element, const char* attribute) {
    LineReader words(element.attribute(attribute).value());
    std::vector<double> numbers;
    for (words.advance(); const std::optional<double> number = words.maybe_number();) numbers.push_back(*number);
    return numbers;
}

std::uint32_t index_from(double number) {
    if (!(number >= 0.0 && number < FaceList::none)) fail("{} is not an index", number);
    return static_cast<std::uint32_t>(number);
}

Wrap wrap_of(pugi::xml_node texture, const char* attribute) {
    const std::string_view style = texture.attribute(attribute).as_string("wrap");
    return style == "wrap" ? Wrap::repeat : style == "mirror" ? Wrap::mirror : Wrap::clamp;
}

}  // namespace

std::uint32_t index_of(pugi::xml_node element, const char* attribute) {
    return index_from(number_of(element, attribute));
}

Properties::Properties(pugi::xml_node resources, std::vector<Paint>& paints) {
    std::map<std::uint32_t, pugi::xml_node> textures;
    for (const pugi::xml_node texture : resources.children()) {
        if (local_name(texture.name()) == "texture2d") textures[index_of(texture, "id")] = texture;
    }
    for (const pugi::xml_node group : resources.children()) {
        const std::string_view kind = local_name(group.name());
        if (kind == "basematerials") read_bases(group, paints);
        if (kind == "texture2dgroup") read_coordinates(group, textures[index_of(group, "texid")], paints);
        if (kind != "colorgroup") continue;
        std::vector<Property>& colors = groups_[index_of(group, "id")];
        for (const pugi::xml_node color : group.children())
            colors.push_back({.color = color_from(color.attribute("color").value())});
    }
    // These refer to other groups, which early writers put after them.
    for (const pugi::xml_node group : resources.children()) {
        if (local_name(group.name()) == "compositematerials") read_composites(group);
    }
    for (const pugi::xml_node group : resources.children()) {
        if (local_name(group.name()) == "multiproperties") read_layers(group);
    }
}

const Properties::Property& Properties::at(std::uint32_t group, std::uint32_t index) const {
    const auto found = groups_.find(group);
    if (found == groups_.end()) fail("property group {} is missing", group);
    if (index >= found->second.size())
        fail("index {} is past the end of the {} properties of group {}", index, found->second.size(), group);
    return found->second[index];
}

void Properties::read_bases(pugi::xml_node group, std::vector<Paint>& paints) {
    std::vector<Property>& bases = groups_[index_of(group, "id")];
    for (const pugi::xml_node base : group.children()) {
        const Vec4 color = color_from(base.attribute("displaycolor").as_string("#E7E7E7"));
        bases.push_back({static_cast<std::uint32_t>(paints.size())});
        color_of_paint_[bases.back().paint] = color;
        // A printed part is never invisible, and some writers leave the alpha at 0.
        paints.push_back({.name = base.attribute("name").value(),
                          .color = {linear_from_srgb(color.r), linear_from_srgb(color.g), linear_from_srgb(color.b)},
                          .opacity = color.a > 0.0f ? color.a : 1.0f});
    }
}

void Properties::read_coordinates(pugi::xml_node group, pugi::xml_node texture, std::vector<Paint>& paints) {
    if (!texture) fail("texture {} is missing", index_of(group, "texid"));
    const auto paint = static_cast<std::uint32_t>(paints.size());
    const std::string path = texture.attribute("path").value();
    paints.emplace_back(std::filesystem::path(path).stem().string()).maps[Paint::color_map] = {
        path, {.wrap_u = wrap_of(texture, "tilestyleu"), .wrap_v = wrap_of(texture, "tilestylev")}};
    std::vector<Property>& places = groups_[index_of(group, "id")];
    for (const pugi::xml_node place : group.children())
        places.push_back({.paint = paint, .uv = Vec2(number_of(place, "u"), number_of(place, "v"))});
}

// A mixture of base materials is shown as the mixture of their colours.
void Properties::read_composites(pugi::xml_node group) {
    const std::vector<double> bases = list_of(group, "matindices");
    std::vector<Property> mixtures;
    for (const pugi::xml_node composite : group.children()) {
        const std::vector<double> shares = list_of(composite, "values");
        Vec4 sum(0.0f);
        for (std::size_t i = 0; i < std::min(bases.size(), shares.size()); ++i) {
            const Vec3 color = color_of_paint_[at(index_of(group, "matid"), index_from(bases[i])).paint];
            sum += static_cast<float>(std::max(shares[i], 1e-9)) * Vec4(color, 1.0f);
        }
        mixtures.push_back({.color = sum / sum.a});
    }
    groups_[index_of(group, "id")] = std::move(mixtures);
}

// Colours are laid over one another. Of several textures, the uppermost is shown.
void Properties::read_layers(pugi::xml_node group) {
    const std::vector<double> layers = list_of(group, "pids");
    if (layers.size() > 64) fail("a <multiproperties> has more than the limit of 64 layers");
    const std::string_view methods = group.attribute("blendmethods").value();
    std::vector<Property> stacks;
    for (const pugi::xml_node multi : group.children()) {
        std::vector<double> indices = list_of(multi, "pindices");
        indices.resize(layers.size());
        Property& stack = stacks.emplace_back();
        Vec3 below(1.0f);
        LineReader method(methods);
        method.advance();
        for (std::size_t i = 0; i < layers.size(); ++i) {
            const Property& layer = at(index_from(layers[i]), index_from(indices[i]));
            const bool multiplies = i > 0 && method.word() == "multiply";
            if (layer.color) {
                const Vec3 color = *layer.color;
                below = multiplies ? below * color : mix(below, color, i == 0 ? 1.0f : layer.color->a);
                stack = {stack.uv ? stack.paint : FaceList::none, Vec4(below, 1.0f), stack.uv};
            } else {
                stack = {layer.paint, multiplies ? std::optional(Vec4(below, 1.0f)) : std::nullopt, layer.uv};
                below = layer.uv ? Vec3(stack.color.value_or(Vec4(1.0f))) : Vec3(color_of_paint_[layer.paint]);
            }
        }
    }
    groups_[index_of(group, "id")] = std::move(stacks);
}

}  // namespace lambent::three_mf
