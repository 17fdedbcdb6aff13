#include "render/scene/material_table.h"

#include <algorithm>

#include "assets/shader/shader.h"
#include "core/text.h"
#include "render/scene/material_encoding.h"
#include "scene/parameters.h"

namespace lambent {
namespace {

TexelMeaning meaning_of_base_color(const Material& material, const CompiledShader* code) {
    const AlphaMode mode = alpha_mode_of(material, code && code->usage.outputs.contains("alpha"));
    const float cutoff = mode == AlphaMode::mask ? material.alpha_cutoff / std::max(material.alpha, 1e-6f) : 0.0f;
    return {.is_srgb = true,
            .is_coverage = mode == AlphaMode::blend || cutoff > 0.0f,
            .cutoff = static_cast<std::uint8_t>(std::ceil(255.0f * std::clamp(cutoff, 0.0f, 1.0f)))};
}

Coverage coverage_of(std::uint32_t layers, const CompiledShader* code) {
    if (layers & shader::layer_billboard) return Coverage::billboard;
    if (layers & shader::layer_transmission) return Coverage::transmissive;
    if (layers & shader::layer_blend) return Coverage::blended;
    return (layers & shader::layer_mask) || (code && code->usage.discards) ? Coverage::masked : Coverage::opaque;
}

constexpr std::uint32_t layers_beyond_the_gbuffer = shader::layer_clearcoat | shader::layer_sheen |
                                                    shader::layer_diffuse_transmission | shader::layer_iridescence |
                                                    shader::layer_anisotropy;

// Among the features that passes over meshes and particles need.
bool is_counted(MaterialUse use) {
    return use != MaterialUse::sprite && use != MaterialUse::decal;
}

const Material* material_of(const Scene& scene, Entity entity) {
    return entity && scene.contains(entity) ? scene.get<Material>(entity) : nullptr;
}

void warn_of_idle(const Shader& code, const Parameters& values) {
    for (const auto& [name, value] : values) {
        try {
            check_parameter(code, name, value);
        } catch (const Error& error) {
            warn(text("a material's value is not used: {}", error.what()));
        }
    }
}

auto entries_of(auto& entries, Entity owner) {
    return std::ranges::subrange(entries.lower_bound({owner, nullptr, Entity{0}}), entries.end()) |
           std::views::take_while([owner](const auto& entry) { return entry.first.owner == owner; }) |
           std::views::values;
}

}  // namespace

void MaterialTable::write(const Scene& scene, Entry& entry, bool is_new) {
    Material material = entry.key.owner ? *material_of(scene, entry.key.owner) : Material{};
    if (entry.key.use == MaterialUse::billboard) {
        if (!entry.key.owner) material.specular = 0.0f;
        material.alpha_mode = AlphaMode::blend;
    }
    if (entry.key.use == MaterialUse::decal) material.alpha_mode = AlphaMode::blend;
    const CompiledShader* code = entry.build ? &entry.build->shader : nullptr;
    std::vector<std::uint32_t> textures;
    entry.cameras.clear();
    const auto index_of = [&](const Texture& texture, bool is_srgb) {
        static const Texture white{make_asset(Image({1, 1}, Rgba8(255)))};
        if (texture.camera) entry.cameras.push_back(texture.camera);
        // The frames of a sprite lie side by side, and must not take each other's colours.
        const bool has_alpha =
            &texture == &material.base_color_texture && texture && entry.key.use != MaterialUse::sprite;
        const TexelMeaning meaning =
            has_alpha ? meaning_of_base_color(material, code) : TexelMeaning{texture && is_srgb};
        const bool faces_eye = entry.key.use == MaterialUse::sprite || entry.key.use == MaterialUse::billboard;
        return textures.emplace_back(textures_.acquire(texture ? texture : white, meaning, faces_eye));
    };
    shader::Material record = encode_material(material, code, index_of);
    if (entry.key.use == MaterialUse::billboard)
        record.layers = (record.layers & ~shader::layer_transmission) | shader::layer_billboard;
    std::vector<std::uint32_t> words;
    if (code) {
        if (is_new && !entry.key.overrider && material.shader.file == code->files.front())
            warn_of_idle(*code, material.parameters);
        Parameters values = entry.overrides;
        values.insert(material.parameters.begin(), material.parameters.end());
        values.insert(entry.underlay.begin(), entry.underlay.end());
        words = encode_parameters(*code, values, index_of);
    }

    if (!is_new) retire(entry);
    entry.own_shader = material.shader;
    entry.textures = std::move(textures);
    entry.words = words.empty() ? Range{} : word_indices_.allocate(words.size());
    for (const auto& [at, word] : std::views::enumerate(words)) words_.set(entry.words.first + at, word);
    record.program = entry.state.program;
    record.first_parameter = entry.words.first;
    records_.set(entry.index, record);
    ++revision_;

    DrawState& state = entry.state;
    state.coverage = coverage_of(record.layers, code);
    state.displaces = code && code->has("displace");
    state.layered = (record.layers & layers_beyond_the_gbuffer) || model_of(state.program) > shader::last_model;
    state.double_sided = material.double_sided;
    features_seen_.insert({state.program, {record.map_bits, record.layers}});
    if (is_counted(entry.key.use)) ++feature_counts_[{state.program, state.coverage}][{record.map_bits, record.layers}];
}

bool MaterialTable::has_textured_solids() const {
    return std::ranges::any_of(std::views::keys(feature_counts_), [&](const auto& kind) {
        return kind.second == Coverage::opaque && features(kind.first, kind.second).maps != 0;
    });
}

void MaterialTable::retire(const Entry& entry) {
    for (const std::uint32_t texture : entry.textures) textures_.release(texture);
    if (entry.words.count > 0) word_indices_.free(entry.words);
    if (!is_counted(entry.key.use)) return;
    const MaterialFeatures features{records_[entry.index].map_bits, records_[entry.index].layers};
    auto& counts = feature_counts_[{entry.state.program, entry.state.coverage}];
    if (--counts[features] == 0) counts.erase(features);
}

std::uint32_t MaterialTable::acquire_program(const std::shared_ptr<const ShaderBuild>& build) {
    if (!build) return 0;
    auto found = std::ranges::find(programs_, build->code, [](const auto& entry) { return entry.second.build->code; });
    for (std::uint32_t index = 1; found == programs_.end(); ++index) {
        if (!programs_.contains(index)) found = programs_.emplace(index, ProgramEntry{build, 0}).first;
    }
    ++found->second.users;
    return found->first;
}

MaterialTable::Entry& MaterialTable::acquire(const Scene& scene, const Key& key,
                                             std::shared_ptr<const ShaderBuild> build, const Parameters& underlay,
                                             const Parameters& overrides) {
    Entry& entry = entries_[key];
    const bool is_new = entry.users++ == 0;
    if (is_new) {
        entry.key = key;
        entry.index = indices_.allocate(1).first;
        if (entry.index > shader::instance_material_bits)
            fail("a scene may have {} materials", shader::instance_material_bits + 1);
        entry.state.program = acquire_program(build);
        entry.build = std::move(build);
    }
    if (is_new || entry.underlay != underlay || entry.overrides != overrides) {
        entry.underlay = underlay;
        entry.overrides = overrides;
        write(scene, entry, is_new);
    }
    return entry;
}

MaterialTable::Entry& MaterialTable::acquire(const Scene& scene, Entity entity, std::size_t slot) {
    const Mesh& mesh = *scene.get<Mesh>(entity);
    const Entity owner = material_in_slot(scene, entity, slot);
    if (slot < mesh.materials.size() && mesh.materials[slot] && mesh.materials[slot] != owner)
        awaited_.insert(mesh.materials[slot]);

    const Asset<Shader>& shader = shader_in_slot(scene, entity, slot, defaults_);
    const std::shared_ptr<const ShaderBuild> build = builds_.get(shader, "surface");
    if (!build) return acquire(scene, {owner}, nullptr, {}, {});
    const bool is_default = shader == defaults_.mesh || shader == defaults_.points || shader == defaults_.lines;
    return acquire(scene, {owner, build.get(), mesh.overrides.empty() ? Entity{} : entity}, build,
                   is_default ? defaults_.parameters : Parameters(), mesh.overrides);
}

bool MaterialTable::set_default_shaders(const ShaderSettings& defaults) {
    if (defaults_ == defaults) return false;
    defaults_ = defaults;
    for (const std::string& name : std::views::keys(defaults.parameters)) {
        const auto has_it = [&](const Asset<Shader>& shader) {
            return shader && (!shader->fault.empty() ||
                              std::ranges::contains(shader->parameters, name, &ParameterDescription::name));
        };
        if (std::ranges::none_of(
                std::array{defaults.mesh, defaults.points, defaults.lines, defaults.sky, defaults.sprite, defaults.ui},
                has_it))
            warn(text("shaders.parameters: none of the scene's shaders has \"{}\"", name));
    }
    return true;
}

MaterialTable::Entry* MaterialTable::acquire_parameters(const Scene& scene, const Asset<Shader>& shader,
                                                        std::string_view hook, const Parameters& values,
                                                        Entity entity) {
    const std::shared_ptr<const ShaderBuild> build = builds_.get(shader, hook);
    if (!build) return nullptr;
    const Key key{.build = build.get(), .overrider = entity, .use = MaterialUse::parameters};
    if (entity && !entries_.contains(key)) warn_of_idle(build->shader, values);
    return &acquire(scene, key, build, values, {});
}

MaterialTable::Entry* MaterialTable::acquire_own(const Scene& scene, Entity owner) {
    const Material* material = material_of(scene, owner);
    if (owner && !material) awaited_.insert(owner);
    if (!material) return nullptr;
    const std::shared_ptr<const ShaderBuild> build = builds_.get(material->shader, "surface");
    return &acquire(scene, {owner, build.get()}, build, {}, {});
}

MaterialTable::Entry& MaterialTable::acquire(const Scene& scene, Entity owner, MaterialUse use) {
    const Material* material = material_of(scene, owner);
    const bool has_own = material && material->shader && use != MaterialUse::decal;
    const std::shared_ptr<const ShaderBuild> build = builds_.get(has_own                      ? material->shader
                                                                 : use == MaterialUse::sprite ? defaults_.sprite
                                                                                              : Asset<Shader>(),
                                                                 "surface");
    return acquire(scene, {.owner = material ? owner : Entity{}, .build = build.get(), .use = use}, build,
                   build && !has_own ? defaults_.parameters : Parameters(), {});
}

void MaterialTable::release(Entry& entry) {
    if (--entry.users > 0) return;
    retire(entry);
    indices_.free({entry.index, 1});
    if (entry.build && --programs_.at(entry.state.program).users == 0) programs_.erase(entry.state.program);
    entries_.erase(Key(entry.key));
}

Stale MaterialTable::update(const Scene& scene, Entity owner) {
    Stale stale = awaited_.erase(owner) > 0 ? Stale::all : Stale::none;
    for (Entry& entry : entries_of(entries_, owner)) {
        if (!material_of(scene, owner)) return Stale::all;
        const Entry before = entry;
        write(scene, entry, false);
        if (entry.state != before.state || entry.cameras != before.cameras || entry.own_shader != before.own_shader)
            stale = std::max(stale, before.own_shader ? Stale::coded : Stale::all);
    }
    return stale;
}

bool MaterialTable::shapes_shadows(Entity owner) const {
    return std::ranges::any_of(entries_of(entries_, owner), &Entry::shapes_shadows);
}

float MaterialTable::greatest_reach() const {
    float reach = 0.0f;
    for (const ProgramEntry& program : std::views::values(programs_))
        reach = std::max(reach, program.build->shader.displace_bound);
    return reach;
}

MaterialFeatures MaterialTable::features(std::uint32_t program, Coverage coverage) const {
    MaterialFeatures all{.layers = has_decals && coverage != Coverage::billboard ? shader::layer_decals : 0};
    for (const auto& [maps, layers] : std::views::keys(feature_counts_.at({program, coverage})))
        all = {all.maps | maps, all.layers | layers};
    return all;
}

std::uint32_t MaterialTable::model_of(std::uint32_t program) const {
    const CompiledShader* code = shader_of(program);
    return shader::model_standard + (code && (code->has("bxdf") || code->has("ambientResponse")) ? program : 0);
}

Slots MaterialTable::flush(FrameGraph& graph) {
    return {{"materials", records_.flush(graph, "materials")}, {"parameter_words", words_.flush(graph, "parameters")}};
}

}  // namespace lambent
