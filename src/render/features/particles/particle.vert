#version 460
// Two triangles for each particle, facing the eye, with the normals of a ball.
#include "render/base/view/view.glsl"
#include "render/features/particles/records.h"
#include "render/raster/varyings.glsl"
#include "render/scene/records.h"

layout(set = 2, binding = 0) readonly buffer ParticleBlock {
    Particle particles[];
};
layout(set = 2, binding = 1) readonly buffer OrderBlock {
    uvec2 order[];  // a particle, and its source
};
layout(set = 2, binding = 2) readonly buffer SourceBlock {
    ParticleSource particle_sources[];
};
layout(push_constant, scalar) uniform ParamBlock {
    ParticleParams params;
};

void main() {
    const uvec2 entry = order[gl_VertexIndex / 6];
    const Particle particle = particles[entry.x];
    const ParticleSource source = particle_sources[entry.y];
    const uint corner = gl_VertexIndex % 6;
    const vec2 uv = vec2(0x2c >> corner & 1, 0x32 >> corner & 1);
    const vec2 turn = vec2(cos(particle.angle), sin(particle.angle));
    const mat2x3 axes = mat2x3(params.right, params.up) * mat2(turn, -turn.y, turn.x);
    const vec3 outwards = axes * vec2(uv.x - 0.5, 0.5 - uv.y);

    in_material = source.material;
    in_position = source.origin + particle.position + particle.size * outwards;
    in_normal = 2.0 * outwards - 0.7 * view.forward;
    in_color = particle.color;
    in_uv0 = (uv + uvec2(particle.frame % source.frames.x, particle.frame / source.frames.x)) / source.frames;
    in_uv1 = uv;
    in_scale = particle.size;
    in_softness = source.softness * particle.size;
    if (has(carried, carries_tangents)) in_tangent = vec4(axes[0], 1.0);
    gl_Position = view.clip_from_relative * vec4(in_position, 1.0);
}
