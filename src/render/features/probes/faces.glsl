// The six faces of a capture, three to a row, in the order of CubeFaces.
#ifndef LAMBENT_PROBES_FACES_GLSL
#define LAMBENT_PROBES_FACES_GLSL

#include "render/base/math.glsl"

layout(set = 2, binding = 0) uniform sampler2D faces;

uint face_side() {
    return textureSize(faces, 0).y / 2;
}

// Right, down and forward.
mat3 axes_of_face(uint face) {
    const vec3 forward = (face % 2 == 0 ? 1.0 : -1.0) * (face < 2   ? vec3(1.0, 0.0, 0.0)
                                                         : face < 4 ? vec3(0.0, 1.0, 0.0)
                                                                    : vec3(0.0, 0.0, -1.0));
    const vec3 up = forward.y == 0.0 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, forward.y);
    return mat3(cross(forward, up), -up, forward);
}

// The place runs from -1 to 1 each way.
vec3 read_face(uint face, vec2 place) {
    const vec2 texel = clamp((0.5 * place + 0.5) * face_side(), 0.5, face_side() - 0.5);
    return textureLod(faces, (texel / face_side() + vec2(face % 3, face / 3)) / vec2(3.0, 2.0), 0.0).rgb;
}

vec3 read_faces(vec3 direction) {
    const vec3 size = abs(direction);
    const uint face = size.x >= max(size.y, size.z) ? uint(direction.x < 0.0)
                      : size.y >= size.z            ? 2 + uint(direction.y < 0.0)
                                                    : 4 + uint(direction.z > 0.0);
    const vec3 seen = direction * axes_of_face(face);
    return read_face(face, seen.xy / seen.z);
}

#endif
