#include "render/base/code/builds.h"

#include <algorithm>
#include <ranges>

#include "core/text.h"

namespace lambent {

bool ShaderBuilds::begin_frame(bool live) {
    bool changed = std::exchange(live_, live) && !live;
    for (Attempt& attempt : attempts_ | std::views::values | std::views::join | std::views::values) {
        if (!attempt.job.valid() ||
            (live && attempt.job.wait_for(std::chrono::seconds(0)) != std::future_status::ready))
            continue;
        finish(attempt);
        changed |= attempt.build != nullptr;
    }
    if (pending() == 0) std::erase_if(attempts_, [](const auto& entry) { return entry.first.expired(); });
    return changed;
}

void ShaderBuilds::start(Attempt& attempt, const Shader& shader, std::string_view hook) {
    attempt = {shader.files.front(), ++turns_};
    const Result before = last_good_[attempt.file].second;
    const auto build = std::make_shared<ShaderBuild>(CompiledShader{shader});
    const bool same_code = before && shader.fault.empty() && own_glsl(before->shader) == own_glsl(shader);
    const auto report = [this, file = attempt.file.string()](const Error& error) {
        const std::string message =
            error.kind() == Error::Kind::input ? error.what() : text("{}: {}", file, error.what());
        if (!live_) throw Error(message, error.kind());
        warn(message);
    };
    build->code =
        same_code ? before->code : device_.create_shader_set(source_for(device_.capabilities(), shader, {}, report));
    // It will most likely be drawn as the one before it was.
    const std::vector pipelines =
        live_ && before && !same_code ? before->code->pipelines() : std::vector<gpu::PipelineDesc>();
    attempt.job = std::async(live_ ? std::launch::async : std::launch::deferred, [=]() -> Result {
        build->shader.require(hook);
        check_shader(build->shader);
        build->shader.usage = usage_of(build->shader);
        build->code->prepare(pipelines);
        return build;
    });
}

void ShaderBuilds::finish(Attempt& attempt) {
    try {
        attempt.build = attempt.job.get();
        if (auto& last = last_good_[attempt.file]; last.first < attempt.turn) last = {attempt.turn, attempt.build};
    } catch (const Error& error) {
        attempt.error = error;
        if (live_) warn(error.what());
    }
}

std::shared_ptr<const ShaderBuild> ShaderBuilds::get(const Asset<Shader>& shader, std::string_view hook) {
    if (!shader) return nullptr;
    Attempt& attempt = attempts_[shader.data][hook];
    if (attempt.turn == 0) start(attempt, *shader, hook);
    if (!live_ && attempt.job.valid()) finish(attempt);
    if (!live_ && attempt.error) throw Error(*attempt.error);
    const Result build = attempt.build ? attempt.build : last_good_[attempt.file].second;
    return build && build->shader.has(hook) ? build : nullptr;
}

std::shared_ptr<gpu::ShaderSet> ShaderBuilds::get(const Extras& extras) {
    if (extras == Extras{}) return nullptr;
    if (!variants_.contains(extras)) {
        // Users' code changes with every save, so only its latest state is kept.
        std::erase_if(variants_, [](const auto& entry) { return !entry.first.includes.empty(); });
        variants_[extras] = device_.create_shader_set(source_for(device_.capabilities(), {}, extras));
    }
    return variants_.at(extras);
}

std::size_t ShaderBuilds::pending() const {
    return std::ranges::count_if(attempts_ | std::views::values | std::views::join | std::views::values,
                                 [](const Attempt& attempt) { return attempt.job.valid(); });
}

}  // namespace lambent
