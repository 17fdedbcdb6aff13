#include "gpu/pipeline_cache.h"

#include <algorithm>
#include <ranges>

#include "core/parallel.h"
#include "core/text.h"
#include "gpu/spirv/flattening.h"
#include "gpu/spirv/pruning.h"

namespace lambent::gpu {
namespace {

void check_constants(const PipelineDesc& desc, const std::set<std::string_view>& declared) {
    for (const Constant& constant : desc.constants) {
        if (std::ranges::count(desc.constants, constant.name, &Constant::name) > 1)
            throw Error(text("{}: the constant \"{}\" is given twice", name_of(desc), constant.name),
                        Error::Kind::device);
        if (!constant.is_shared && !declared.contains(constant.name))
            throw Error(text("{}: it has no constant \"{}\"", name_of(desc), constant.name), Error::Kind::device);
    }
}

}  // namespace

std::string_view name_of(const PipelineDesc& desc) {
    const auto has_name = [](std::string_view shader) { return !shader.empty() && !shader.contains(".r"); };
    return std::ranges::find_last_if(desc.shaders, has_name).front();
}

const PipelineCache::Module& PipelineCache::module(std::string_view name) {
    std::unique_lock lock(mutex_);
    if (const auto known = modules_.find(name); known != modules_.end()) return known->second;
    lock.unlock();
    const auto shader = std::ranges::find(shaders_.precompiled, name, &NamedSpirv::name);
    if (shader == shaders_.precompiled.end()) throw Error(text("there is no shader \"{}\"", name), Error::Kind::device);
    std::vector<std::uint32_t> words = source_.compile ? source_.compile(name) : std::vector<std::uint32_t>();
    if (words.empty() && shaders_.compile) words = shaders_.compile(device_, name);
    if (words.empty()) words.assign_range(shader->spirv);
    ShaderInterface uses = reflect(words);
    lock.lock();
    return modules_.try_emplace(shader->name, std::move(words), std::move(uses)).first->second;
}

void PipelineCache::flatten(StageCode& code, PipelineVariables& variables) {
    for (const ShaderVariable& variable : reflect(code.words).variables) {
        if (variable.set == spirv::upload_set) variables.merged_uploads.push_back(variable);
    }
    code.words = spirv::with_flat_blocks(code.words);
}

void PipelineCache::add_variables(std::string_view shader, std::span<const ShaderVariable> variables,
                                  PipelineVariables& all) const {
    const auto buffers = std::ranges::count(variables, ShaderVariable::Kind::storage_buffer, &ShaderVariable::kind);
    const auto images = std::ranges::count_if(variables, &ShaderVariable::is_image);
    if (!device_.scalar_layout && (buffers > device_.max_stage_buffers || images > device_.max_stage_images))
        throw Error(text("{}: {} storage buffers and {} images are too many for the device", shader, buffers, images),
                    Error::Kind::device);

    for (const ShaderVariable& variable : variables) {
        std::vector<ShaderVariable>& set = all.sets.at(variable.set);
        const auto known = std::ranges::find(set, variable.binding, &ShaderVariable::binding);
        if (known == set.end()) {
            set.push_back(variable);
        } else if (known->name == variable.name) {
            known->stages |= variable.stages;
        } else {
            throw Error(
                text("{}: nothing can be bound to \"{}\", as \"{}\" has its place", shader, variable.name, known->name),
                Error::Kind::device);
        }
    }
}

Pipeline& PipelineCache::find(const PipelineDesc& desc) {
    auto* own = static_cast<PipelineCache*>(desc.code.get());
    try {
        if (own && !own->has_failed_) return own->get(desc);
    } catch (const Error& error) {
        own->source_.on_failure(error);
        own->has_failed_ = true;
    }
    return get(desc);
}

void PipelineCache::prepare(std::span<const PipelineDesc> pipelines) {
    std::vector<PipelineDesc> lacking;
    std::ranges::copy_if(pipelines, std::back_inserter(lacking),
                         [&](const PipelineDesc& desc) { return !pipelines_.contains(desc); });
    parallel_for(lacking.size(), [&](std::size_t i) { get(lacking[i]); });
    if (!lacking.empty()) after_preparing();
}

std::vector<PipelineDesc> PipelineCache::pipelines() const {
    return {std::from_range, std::views::keys(pipelines_)};
}

Pipeline& PipelineCache::get(PipelineDesc desc) {
    desc.code.reset();  // which may be this
    std::unique_lock lock(mutex_);
    if (const auto known = pipelines_.find(desc); known != pipelines_.end()) return *known->second;
    lock.unlock();
    if (desc.blend != Blend::none && std::ranges::any_of(desc.colors, is_float32) && !device_.float32_blending)
        throw Error(text("{}: the device cannot blend 32-bit floats", name_of(desc)), Error::Kind::device);

    PipelineVariables variables;
    std::vector<StageCode> stages;
    std::set<std::string_view> constants;
    for (const std::string_view name : desc.shaders) {
        if (name.empty()) continue;
        const Module& source = module(name);
        StageCode& code = stages.emplace_back(name, source.uses.stage);
        for (const ShaderConstant& constant : source.uses.constants) {
            const auto given = std::ranges::find(desc.constants, constant.name, &Constant::name);
            code.constants[constant.id] = given == desc.constants.end() ? constant.initial : given->value;
            constants.insert(constant.name);
        }
        code.words = spirv::without_dead_code(source.spirv, code.constants);
        adapt(desc, code, variables);
        const ShaderInterface uses = reflect(code.words);
        code.stage = uses.stage;
        variables.declared.insert_range(source.uses.declared);
        variables.declared.insert_range(uses.declared);
        add_variables(name, uses.variables, variables);
    }
    check_constants(desc, constants);
    std::unique_ptr<Pipeline> made = create(desc, std::move(stages), std::move(variables));
    lock.lock();
    return *pipelines_.try_emplace(desc, std::move(made)).first->second;
}

}  // namespace lambent::gpu
