#include "scene/tables.h"

#include <charconv>
#include <ranges>

#include "assets/model.h"
#include "core/files.h"
#include "scene/material_file.h"
#include "scene/prefab.h"

namespace lambent {
namespace {

template <class Component>
ComponentType component(std::string_view name) {
    static const Component defaults;
    return {name,
            Codec<Component>::fields(),
            &defaults,
            [](const Scene& scene, Entity entity) -> const void* { return scene.get<Component>(entity); },
            [](Scene& scene, Entity entity) -> void* { return &scene.edit<Component>(entity); },
            [](Scene& scene, Entity entity) { scene.remove<Component>(entity); }};
}

// "#2/0" is the first child of the third root: the address of an entity that no name tells apart.
Entity find_by_position(const Scene& scene, Entity entity, std::string_view address) {
    for (const auto step : std::views::split(address.substr(1), '/')) {
        std::size_t index = ~0uz;
        std::from_chars(step.data(), step.data() + step.size(), index);
        if (index >= scene.children(entity).size()) return {};
        entity = scene.children(entity)[index];
    }
    return entity;
}

template <class T>
Asset<T> load_asset(const std::filesystem::path& file, References& references) {
    if constexpr (std::is_same_v<T, Shader>) return load_shader(file, references.project);
    if constexpr (std::is_same_v<T, Material>) return read_material_file(file, references);
    if constexpr (std::is_same_v<T, Model>) return load_model(file);
    if constexpr (std::is_same_v<T, PrefabFile>) return read_prefab(file, references);
    if constexpr (std::is_same_v<T, Font>) return load_font(file);
    if constexpr (std::is_same_v<T, ColorTable>) return load_color_table(file);
    if constexpr (std::is_same_v<T, Image>) return load_image(file);
    if constexpr (std::is_same_v<T, HdrImage>) return load_hdr_image(file);
}

Json handle_of(std::any held, References& references, const std::filesystem::path& file = {}) {
    references.handles->push_back(std::move(held));
    return Json::Object{{"handle", static_cast<double>(references.handles->size() - 1)}, {"file", file.string()}};
}

// Whether the value is a handle.
template <class T>
bool take_handle(T& out, const Json& value, const References& references) {
    if (!references.handles || !value.is<Json::Object>()) return false;
    const std::size_t index = value["handle"].count_or(~0uz);
    const T* held = index < references.handles->size() ? std::any_cast<T>(&(*references.handles)[index]) : nullptr;
    if (!held) {
        fail("expected {}", std::is_same_v<T, Entity>            ? "an entity"
                            : std::is_same_v<T, Asset<Image>>    ? "a file, or an image of 8 bits a channel"
                            : std::is_same_v<T, Asset<HdrImage>> ? "a file, or an image of floats"
                            : std::is_same_v<T, Asset<Model>>    ? "a file, or a model"
                                                                 : "a file");
    }
    out = *held;
    return true;
}

}  // namespace

Entity References::find(const std::string& name) {
    if (shallowest.empty()) {
        std::vector<Entity> open(std::from_range, scene.children(top));
        for (std::size_t i = 0; i < open.size(); ++i) {
            shallowest.try_emplace(scene.name(open[i]), open[i]);
            open.append_range(scene.children(open[i]));
        }
    }
    const auto found = shallowest.find(name);
    if (found != shallowest.end()) return found->second;
    const Entity own = top ? scene.find(name, top) : Entity{};
    return own ? own : scene.find(name);
}

std::filesystem::path References::file_named(const std::string& name) const {
    return find_file(folder, name).value_or(folder / name);
}

std::string References::name_of(const std::filesystem::path& file) const {
    if (file.empty()) fail("it is only in memory; save it to a file and load it from there");
    return std::filesystem::absolute(file).lexically_normal().lexically_proximate(folder).generic_string();
}

Json Codec<Entity>::encode(Entity entity, References& references) {
    const Scene& scene = references.scene;
    if (!scene.contains(entity)) return {};
    if (references.handles) return handle_of(entity, references);
    std::string path;
    std::string position;
    for (Entity step = entity; step; step = scene.parent(step)) {
        path.insert(0, scene.name(step) + (path.empty() ? "" : "/"));
        if (!path.empty() && references.find(path) == entity) return path;
        const std::span<const Entity> siblings = scene.children(scene.parent(step));
        position.insert(0, text("/{}", std::ranges::find(siblings, step) - siblings.begin()));
    }
    return "#" + position.substr(1);
}

void Codec<Entity>::decode(Entity& out, const Json& value, const FieldInfo& /*info*/, References& references) {
    out = {};
    if (take_handle(out, value, references) || !value || value.string().empty()) return;
    out = references.find(value.string());
    if (!out && value.string().starts_with('#'))
        out = find_by_position(references.scene, references.top, value.string());
    if (!out) fail("no entity is named \"{}\"", value.string());
}

template <class T>
Json Codec<Asset<T>>::encode(const Asset<T>& asset, References& references) {
    if (asset && references.handles) return handle_of(asset, references, asset.file);
    return asset ? references.name_of(asset.file) : Json();
}

template <class T>
void Codec<Asset<T>>::decode(Asset<T>& out, const Json& value, const FieldInfo& /*info*/, References& references) {
    out = {};
    if (take_handle(out, value, references) || value.string_or("").empty()) return;
    const std::filesystem::path file = references.file_named(value.string());
    std::shared_ptr<const void> data = references.slot_for<T>(file);
    if (!data) data = load_asset<T>(file, references).data;
    references.slot_for<T>(file) = data;
    out = {std::static_pointer_cast<const T>(data), std::filesystem::absolute(file).lexically_normal()};
}

template struct Codec<Asset<Model>>;
template struct Codec<Asset<PrefabFile>>;
template struct Codec<Asset<Shader>>;
template struct Codec<Asset<Material>>;
template struct Codec<Asset<Image>>;
template struct Codec<Asset<HdrImage>>;
template struct Codec<Asset<Font>>;
template struct Codec<Asset<ColorTable>>;

Json Codec<Rgba8>::encode(const Rgba8& color, References& /*references*/) {
    return text("#{:02x}{:02x}{:02x}{}", color.r, color.g, color.b, color.a == 255 ? "" : text("{:02x}", color.a));
}

void Codec<Rgba8>::decode(Rgba8& out, const Json& value, const FieldInfo& /*info*/, References& /*references*/) {
    std::string digits = value.is<std::string>() ? value.string() : "";
    if (digits.size() == 7) digits += "ff";
    std::uint32_t bits = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 9 || digits[0] != '#' || std::from_chars(&digits[1], end, bits, 16).ptr != end)
        fail("expected a colour like \"#20242c\" or \"#20242c80\", found {}", value.dump().substr(0, 60));
    out = Rgba8(bits >> 24, bits >> 16, bits >> 8, bits);
}

