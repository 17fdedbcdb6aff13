// Descriptor set 0's view and geometry, and the one way to read a vertex.
#ifndef LAMBENT_SCENE_GLSL
#define LAMBENT_SCENE_GLSL

#include "render/scene/records.h"

#include "render/common/math.glsl"

layout(set = 0, binding = 0) uniform ViewBlock {
    View view;
};
layout(set = 0, binding = 1) uniform GlobalBlock {
    Globals globals;
};
layout(set = 0, binding = 2) readonly buffer GeometryBlock {
    Geometry geometries[];
};

layout(buffer_reference, buffer_reference_align = 4) readonly buffer Words {
    uint at[];
};
layout(buffer_reference, buffer_reference_align = 4) readonly buffer Instances {
    Instance at[];
};

Instance instance_at(uint slot) {
    return Instances(globals.instances).at[slot];
}

vec3 relative_translation(Instance instance) {
    precise vec3 translation =
        (instance.translation_high - view.origin_high) + (instance.translation_low - view.origin_low);
    return translation;
}

vec3 direction_to_eye(vec3 position) {
    return view.perspective != 0.0 ? -safe_normalize(position) : -view.forward;
}

// A point that is seen, for those who light it.
struct Hit {
    vec3 position;     // relative
    vec3 face_normal;  // these two are on the side that is seen
    vec3 smooth_normal;
    vec3 to_eye;
    vec2 pixel;
    float depth;
    uint flags;       // of the instance
    float curvature;  // per metre; only for volumes
};

struct Ray {
    vec3 origin;
    vec3 direction;
};

Ray ray_through(vec2 pixel) {
    const vec3 clip = vec3(2.0 * pixel / view.size - 1.0, 1.0);
    return Ray(view.origin_from_clip * clip, view.direction_from_clip * clip);
}

// The depth in metres at which a pixel's ray has that value in the depth buffer.
float depth_along(Ray ray, float stored) {
    const vec2 origin = (view.clip_from_relative * vec4(ray.origin, 1.0)).zw;
    const vec2 direction = (view.clip_from_relative * vec4(ray.direction, 0.0)).zw;
    return (origin.x - stored * origin.y) / (stored * direction.y - direction.x);
}

// As far as a pixel and its value in the depth buffer tell.
Hit hit_at(vec2 pixel, float stored) {
    const Ray ray = ray_through(pixel);
    const float depth = depth_along(ray, stored);
    const vec3 to_eye = -normalize(ray.direction);
    return Hit(ray.origin + depth * ray.direction, to_eye, to_eye, to_eye, pixel, depth, 0, 0.0);
}

// From 0 to 1 over the whole picture, of which the view may be a tile.
vec2 place_in_picture(vec2 pixel) {
    return view.region.xy + view.region.zw * pixel / view.size;
}

float pixel_size_at(float depth) {
    return view.pixel_size * (view.perspective != 0.0 ? depth : 1.0);
}

uint pool_word(uint at) {
    return Words(globals.pool).at[at];
}

vec2 pool_vec2(uint at) {
    return uintBitsToFloat(uvec2(pool_word(at), pool_word(at + 1)));
}

vec3 pool_vec3(uint at) {
    return vec3(pool_vec2(at), uintBitsToFloat(pool_word(at + 2)));
}

uint pack_direction(vec3 direction) {
    return packSnorm2x16(octahedral_from_direction(direction));
}

vec3 unpack_direction(uint word) {
    return direction_from_octahedral(unpackSnorm2x16(word));
}

vec4 unpack_color(uvec2 words) {
    return vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y));
}

struct Vertex {
    vec3 position;
    vec3 normal;  // zero if the geometry has none, as is the tangent
    vec4 tangent;
    vec4 uvs;
    vec4 color;
};

// In the geometry's space. `wanted` has the carries_ bits of the attributes to read.
Vertex pull_vertex(Streams streams, uint index, uint wanted) {
    Vertex vertex = Vertex(pool_vec3(streams.positions + 3 * index), vec3(0.0), vec4(0.0), vec4(0.0), vec4(1.0));
    if (has(wanted, carries_surface) && streams.normals != 0)
        vertex.normal = unpack_direction(pool_word(streams.normals + index));
    if (has(wanted, carries_tangents) && streams.tangents != 0) {
        const uint word = pool_word(streams.tangents + index);
        vertex.tangent = vec4(unpack_direction(word), has(word, 1) ? -1.0 : 1.0);
    }
    if (has(wanted, carries_uv0) && streams.uvs[0] != 0) vertex.uvs.xy = pool_vec2(streams.uvs[0] + 2 * index);
    if (has(wanted, carries_uv1) && streams.uvs[1] != 0) vertex.uvs.zw = pool_vec2(streams.uvs[1] + 2 * index);
    if (has(wanted, carries_colors) && streams.colors != 0) {
        vertex.color =
            unpack_color(uvec2(pool_word(streams.colors + 2 * index), pool_word(streams.colors + 2 * index + 1)));
    }
    return vertex;
}

#endif
