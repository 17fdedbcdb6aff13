#version 460
#include "render/raster/vertex.glsl"

layout(set = 2, binding = 2) readonly buffer VisibleBlock {
    uint visible[];
};

invariant gl_Position;

// Without point sizes, a point is a square of two triangles. Its indices are 4 times the vertex's, plus a corner.
#ifdef LACKS_POINT_SIZES
void put_point(Instance instance, uint index) {
    const ClipVertex vertex = emit_vertex(instance, index >> 2, 0);
    in_corner = vec2(index & 1, index >> 1 & 1);
    gl_Position = vertex.position;
    gl_Position.xy += (2.0 * in_corner - 1.0) * vertex.point_size / view.size * vertex.position.w;
}
#else
void put_point(Instance instance, uint index) {
    const ClipVertex vertex = emit_vertex(instance, index, 0);
    gl_Position = vertex.position;
    gl_PointSize = vertex.point_size;
}
#endif

void main() {
    const Instance instance = instance_at(visible[gl_InstanceIndex]);
    const uint index = has(carried, pulls_indices) ? pool_word(gl_VertexIndex) : gl_VertexIndex;
    if (has(carried, carries_point_size)) {
        put_point(instance, index);
        return;
    }
    gl_Position = emit_vertex(instance, index, 0).position;
#ifdef LACKS_WIREFRAME
    if (has(carried, carries_corner)) in_corner = vec2(equal(uvec2(gl_VertexIndex % 3), uvec2(1, 2)));
#endif
}