void check_list(const CubeFaces& faces) {
    if (!faces.empty() && faces.size() != 6) fail("a cube has 6 faces, not {}", faces.size());
    for (const auto& [index, face] : std::views::enumerate(faces)) {
        if (!face) fail("face {} has no image", index);
        const auto [width, height] = face->size;
        const std::string name = face.file.empty() ? text("face {}", index) : face.file.filename().string();
        if (width != height || width == 0) fail("{} is {}x{}, and must be square", name, width, height);
        if (face->size != faces[0]->size)
            fail("{0} is {1}x{1}, but the first face is {2}x{2}", name, width, faces[0]->size.width);
    }
}

std::span<const ComponentType> component_types() {
#define LAMBENT_DESCRIBE(Component, name) component<Component>(name),
    static const ComponentType types[] = {LAMBENT_NAMED_COMPONENTS(LAMBENT_DESCRIBE)};
    return types;
}

const ComponentType& component_type(std::string_view name) {
    std::vector<std::string> names;
    for (const ComponentType& type : component_types()) {
        if (type.name == name) return type;
        names.emplace_back(type.name);
    }
    fail("no component \"{}\"; did you mean \"{}\"?", name, nearest_word(name, names));
}

Json read_field(const Scene& scene, Entity entity, std::string_view key, std::vector<std::any>* handles) {
    Fields fields = Codec<Settings>::fields();
    static const Settings default_settings;
    const void* owner = &scene.settings;
    const void* defaults = &default_settings;
    if (entity) {
        const ComponentType& type = component_type(key.substr(0, key.find('.')));
        owner = type.get(scene, entity) ? type.get(scene, entity) : type.defaults;
        fields = type.fields;
        defaults = type.defaults;
        key.remove_prefix(key.find('.') + 1);
    }
    References references{.scene = scene, .handles = handles};
    for (;; key.remove_prefix(key.find('.') + 1)) {
        const Field& field = find_field(fields, key.substr(0, key.find('.')));
        // Of values by name, all count.
        if (field.type == Codec<Parameters>::type) return encode_field(field, owner, defaults, references);
        if (!key.contains('.') || !field.nested) return encode_field(field, owner, owner, references);
        defaults = field.member(defaults);
        owner = field.member(owner);
        fields = field.nested();
    }
}

void write_field(Scene& scene, Entity entity, std::string_view key, const Json& value, std::vector<std::any>* handles) {
    References references{.scene = scene, .handles = handles};
    if (!entity) return Codec<Settings>::decode(scene.settings, nest_under(key, value), {}, references);
    const ComponentType& type = component_type(key.substr(0, key.find('.')));
    const bool is_new = !type.get(scene, entity);
    try {
        decode_fields(type.fields, type.edit(scene, entity), nest_under(key.substr(key.find('.') + 1), value),
                      references);
    } catch (const Error&) {
        if (is_new) type.remove(scene, entity);
        throw;
    }
}

}  // namespace lambent
