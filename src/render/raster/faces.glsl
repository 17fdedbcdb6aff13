// Each pixel's list of the faces of capped receivers, nearest first.
#ifndef LAMBENT_RASTER_FACES_GLSL
#define LAMBENT_RASTER_FACES_GLSL

#ifndef LACKS_INT64_ATOMICS
#extension GL_EXT_shader_atomic_int64 : require
#endif
#include "render/base/view/view.glsl"
#include "render/csg/records.h"

layout(set = 0, binding = 32) uniform RegionBlock {
    CapRegion region;
};
// A face is two words. The high one is greater for the nearer face, and 0 ends a list. The low one says whose it is,
// and in its last bit whether it is a back.
#ifndef WRITES_FACES
layout(set = 0, binding = 33) readonly buffer FaceBlock {
    uvec2 faces[];
};
#elif defined(LACKS_INT64_ATOMICS)
layout(set = 0, binding = 33) coherent buffer FaceBlock {
    uvec2 faces[];
};
#else
layout(set = 0, binding = 33) buffer FaceBlock {
    uint64_t faces[];
};
#endif

uvec2 pack_face(float depth, uint solid, bool is_back) {
    return uvec2(solid << 1 | uint(is_back), ~floatBitsToUint(max(depth - region.nearest, 0.0)));
}

struct Face {
    float depth;
    uint solid;
    int turns;  // 1 for a back, -1 for a front
};

Face unpack_face(uvec2 halves) {
    return Face(uintBitsToFloat(~halves.y) + region.nearest, halves.x >> 1, 2 * int(halves.x & 1) - 1);
}

// False if the fragment lies outside the region.
bool find_faces(out uint first) {
    const uvec2 place = whole(gl_FragCoord.xy) - region.corner;
    first = (place.y * region.size.x + place.x) * (region.layers + 1);
    return all(lessThan(place, region.size));
}

// The rasteriser moves vertices a little. Surfaces and caps meet because both are judged on the pixel's own ray.
Ray fragment_ray() {
    return ray_through(gl_FragCoord.xy - region.view_corner);
}

#endif
