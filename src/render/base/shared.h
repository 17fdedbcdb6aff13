// The first include of a header that both C++ and GLSL read. Its structs have the scalar layout, which is C++'s.
#ifndef LAMBENT_COMMON_SHARED_H
#define LAMBENT_COMMON_SHARED_H

#ifdef __cplusplus
#include <cstdint>

#include "lambent/math.h"

#define BEGIN_SHARED namespace lambent::shader {
#define END_SHARED }
#define SHARED_FUNCTION inline

BEGIN_SHARED
using std::uint64_t;
using uint = std::uint32_t;
using vec2 = glm::vec2;
using vec3 = glm::vec3;
using vec4 = glm::vec4;
using uvec2 = glm::uvec2;
using uvec3 = glm::uvec3;
using uvec4 = glm::uvec4;
using mat3 = glm::mat3;
using mat4 = glm::mat4;
using mat3x2 = glm::mat3x2;
using mat4x3 = glm::mat4x3;
END_SHARED
#else
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_KHR_shader_subgroup_arithmetic : enable
#extension GL_KHR_shader_subgroup_ballot : enable

#define BEGIN_SHARED
#define END_SHARED
#define SHARED_FUNCTION

layout(scalar) uniform;
layout(scalar) buffer;
#endif

#endif
