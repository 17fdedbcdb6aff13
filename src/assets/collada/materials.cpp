// The effects of Collada's common profile, and their images.
#include "assets/collada/materials.h"

#include <algorithm>
#include <charconv>

#include "assets/images/codecs.h"
#include "assets/model_files.h"
#include "assets/paint.h"
#include "assets/shader/shader.h"
#include "assets/uri.h"
#include "core/math.h"

namespace lambent::collada {
namespace {

// An image that a Paint cannot find by its name alone.
struct SpecialImage {
    Element hex;
    std::string uri;
    bool is_inverted = false;
};
using SpecialImages = std::map<std::string, SpecialImage>;

Bytes decode_hex(Element element) {
    const std::string digits = join(words_in(element), "");
    Bytes bytes(digits.size() / 2);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const char* pair = &digits[2 * i];
        if (std::from_chars(pair, pair + 2, bytes[i], 16).ptr != pair + 2) fail("its data is not hexadecimal");
    }
    return bytes;
}

Image read_image(const Document& document, const SpecialImage& special) {
    const auto bytes = [&] {
        if (special.hex) return decode_hex(special.hex);
        if (special.uri.starts_with("data:")) return decode_data_uri(special.uri);
        if (const auto found = find_model_file(document.file(), special.uri)) return read_file(*found);
        throw Error(why_missing(document.file(), special.uri));
    };
    Image image = decode_image(bytes());
    // Where there is alpha, exporters mean that, whichever mode they name.
    if (special.is_inverted && !has_alpha(image)) {
        for (Rgba8& pixel : image.pixels) pixel.g = 255 - pixel.g;
    }
    return image;
}

std::string path_from(const Document& document, std::string_view uri) {
    if (uri.starts_with("file:")) uri.remove_prefix(uri.starts_with("file://") ? 7 : 5);
    // Some exporters do not escape, so a percent sign may be just that.
    if (uri.contains('%') && find_model_file(document.file(), std::string(uri))) return std::string(uri);
    return decode_percents(uri);
}

// The first element of that kind in any program's <extra>.
Element extra_of(Element element, const char* kind) {
    for (const Element extra : element.children("extra")) {
        for (const Element technique : extra.children("technique")) {
            if (const Element found = technique.child(kind)) return found;
        }
    }
    return {};
}

class EffectReader {
public:
    EffectReader(const Document& document, Element material, SpecialImages& special)
        : document_(document),
          special_(special),
          instance_(material.child("instance_effect")),
          effect_(document.follow("effect", instance_, "url")),
          technique_(effect_.child("profile_COMMON").child("technique")),
          shader_(technique_.find_child([](Element child) {
              return is(child, "phong") || is(child, "blinn") || is(child, "lambert") || is(child, "constant");
          })) {}

    Paint read(std::string name, std::vector<std::string_view>& uv_names) {
        Paint paint{.name = std::move(name)};
        paint.color = color_of("diffuse").value_or(Vec4(is(shader_, "constant") ? 0.0f : 0.6f));
        paint.emissive = color_of("emission").value_or(Vec4(0.0f));
        paint.shininess = factor_of("shininess").value_or(10.0f);
        Element bump = shader_.child("bump");
        for (const Element holder : {technique_, shader_, technique_.parent(), effect_}) {
            if (!bump) bump = extra_of(holder, "bump");
        }
        const std::pair<Paint::Slot, Element> properties[] = {{Paint::color_map, shader_.child("diffuse")},
                                                              {Paint::emissive_map, shader_.child("emission")},
                                                              {Paint::occlusion_map, shader_.child("ambient")},
                                                              {Paint::opacity_map, shader_.child("transparent")},
                                                              {Paint::bump_map, bump}};
        for (const auto& [slot, property] : properties) {
            const Element texture = property.child("texture");
            if (!texture) continue;
            Paint::Map map = map_of(texture);
            // The colour map, named again for these, is no light map, and its alpha is used in any case.
            const bool is_repeat = (slot == Paint::occlusion_map || slot == Paint::opacity_map) &&
                                   map.image == paint.maps[Paint::color_map].image;
            if (map.image.empty() || is_repeat) continue;
            const std::string_view uv_name = attribute(texture, "texcoord");
            if (uv_names.size() < 2 && !std::ranges::contains(uv_names, uv_name)) uv_names.push_back(uv_name);
            map.texture.uv_set = uv_names.size() == 2 && uv_names[1] == uv_name ? 1 : 0;
            paint.maps[slot] = std::move(map);
        }
        read_transparency(paint);
        return paint;
    }

private:
    // The material's own value comes first, and then the innermost.
    Element parameter(std::string_view sid) const {
        const std::string name(sid);
        if (const Element own = instance_.find_child_by_attribute("setparam", "ref", name.c_str())) return own;
        for (const Element scope : {technique_, technique_.parent(), effect_}) {
            if (const Element found = scope.find_child_by_attribute("newparam", "sid", name.c_str())) return found;
        }
        return {};
    }

