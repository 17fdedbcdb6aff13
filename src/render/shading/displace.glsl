#ifndef LAMBENT_SHADING_DISPLACE_GLSL
#define LAMBENT_SHADING_DISPLACE_GLSL

#include "render/scene/scene.glsl"
#include "render/shading/material/contract.glsl"
#ifdef CODED_displace
#include "render/shading/hooks.glsl"
#endif

struct PlacedVertex {
    vec3 position;
    vec3 normal;
    float point_size;  // pixels
};

// Lets a user's material move a vertex, though never past the bound that culling trusts.
PlacedVertex run_displace(Instance instance, Vertex vertex, float seconds, vec3 position, vec3 normal) {
#ifdef CODED_displace
    enter_code(instance.material & instance_material_bits, seconds);
    const vec3 origin = instance.translation_high + instance.translation_low;
    VertexOutput o = VertexOutput(vec3(0.0), normal, view.point_size);
    yours_displace(VertexInput(vertex.position, origin + instance.axes * vertex.position, normal, origin,
                               instance.region.xy + instance.region.zw * vertex.uvs.xy, vertex.uvs.zw,
                               vertex.color * unpack_color(instance.color)),
                   o);
    return PlacedVertex(position + clamp(o.offset, -instance.reach, instance.reach), safe_normalize(o.normal),
                        clamp(o.pointSize, 1.0, max_point_size));
#else
    return PlacedVertex(position, normal, view.point_size);
#endif
}

#endif
