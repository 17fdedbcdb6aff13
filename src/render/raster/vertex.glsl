// The one vertex function.
#ifndef LAMBENT_RASTER_VERTEX_GLSL
#define LAMBENT_RASTER_VERTEX_GLSL

#include "render/raster/varyings.glsl"
#include "render/shading/past.glsl"

#ifdef GL_VERTEX_SHADER
#define OUT(name) name
#else
#define OUT(name) name[corner]
#endif

// A macro, because a constant that is another name for `carried` would take its name in the SPIR-V.
#ifdef CODED_displace
#define pulled ~0u
#else
#define pulled carried
#endif

struct ClipVertex {
    vec4 position;  // every pass gets the same bits for it
    float point_size;
};

// Writes the varyings. The corner is the vertex's place in a meshlet.
ClipVertex emit_vertex(Instance instance, uint index, uint corner) {
    const Vertex vertex = pull_vertex(geometries[instance.geometry].streams, index, pulled);
    const float handedness = has(instance.material, instance_mirrored) ? -1.0 : 1.0;
    precise vec3 rest = instance.axes * vertex.position + relative_translation(instance);
    const vec3 rest_normal = handedness * safe_normalize(cofactor(instance.axes) * vertex.normal);
    const vec3 past = has(carried, carries_motion) ? past_position(instance, vertex, index, rest_normal) : rest;
    const PlacedVertex placed = run_displace(instance, vertex, globals.time, rest, rest_normal);
    const vec3 position = placed.position;
    precise vec4 clip = view.clip_from_relative * vec4(position, 1.0);
    if (has(carried, lifted_once | lifted_twice)) {
        const float lifted = clip.z + (has(carried, lifted_twice) ? 2.0 : 1.0) * view.lift;
        if (lifted < clip.w || clip.z > clip.w) clip.z = lifted;  // but not through the near plane
    }

    if (has(carried, carries_motion)) OUT(in_travel) = past - position;
    if (has(carried, carries_material)) OUT(in_material) = instance.material;
    if (has(carried, carries_cut)) OUT(in_cut) = instance.cut;
    if (has(carried, carries_surface)) {
        OUT(in_position) = position;
        OUT(in_normal) = placed.normal;
    }
    if (has(carried, carries_tangents))
        OUT(in_tangent) = vec4(safe_normalize(instance.axes * vertex.tangent.xyz), handedness * vertex.tangent.w);
    if (has(carried, carries_uv0))
        OUT(in_uv0) =
            has(carried, carries_regions) ? instance.region.xy + instance.region.zw * vertex.uvs.xy : vertex.uvs.xy;
    if (has(carried, carries_uv1)) OUT(in_uv1) = vertex.uvs.zw;
    if (has(carried, carries_colors)) OUT(in_color) = vertex.color * unpack_color(instance.color);
    if (has(carried, carries_scale)) OUT(in_scale) = longest_axis(instance.axes);
    if (!has(carried, carries_point_size)) return ClipVertex(clip, placed.point_size);
    const float width = view.point_scale * geometries[instance.geometry].point_width * longest_axis(instance.axes);
    return ClipVertex(clip, clamp(width / pixel_size_at(clip.w), placed.point_size, max_point_size));
}

#endif