    Element value_of(const char* property) const {
        Element holder = shader_.child(property);
        if (const Element reference = holder.child("param")) holder = parameter(attribute(reference, "ref"));
        return holder.find_child(
            [](Element child) { return is(child, "color") || std::string_view(child.name()).starts_with("float"); });
    }

    std::optional<Vec4> color_of(const char* property) const {
        const std::vector<double> numbers = numbers_in(value_of(property));
        if (numbers.size() < 3) return std::nullopt;
        const Vec4 color = Table{numbers.size(), numbers}.vector(0, DVec4(1.0));
        return std::isfinite(color.r + color.g + color.b + color.a) ? std::optional(color) : std::nullopt;
    }

    std::optional<float> factor_of(const char* property) const { return number_in(value_of(property)); }

    // The equations of "Determining Transparency" in chapter 7 of the specification.
    void read_transparency(Paint& paint) {
        const Element transparent = shader_.child("transparent");
        const std::string_view mode = attribute(transparent, "opaque");
        const float factor = glm::clamp(factor_of("transparency").value_or(1.0f), 0.0f, 1.0f);
        if (transparent.child("texture")) {
            std::string& image = paint.maps[Paint::opacity_map].image;
            if (!mode.ends_with("ZERO")) {
                paint.opacity = factor > 0.0f ? factor : 1.0f;
            } else if (!image.empty() && !document_.tool().contains("fbx")) {  // which names this mode for any map
                SpecialImage inverted = special_.contains(image) ? special_[image] : SpecialImage{.uri = image};
                inverted.is_inverted = true;
                image = factor > 0.0f ? image + " (inverted)" : "";
                special_[image] = std::move(inverted);
            }
            return;
        }
        const Vec4 color = color_of("transparent").value_or(Vec4(1.0f));
        const float amount = factor * (mode.starts_with("RGB") ? luminance(color) : color.a);
        // Before version 7.1, SketchUp wrote how clear a surface is, and named no mode.
        const bool is_early_sketchup = mode.empty() && (document_.tool().starts_with("google sketchup 6") ||
                                                        document_.tool().starts_with("google sketchup 7.0"));
        paint.opacity = mode.ends_with("ZERO") || (is_early_sketchup && transparent) ? 1.0f - amount : amount;
        // So many exporters have this the wrong way round that an invisible surface is seldom meant.
        if (paint.opacity < 1e-4f) paint.opacity = 1.0f;
    }

    // A texture names a sampler. That names an image in 1.5, and in 1.4 a surface which does. Exporters skip any step.
    Element image_of(std::string_view name) const {
        const Element sampler = parameter(name).child("sampler2D");
        if (const Element instance = sampler.child("instance_image")) name = attribute(instance, "url");
        if (const Element source = sampler.child("source")) name = source.child_value();
        if (const Element surface = parameter(name).child("surface")) name = surface.child_value("init_from");
        if (const Element replaced = parameter(name).child("sampler_image")) name = attribute(replaced, "url");
        if (const Element image = document_.find("image", name)) return image;
        const std::span<const Element> images = document_.all("image");
        document_.account_for(images.size());
        const auto named = std::ranges::find(images, name, [](Element image) { return attribute(image, "name"); });
        return name.empty() || named == images.end() ? Element() : *named;
    }

