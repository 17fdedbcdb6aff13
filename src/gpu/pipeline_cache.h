// What every back end does to make a pipeline: find its shaders, suit them to its constants, and list their variables.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "gpu/capabilities.h"
#include "gpu/spirv/reflection.h"

namespace lambent::gpu {

// Set 0 is the scene and the view, set 2 a pass's own, and set 3 the arrays that are uploaded for each frame.
inline constexpr std::uint32_t texture_set = 1;
inline constexpr std::size_t set_count = 4;
inline constexpr std::uint32_t push_constant_bytes = 128;

struct PipelineVariables {
    std::array<std::vector<ShaderVariable>, set_count> sets;
    std::vector<ShaderVariable> merged_uploads;   // those of set 3, if its shaders have them as one
    std::set<std::string, std::less<>> declared;  // the variables of all its stages, used or not
};

struct Pipeline : Object, PipelineVariables {
    explicit Pipeline(PipelineVariables variables) : PipelineVariables(std::move(variables)) {}
};

// One shader, as a pipeline has it.
struct StageCode {
    std::string_view name;
    Stage stage = Stage::compute;
    std::vector<std::uint32_t> words;
    std::map<std::uint32_t, std::uint32_t> constants;  // by id
};

// The shader by which messages know it.
std::string_view name_of(const PipelineDesc& desc);

class PipelineCache : public ShaderSet {
public:
    PipelineCache(const Capabilities& device, ShaderLibrary shaders, Source source)
        : device_(device), shaders_(std::move(shaders)), source_(std::move(source)) {}

    // From its own set of shaders while that is sound, and else from this one. Compiles it on first use.
    Pipeline& find(const PipelineDesc& desc);
    void prepare(std::span<const PipelineDesc> pipelines) override;
    std::vector<PipelineDesc> pipelines() const override;

protected:
    bool has_own_source() const { return static_cast<bool>(source_.compile); }
    // See spirv/flattening.h.
    static void flatten(StageCode& code, PipelineVariables& variables);

private:
    struct Module {
        std::vector<std::uint32_t> spirv;
        ShaderInterface uses;
    };

    // Several threads may call these two at once. Variables are listed after the first.
    virtual void adapt(const PipelineDesc& desc, StageCode& code, PipelineVariables& variables) const = 0;
    virtual std::unique_ptr<Pipeline> create(const PipelineDesc& desc, std::vector<StageCode> stages,
                                             PipelineVariables variables) const = 0;
    virtual void after_preparing() const {}

    Pipeline& get(PipelineDesc desc);
    const Module& module(std::string_view name);
    void add_variables(std::string_view shader, std::span<const ShaderVariable> variables,
                       PipelineVariables& all) const;

    const Capabilities& device_;
    ShaderLibrary shaders_;
    Source source_;
    bool has_failed_ = false;
    std::mutex mutex_;  // among the threads of prepare()
    std::map<std::string_view, Module> modules_;
    std::map<PipelineDesc, std::unique_ptr<Pipeline>> pipelines_;
};

}  // namespace lambent::gpu
