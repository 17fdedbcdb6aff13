// The scene's geometry, in descriptor set 0, and the one way to read a vertex.
#ifndef LAMBENT_SCENE_SCENE_GLSL
#define LAMBENT_SCENE_SCENE_GLSL

#include "render/base/view/view.glsl"
#include "render/scene/records.h"

layout(set = 0, binding = 1) uniform GlobalBlock {
    Globals globals;
};
layout(set = 0, binding = 2) readonly buffer GeometryBlock {
    Geometry geometries[];
};

// The pool and the instances may outgrow what a descriptor can cover, so they are reached by address if that can be.
#ifndef POOL_ACCESS
#define POOL_ACCESS readonly
#endif
#ifdef LACKS_ADDRESSES
layout(set = 0, binding = 8) POOL_ACCESS buffer PoolBlock {
    uint pool_words[];
};
layout(set = 0, binding = 9) readonly buffer InstanceBlock {
    Instance instance_table[];
};
#else
layout(buffer_reference, buffer_reference_align = 4) POOL_ACCESS buffer Pool {
    uint at[];
};
layout(buffer_reference, buffer_reference_align = 4) readonly buffer Instances {
    Instance at[];
};
#define pool_words Pool(packUint2x32(globals.pool_address)).at
#define instance_table Instances(packUint2x32(globals.instance_address)).at
#endif

Instance instance_at(uint slot) {
    return instance_table[slot];
}

uint material_of(Hit hit) {
    return hit.flags & instance_material_bits;
}

vec3 relative_translation(Instance instance) {
    precise vec3 translation =
        (instance.translation_high - view.origin_high) + (instance.translation_low - view.origin_low);
    return translation;
}

uint pool_word(uint at) {
    return pool_words[at];
}

vec2 pool_vec2(uint at) {
    return uintBitsToFloat(uvec2(pool_word(at), pool_word(at + 1)));
}

vec3 pool_vec3(uint at) {
    return vec3(pool_vec2(at), uintBitsToFloat(pool_word(at + 2)));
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
