// The first include of a header that both C++ and GLSL read. Its structs have the scalar layout, which is C++'s.
#ifndef LAMBENT_BASE_SHARED_H
#define LAMBENT_BASE_SHARED_H

#ifdef __cplusplus
#include <cstdint>

#include "lambent/math.h"

#define BEGIN_SHARED namespace lambent::shader {
#define END_SHARED }
#define SHARED_FUNCTION inline

BEGIN_SHARED
using uint = std::uint32_t;
using vec2 = glm::vec2;
using vec3 = glm::vec3;
using vec4 = glm::vec4;
using uvec2 = glm::uvec2;
using uvec3 = glm::uvec3;
using uvec4 = glm::uvec4;
using mat3 = glm::mat3;
using mat4 = glm::mat4;
using mat2x3 = glm::mat2x3;
using mat3x2 = glm::mat3x2;
using mat4x3 = glm::mat4x3;

// Of a buffer on the device.
struct Address {
    Address(std::uint64_t address = 0) : low(address), high(address >> 32) {}

    uint low;
    uint high;
};
END_SHARED
#else
// What a device may lack is behind a function with two bodies, chosen by a macro: LACKS_ADDRESSES, LACKS_INT64_ATOMICS,
// LACKS_SUBGROUPS, LACKS_TEXTURE_ARRAY, LACKS_WIREFRAME, LACKS_POINT_SIZES or LACKS_FLOAT32_BLENDING. The scalar layout
// needs none: see gpu/spirv/flattening.h.
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_scalar_block_layout : require
#ifndef LACKS_ADDRESSES
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#endif
#ifndef LACKS_TEXTURE_ARRAY
#extension GL_EXT_nonuniform_qualifier : require
#endif
#ifndef LACKS_SUBGROUPS
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#endif

#define Address uvec2
#define BEGIN_SHARED
#define END_SHARED
#define SHARED_FUNCTION

layout(scalar) uniform;
layout(scalar) buffer;
#endif

#endif
