#include "gpu/spirv/samplers.h"

#include <algorithm>
#include <spirv-tools/optimizer.hpp>

#include "core/text.h"
#include "gpu/spirv/patcher.h"

namespace lambent::gpu::spirv {
namespace {

using enum spv::Op;

std::vector<Word> optimized(Words words, const std::vector<std::string>& passes,
                            const std::map<Word, Word>& constants = {}) {
    std::unordered_map<Word, std::vector<Word>> values;
    for (const auto& [id, value] : constants) values[id] = {value};
    spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_1);
    std::string cause;
    optimizer.SetMessageConsumer([&](auto, auto, auto, const char* message) { cause = message; });
    optimizer.RegisterPass(spvtools::CreateSetSpecConstantDefaultValuePass(values));
    optimizer.RegisterPassesFromFlags(passes, true);
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    std::vector<Word> result;
    if (!optimizer.Run(words.data(), words.size(), &result, options))
        throw Error(text("cannot prepare a shader for WebGPU: {}", cause), Error::Kind::device);
    return result;
}

bool holds_texture(const Module& module, Word type) {
    switch (module.kind(type)) {
        case OpTypePointer: return holds_texture(module, module.definition(type)[3]);
        case OpTypeArray: return holds_texture(module, module.definition(type)[2]);
        case OpTypeImage:
        case OpTypeSampledImage: return true;
        default: return false;
    }
}

bool takes_texture(const Module& module, Word function) {
    return std::ranges::any_of(module.body(function), [&](Words in) {
        return op_of(in) == OpFunctionParameter && holds_texture(module, in[1]);
    });
}

// Only a function with a single return can be inlined. SPIRV-Tools merges the returns of every function, by wrapping
// each in what OpenGL sees as a loop, and Mesa's time to compile doubles with each level of loops. So the functions
// that take no texture get their own bodies back.
std::vector<Word> with_single_returns(Words words) {
    const Module before(words);
    const auto needs_it = [&](Word function) { return takes_texture(before, function); };
    if (std::ranges::none_of(before.functions, needs_it)) return {std::from_range, words};

    const std::vector<Word> merged = optimized(words, {"--merge-return"});
    const Module after(merged);
    Patcher out(after);
    bool is_restored = false;
    out.rewrite([&](Words in) {
        if (op_of(in) == OpFunctionEnd) is_restored = false;
        if (is_restored) return;
        out.keep(in);
        if (op_of(in) != OpFunction || needs_it(in[2])) return;
        for (const Words original : before.body(in[2])) out.keep(original);
        is_restored = true;
    });
    return out.finish();
}

}  // namespace

std::vector<Word> with_samplers_split(Words words, const std::map<Word, Word>& constants) {
    const std::vector<Word> fixed =
        optimized(words,
                  {"--freeze-spec-const", "--fold-spec-const-op-composite", "--eliminate-dead-branches",
                   "--eliminate-dead-functions", "--wrap-opkill"},
                  constants);
    return optimized(with_single_returns(fixed),
                     {"--inline-entry-points-opaque", "--eliminate-dead-functions", "--split-combined-image-sampler",
                      "--eliminate-dead-code-aggressive"});
}

}  // namespace lambent::gpu::spirv
