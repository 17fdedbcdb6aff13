#pragma once

#include <map>

#include "gpu/device.h"
#include "gpu/vulkan/reflection.h"

namespace lambent::gpu {

// What is bound in the place of a Blank: a buffer of zeros, or one black texel of the type that the shader samples.
class Blanks {
public:
    void create(Device& device);
    const Binding& for_variable(const ShaderVariable& variable) const;

private:
    Binding buffer_;
    std::map<Format, Binding> images_;
};

}  // namespace lambent::gpu
