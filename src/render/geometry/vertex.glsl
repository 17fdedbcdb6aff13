// The one vertex function. The includer defines VARYING, and OUT(name) for where an output goes.
#include "render/geometry/past.glsl"
#include "render/geometry/varyings.glsl"

#ifdef CODED_displace
const uint pulled = ~0u;
#else
const uint pulled = carried;
#endif

// Returns the position in clip space. Every pass gets the same bits for it.
vec4 emit_vertex(Instance instance, uint index) {
    const Vertex vertex = pull_vertex(geometries[instance.geometry].streams, index, pulled);
    const float handedness = has(instance.material, instance_mirrored) ? -1.0 : 1.0;
    precise vec3 position = instance.axes * vertex.position + relative_translation(instance);
    vec3 normal = handedness * safe_normalize(cofactor(instance.axes) * vertex.normal);
    const vec3 past = has(carried, carries_motion) ? past_position(instance, vertex, index, normal) : position;
    run_displace(instance, vertex, globals.time, position, normal);
    precise vec4 clip = view.clip_from_relative * vec4(position, 1.0);
    if (has(carried, lifted_once | lifted_twice)) clip.z += (has(carried, lifted_twice) ? 2.0 : 1.0) * view.lift;

    if (has(carried, carries_motion)) OUT(in_travel) = past - position;
    if (has(carried, carries_material)) OUT(in_material) = instance.material;
    if (has(carried, carries_cut)) OUT(in_cut) = instance.cut;
    if (has(carried, carries_surface)) {
        OUT(in_position) = position;
        OUT(in_normal) = normal;
    }
    if (has(carried, carries_tangents))
        OUT(in_tangent) = vec4(safe_normalize(instance.axes * vertex.tangent.xyz), handedness * vertex.tangent.w);
    if (has(carried, carries_uv0))
        OUT(in_uv0) =
            has(carried, carries_regions) ? instance.region.xy + instance.region.zw * vertex.uvs.xy : vertex.uvs.xy;
    if (has(carried, carries_uv1)) OUT(in_uv1) = vertex.uvs.zw;
    if (has(carried, carries_colors)) OUT(in_color) = vertex.color * unpack_color(instance.color);
    if (has(carried, carries_scale)) OUT(in_scale) = longest_axis(instance.axes);
    return clip;
}
