#version 460
#define POOL_ACCESS
#include "render/base/compute.glsl"
#include "render/scene/deform_records.h"
#include "render/scene/scene.glsl"

layout(local_size_x = deform_group_size) in;

layout(set = 2, binding = 0) readonly buffer JobBlock {
    DeformJob jobs[];
};
layout(set = 2, binding = 1) readonly buffer ChunkBlock {
    uvec2 chunks[];
};
layout(set = 2, binding = 2) readonly buffer JointBlock {
    mat4x3 joints[];
};
layout(set = 2, binding = 3) readonly buffer MorphBlock {
    Morph morphs[];
};
layout(set = 2, binding = 4) readonly buffer DualJointBlock {
    DualJoint dual_joints[];
};

// The weights need not sum to 1. A vertex without any follows the joint in its first place.
mat4x3 blend_joints(DeformJob job, uint index) {
    const uint first = job.joint_weights + 2 * index * job.weights_per_vertex;
    mat4x3 sum = mat4x3(0.0);
    float total = 0.0;
    for (uint i = 0; i < job.weights_per_vertex; ++i) {
        const float weight = max(uintBitsToFloat(pool_word(first + 2 * i + 1)), i == 0 ? 1e-12 : 0.0);
        if (!(weight > 0.0)) continue;
        sum += weight * joints[job.first_joint + pool_word(first + 2 * i)];
        total += weight;
    }
    return sum / total;
}

vec3 rotate_by(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

// Kavan et al., "Geometric Skinning with Approximate Dual Quaternion Blending" (2008). A twisted limb keeps its
// volume. Dual quaternions cannot scale, so the joints' stretches are blended linearly, and applied first.
mat4x3 blend_dual_joints(DeformJob job, uint index) {
    const uint first = job.joint_weights + 2 * index * job.weights_per_vertex;
    const vec4 leader = dual_joints[job.first_dual_joint + pool_word(first)].real;
    vec4 real = vec4(0.0);
    vec4 dual = vec4(0.0);
    mat3 stretch = mat3(0.0);
    float total = 0.0;
    for (uint i = 0; i < job.weights_per_vertex; ++i) {
        const float weight = max(uintBitsToFloat(pool_word(first + 2 * i + 1)), i == 0 ? 1e-12 : 0.0);
        if (!(weight > 0.0)) continue;
        const DualJoint joint = dual_joints[job.first_dual_joint + pool_word(first + 2 * i)];
        // q and -q are the same rotation, and the one nearer to the first joint's takes the short way.
        const float signed_weight = dot(joint.real, leader) < 0.0 ? -weight : weight;
        real += signed_weight * joint.real;
        dual += signed_weight * joint.dual;
        stretch += weight * mat3(joint.stretch[0], joint.stretch[1], joint.stretch[2]);
        total += weight;
    }
    dual /= length(real);
    real = normalize(real);
    stretch /= total;
    return mat4x3(rotate_by(real, stretch[0]), rotate_by(real, stretch[1]), rotate_by(real, stretch[2]),
                  2.0 * (real.w * dual.xyz - dual.w * real.xyz + cross(real.xyz, dual.xyz)));
}

void main() {
    if (group_index() >= chunks.length()) return;
    const uvec2 chunk = chunks[group_index()];
    const DeformJob job = jobs[chunk.x];
    const uint index = chunk.y + gl_LocalInvocationID.x;
    if (index >= job.vertex_count) return;

    Vertex vertex = pull_vertex(job.source, index, carries_surface | carries_tangents);
    for (uint i = 0; i < job.morph_count; ++i) {
        const Morph morph = morphs[job.first_morph + i];
        if (morph.offsets.x != 0) vertex.position += morph.weight * pool_vec3(morph.offsets.x + 3 * index);
        if (morph.offsets.y != 0) vertex.normal += morph.weight * pool_vec3(morph.offsets.y + 3 * index);
        if (morph.offsets.z != 0) vertex.tangent.xyz += morph.weight * pool_vec3(morph.offsets.z + 3 * index);
    }
    if (job.weights_per_vertex > 0) {
        mat4x3 skin = blend_joints(job, index);
        if (job.dual_quaternion_shares != 0) {
            const float share = uintBitsToFloat(pool_word(job.dual_quaternion_shares + index));
            if (share > 0.0) skin += min(share, 1.0) * (blend_dual_joints(job, index) - skin);
        }
        vertex.position = skin * vec4(vertex.position, 1.0);
        vertex.normal = cofactor(mat3(skin)) * vertex.normal;
        vertex.tangent.xyz = mat3(skin) * vertex.tangent.xyz;
    }

    for (uint axis = 0; axis < 3; ++axis) {
        const uint at = job.target.positions + 3 * index + axis;
        pool_words[at + past_positions_offset * job.vertex_count] = pool_word(at);
        pool_words[at] = floatBitsToUint(vertex.position[axis]);
    }
    if (job.target.normals != 0) pool_words[job.target.normals + index] = pack_direction(vertex.normal);
    if (job.target.tangents != 0)
        pool_words[job.target.tangents + index] =
            (pack_direction(vertex.tangent.xyz) & ~1u) | uint(vertex.tangent.w < 0.0);
}