    std::string name_of_image(std::string_view sampler) {
        const Element image = image_of(sampler);
        const Element from = (image.child("create_2d") ? image.child("create_2d") : image).child("init_from");
        const Element hex = from.child("hex") ? from.child("hex") : image.child("data");
        const std::string_view uri = (from.child("ref") ? from.child("ref") : from).child_value();
        if (hex || uri.starts_with("data:")) {
            const std::string name = text("#{}{}", attribute(image, "id"), image.attribute("id") ? "" : sampler);
            special_.try_emplace(name, hex, std::string(uri));
            return name;
        }
        if (uri.empty()) {
            const std::string cause = image ? text("image \"{}\" names no file", attribute(image, "id"))
                                            : text("texture \"{}\" names no image", sampler);
            document_.warn_once(cause + "; drawing without that texture");
            return {};
        }
        return path_from(document_, uri);
    }

    // Maya's placement, in an <extra>, is also written by other programs.
    Paint::Map map_of(Element texture) {
        Paint::Map map{name_of_image(attribute(texture, "texture"))};
        const Element sampler = parameter(attribute(texture, "texture")).child("sampler2D");
        const auto extra = [&](const char* kind) { return extra_of(texture, kind); };
        const auto wrap = [&](const char* own, const char* wraps, const char* mirrors) {
            const std::string_view mode = sampler.child_value(own);
            if (mode == "CLAMP" || mode == "BORDER" || !extra(wraps).text().as_bool(true)) return Wrap::clamp;
            return mode == "MIRROR" || extra(mirrors).text().as_bool() ? Wrap::mirror : Wrap::repeat;
        };
        map.texture.wrap_u = wrap("wrap_s", "wrapU", "mirrorU");
        map.texture.wrap_v = wrap("wrap_t", "wrapV", "mirrorV");
        const auto number = [&](const char* kind, double usual) { return number_in(extra(kind)).value_or(usual); };
        map.place({number("offsetU", 0.0), number("offsetV", 0.0)}, {number("repeatU", 1.0), number("repeatV", 1.0)});
        return map;
    }

    const Document& document_;
    SpecialImages& special_;
    Element instance_;
    Element effect_;
    Element technique_;
    Element shader_;
};

}  // namespace

// Scene files know a material by its name and its place, so these are fixed: a name that repeats gets a number, and
// the order is that of the ids.
Materials read_materials(const Document& document) {
    std::multimap<std::string_view, std::pair<Element, std::string>> by_id;
    std::map<std::string_view, int> uses;
    for (const Element material : document.all("material")) {
        if (!is(material.parent(), "library_materials")) continue;
        const std::string_view id = attribute(material, "id");
        const std::string_view name = attribute(material, "name");
        const int earlier = name.empty() ? 0 : uses[name]++;
        by_id.insert(
            {id, {material, earlier > 0 ? text("{} {}", name, earlier) : std::string(name.empty() ? id : name)}});
    }
    Materials materials;
    std::vector<Paint> paints;
    SpecialImages special;
    for (const auto& [id, named] : by_id) {
        materials.index_of[named.first] = static_cast<std::uint32_t>(paints.size());
        paints.push_back(within(text("material \"{}\"", id), [&] {
            return EffectReader(document, named.first, special).read(named.second, materials.uv_names.emplace_back());
        }));
    }
    materials.list = translate_paints(paints, document.file(), [&](const std::string& name) {
        return special.contains(name) ? std::optional(read_image(document, special.at(name))) : std::nullopt;
    });
    return materials;
}

}  // namespace lambent::collada
