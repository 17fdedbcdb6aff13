#ifdef CODED_displace
#include "render/material/hooks.glsl"
#endif

float point_size;

// Lets a user's material move a vertex, though never past the bound that culling trusts.
void run_displace(Instance instance, Vertex vertex, float seconds, inout vec3 position, inout vec3 normal) {
    point_size = view.point_size;
#ifdef CODED_displace
    material_index = instance.material & instance_material_bits;
    enter_code(seconds);
    const vec3 origin = instance.translation_high + instance.translation_low;
    VertexOutput o = VertexOutput(vec3(0.0), normal, point_size);
    yours_displace(VertexInput(vertex.position, origin + instance.axes * vertex.position, normal, origin,
                               instance.region.xy + instance.region.zw * vertex.uvs.xy, vertex.uvs.zw,
                               vertex.color * unpack_color(instance.color)),
                   o);
    position += clamp(o.offset, -instance.reach, instance.reach);
    normal = safe_normalize(o.normal);
    point_size = clamp(o.pointSize, 1.0, max_point_size);
#endif
}
