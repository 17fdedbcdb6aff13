#version 460
// Writes down where displace() puts the vertices of some instances of one mesh.
#define RAY_WORD_ACCESS
#include "render/base/compute.glsl"
#include "render/shading/past.glsl"
#include "render/tracing/targets.glsl"

layout(local_size_x = ray_group_size) in;

layout(set = 2, binding = 0) readonly buffer SlotBlock {
    uint slots[];
};
layout(push_constant, scalar) uniform ParamBlock {
    DisplaceParams params;
};

void put(uint first_word, uint index, vec3 value) {
    for (uint axis = 0; axis < 3; ++axis) ray_words[first_word + 3 * index + axis] = floatBitsToUint(value[axis]);
}

void main() {
    if (thread_index() / params.vertex_count >= slots.length()) return;
    const uint slot = slots[thread_index() / params.vertex_count];
    const uint index = thread_index() % params.vertex_count;
    const Instance instance = instance_at(slot);
    const Vertex vertex = pull_vertex(geometries[instance.geometry].streams, index, ~0u);

    const mat3 cofactors = (has(instance.material, instance_mirrored) ? -1.0 : 1.0) * cofactor(instance.axes);
    const vec3 rest_normal = safe_normalize(cofactors * vertex.normal);
    const vec3 past = past_position(instance, vertex, index, rest_normal) - relative_translation(instance);
    const PlacedVertex placed = run_displace(instance, vertex, globals.time, vec3(0.0), rest_normal);
    const vec3 offset = placed.position;

    const float volume = abs(determinant(instance.axes));
    const RayTarget target = ray_targets[slot];
    put(target.positions, index, volume > 0.0 ? vertex.position + offset * cofactors / volume : vertex.position);
    put(target.normals, index, volume > 0.0 ? safe_normalize(placed.normal * instance.axes) : vertex.normal);
    put(travels_of(target), index, past - instance.axes * vertex.position - offset);
}
