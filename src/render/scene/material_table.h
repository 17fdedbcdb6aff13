#pragma once

#include <set>

#include "render/base/code/builds.h"
#include "render/scene/batches.h"
#include "render/scene/material_records.h"
#include "render/scene/texture_cache.h"

namespace lambent {

// What the materials of a pass need between them; shaders leave the rest out.
struct MaterialFeatures {
    std::uint32_t maps = 0;
    std::uint32_t layers = 0;

    auto operator<=>(const MaterialFeatures&) const = default;
};

// Which drawables must find their materials and batches anew.
enum class Stale { none, coded, all };

enum class MaterialUse {
    surface,
    billboard,   // always blended
    sprite,      // its texture may be an atlas of frames
    decal,       // always blended, and with no shader
    parameters,  // it is no surface, and holds a shader's values alone
};

// A record for each material that is in use, and one more for each entity that overrides its parameters. The records
// that share a shader's code are one program, and can be drawn together.
class MaterialTable {
public:
    struct Key {
        Entity owner;
        const ShaderBuild* build = nullptr;
        Entity overrider;
        MaterialUse use = MaterialUse::surface;

        auto operator<=>(const Key&) const = default;
    };

    struct Entry {
        Key key;
        std::uint32_t index = 0;
        DrawState state;  // as far as a material decides it
        std::vector<Entity> cameras;
        std::shared_ptr<const ShaderBuild> build;

        Asset<Shader> own_shader;  // its material's, which need not be the one in use
        Parameters underlay;       // the scene's, if the shader is
        Parameters overrides;
        Range words;
        std::vector<std::uint32_t> textures;
        std::size_t users = 0;

        float reach() const { return state.displaces ? build->shader.displace_bound : 0.0f; }
        bool shapes_shadows() const { return state.displaces || state.coverage == Coverage::masked; }
    };

    MaterialTable(int anisotropy, ShaderBuilds& builds) : builds_(builds), textures_(anisotropy) {}

    bool has_decals = false;  // so surfaces must look for them

    // The material of a mesh's slot.
    Entry& acquire(const Scene& scene, Entity entity, std::size_t slot);
    // An entity's own, for caps; null if it has none.
    Entry* acquire_own(const Scene& scene, Entity owner);
    // An entity's own, or else the default.
    Entry& acquire(const Scene& scene, Entity owner, MaterialUse use);
    // For the shader of a sky, or of that entity's shape. Null if there is none, or none is built yet.
    Entry* acquire_parameters(const Scene& scene, const Asset<Shader>& shader, std::string_view hook,
                              const Parameters& values, Entity entity = {});
    void release(Entry& entry);
    // Returns whether they have changed.
    bool set_default_shaders(const ShaderSettings& defaults);
    const ShaderSettings& default_shaders() const { return defaults_; }
    // Follows a change to an entity's Material.
    Stale update(const Scene& scene, Entity owner);

    auto entries() const { return std::views::values(entries_); }
    bool shapes_shadows(Entity owner) const;
    float greatest_reach() const;
    bool has_users_shaders() const { return !programs_.empty(); }
    // Counts the records that have been written.
    std::uint64_t revision() const { return revision_; }
    // It grows whenever a material has features that none had before.
    std::size_t features_seen() const { return features_seen_.size(); }
    MaterialFeatures features(std::uint32_t program, Coverage coverage) const;
    bool has_textured_solids() const;
    const shader::Material& record(std::uint32_t index) const { return records_[index]; }
    // These two are null for the built-in program.
    const CompiledShader* shader_of(std::uint32_t program) const {
        return program ? &programs_.at(program).build->shader : nullptr;
    }
    std::shared_ptr<gpu::ShaderSet> code_of(std::uint32_t program) const {
        return program ? programs_.at(program).build->code : nullptr;
    }
    std::uint32_t model_of(std::uint32_t program) const;
    auto& textures(this auto& self) { return self.textures_; }

    Slots flush(FrameGraph& graph);

private:
    struct ProgramEntry {
        std::shared_ptr<const ShaderBuild> build;
        std::size_t users = 0;
    };

    Entry& acquire(const Scene& scene, const Key& key, std::shared_ptr<const ShaderBuild> build,
                   const Parameters& underlay, const Parameters& overrides);
    std::uint32_t acquire_program(const std::shared_ptr<const ShaderBuild>& build);
    void write(const Scene& scene, Entry& entry, bool is_new);
    // Takes a record out of the counts of features, and lets go of its textures and its parameters.
    void retire(const Entry& entry);

    ShaderBuilds& builds_;
    ShaderSettings defaults_;
    std::set<std::pair<std::uint32_t, MaterialFeatures>> features_seen_;  // with their programs
    std::map<Key, Entry> entries_;
    std::set<Entity> awaited_;  // named by a slot, but without a Material
    std::uint64_t revision_ = 0;
    RangeAllocator indices_;
    Table<shader::Material> records_;
    RangeAllocator word_indices_;
    Table<std::uint32_t> words_;
    TextureCache textures_;
    std::map<std::uint32_t, ProgramEntry> programs_;
    std::map<std::pair<std::uint32_t, Coverage>, std::map<MaterialFeatures, std::size_t>> feature_counts_;
};

}  // namespace lambent
