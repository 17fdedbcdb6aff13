#include "render/base/code/usage.h"

#include <algorithm>

#include "gpu/spirv/module.h"
#include "render/base/code/compiler.h"

namespace lambent {
namespace {

using namespace gpu::spirv;
using enum spv::Op;

// Follows calls from a hook through the user's functions.
class UsageReader {
public:
    UsageReader(const Module& module, ShaderUsage& usage, bool is_surface)
        : module_(module), usage_(usage), is_surface_(is_surface) {}

    void read_function(Word function) {
        if (!visited_.insert(function).second) return;
        for (const Words in : module_.body(function)) read(in);
    }

private:
    void read(Words in) {
        switch (op_of(in)) {
            case OpKill:
            case OpTerminateInvocation:
            case OpDemoteToHelperInvocation: usage_.discards = true; break;
            case OpFunctionCall:
                if (module_.name(in[3]).starts_with(own_prefix)) return read_function(in[3]);
                usage_.engine.emplace(module_.name(in[3]));
                break;
            case OpLoad:
                if (std::ranges::contains(module_.globals, in[3])) usage_.engine.emplace(module_.name(in[3]));
                break;
            case OpAccessChain:
                if (outputs_.contains(in[3])) outputs_[in[2]] = outputs_.at(in[3]);
                follow(in, module_.pointee(in[3]));
                break;
            case OpCompositeExtract: follow(in, module_.definition(in[3])[1]); break;
            case OpStore:
                write(in[1]);
                write_whole(in[2]);
                break;
            case OpExtInst:  // as modf
                for (const Word argument : in.subspan(5)) write(argument);
                break;
            default: break;
        }
    }

    // Goes down the indices of an access chain, which are ids, or of an extraction, which are literals.
    void follow(Words in, Word type) {
        for (const Word operand : in.subspan(4)) {
            if (module_.kind(type) == OpTypeArray) {
                type = module_.definition(type)[2];
                continue;
            }
            if (module_.kind(type) != OpTypeStruct) return;
            const Word index = op_of(in) == OpAccessChain ? module_.definition(operand)[3] : operand;
            const std::string_view owner = module_.name(type);
            if (owner == "SurfaceInput" || owner == "VertexInput")
                usage_.inputs.emplace(module_.member_name(type, index));
            if (owner == "SurfaceOutput" && op_of(in) == OpAccessChain)
                outputs_[in[2]] = module_.member_name(type, index);
            type = module_.definition(type)[2 + index];
        }
    }

    void write(Word pointer) {
        if (is_surface_ && outputs_.contains(pointer)) usage_.outputs.emplace(outputs_.at(pointer));
    }

    // A constructor gives every member a value.
    void write_whole(Word value) {
        if (!is_surface_ || (module_.kind(value) != OpCompositeConstruct && module_.kind(value) != OpConstantComposite))
            return;
        const Words made = module_.definition(value);
        for (Word index = 0; module_.name(made[1]) == "SurfaceOutput" && index + 3 < made.size(); ++index)
            usage_.outputs.emplace(module_.member_name(made[1], index));
    }

    const Module& module_;
    ShaderUsage& usage_;
    bool is_surface_;
    std::set<Word> visited_;
    std::map<Word, std::string_view> outputs_;  // pointers into a member of a SurfaceOutput
};

}  // namespace

ShaderUsage usage_of(const Shader& shader) {
    const std::vector<Word> words = compile_with(shader, {}, "shading/every_hook.frag");
    const Module module(words);
    ShaderUsage usage;
    for (const Word function : module.functions) {
        const std::string_view name = module.name(function);
        if (!name.starts_with(own_prefix)) continue;
        const std::string_view hook = name.substr(own_prefix.size());
        if (shader.has(hook)) UsageReader(module, usage, hook == "surface").read_function(function);
    }
    return usage;
}

}  // namespace lambent
