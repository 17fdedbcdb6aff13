// Which resource each variable of a pipeline gets.
#pragma once

#include "gpu/device.h"
#include "gpu/pipeline_cache.h"

namespace lambent::gpu {

// For each set, in the order of its variables. None is a Blank.
using BoundSets = std::array<std::vector<Binding::Resource>, set_count>;

class Binder {
public:
    // Makes what stands in for a Blank: a buffer of zeros, or one black texel of the type that the shader samples.
    void create_blanks(Device& device, bool starts_as_zeros);
    // Throws if a variable has no binding, or a binding no variable.
    BoundSets bind(Device& device, const PipelineDesc& desc, const Pipeline& pipeline,
                   std::span<const Binding> bindings) const;

private:
    const Binding::Resource& resource_for(const ShaderVariable& variable, std::span<const Binding> bindings) const;

    std::array<Binding::Resource, 2>
        blank_buffers_;  // WebGPU lets no buffer be bound both to be read and to be written
    std::map<Format, Binding::Resource> blank_images_;
};

}  // namespace lambent::gpu
