// The back end that any device can run: a walk through both levels of our own hierarchy.
#ifndef LAMBENT_TRACING_BACKENDS_BVH_GLSL
#define LAMBENT_TRACING_BACKENDS_BVH_GLSL

#include "render/base/view/view.glsl"
#include "render/tracing/backends/cells.glsl"
#include "render/tracing/backends/hit.glsl"

// A ray in the space that is being walked.
struct Walker {
    vec3 origin;
    vec3 inverse_direction;
    uint octant;  // a node's places are visited in the order of their numbers xor this
};

Walker walker_along(Ray ray) {
    const vec3 inverse = 1.0 / mix(ray.direction, vec3(1e-20), lessThan(abs(ray.direction), vec3(1e-20)));
    return Walker(ray.origin, inverse, uint(inverse.x < 0.0) | uint(inverse.y < 0.0) << 1 | uint(inverse.z < 0.0) << 2);
}

// Its columns are two axes across the ray, and one that measures the distance along it.
mat3 frame_along(vec3 direction) {
    const vec3 across = abs(direction.x) > abs(direction.z) ? vec3(-direction.y, direction.x, 0.0)
                                                            : vec3(0.0, -direction.z, direction.y);
    const float scale = inversesqrt(dot(direction, direction));
    return mat3(scale * across, scale * scale * cross(direction, across), scale * scale * direction);
}

vec3 seen_from(vec3 origin, mat3 frame, vec3 vertex) {
    precise vec3 offset = vertex - origin;
    precise vec3 seen = offset.x * vec3(frame[0].x, frame[1].x, frame[2].x) +
                        offset.y * vec3(frame[0].y, frame[1].y, frame[2].y) +
                        offset.z * vec3(frame[0].z, frame[1].z, frame[2].z);
    return seen;
}

// Watertight (Woop et al. 2013): two triangles get the same bits for the edge that they share, but for the sign.
bool test_triangle(vec3 a, vec3 b, vec3 c, float near, bool culls_backs, inout RayHit best) {
    precise vec3 areas = vec3(b.x, c.x, a.x) * vec3(c.y, a.y, b.y) - vec3(b.y, c.y, a.y) * vec3(c.x, a.x, b.x);
    const vec3 weights = areas * (1.0 / (areas.x + areas.y + areas.z));
    const float distance = dot(weights, vec3(a.z, b.z, c.z));
    const bool is_nearer = all(greaterThanEqual(weights, vec3(0.0))) && distance > near && distance < best.distance &&
                           !(culls_backs && areas.x + areas.y + areas.z > 0.0);
    best.distance = is_nearer ? distance : best.distance;
    best.weights = is_nearer ? weights.yz : best.weights;
    return is_nearer;
}

// Four children's planes, as the bits of their distances. Where either is positive, those compare as the floats do.
ivec4 distances_to(uint bytes, float step, float start) {
    return floatBitsToInt(vec4(ivec4(uvec4(bytes, bytes >> 8, bytes >> 16, bytes >> 24) & 255)) * step + start);
}

// A bit for each child that the ray may touch, in the order of visiting.
uint test_node(Cell node, Walker walker, float near, float far) {
    const vec3 corner = vec3_in(node, 0) - walker.origin;
    const vec3 size = vec3_in(node, 3);
    // The boxes grow by more than this test and that of a triangle can round.
    const vec3 slack = 1e-6 * dot(abs(corner) + 255.0 * size, vec3(1.0)) * abs(walker.inverse_direction);
    const vec3 step = size * walker.inverse_direction;
    const vec3 start = corner * walker.inverse_direction;

    uint hits = 0;
    for (uint part = 0; part < 2; ++part) {
        ivec4 enter = ivec4(floatBitsToInt(near));
        ivec4 exit = ivec4(floatBitsToInt(far));
        for (uint axis = 0; axis < 3; ++axis) {
            const uint low = node.words[node_boxes + 2 * axis + part];
            const uint high = node.words[node_boxes + 6 + 2 * axis + part];
            const bool descends = walker.inverse_direction[axis] < 0.0;
            enter = max(enter, distances_to(descends ? high : low, step[axis], start[axis] - slack[axis]));
            exit = min(exit, distances_to(descends ? low : high, step[axis], start[axis] + slack[axis]));
        }
        const uvec4 bits = mix(uvec4(0), uvec4(1, 2, 4, 8) << 4 * part, lessThanEqual(enter, exit));
        hits |= bits.x | bits.y | bits.z | bits.w;
    }
    hits &= node.words[cell_tag];
    hits = has(walker.octant, 1) ? (hits & 0x55) << 1 | (hits >> 1 & 0x55) : hits;
    hits = has(walker.octant, 2) ? (hits & 0x33) << 2 | (hits >> 2 & 0x33) : hits;
    return has(walker.octant, 4) ? (hits & 0x0f) << 4 | hits >> 4 : hits;
}

bool is_passed(Cell cell) {
    return passed_slots.x != no_slot && type_of(cell) != cell_node &&
           any(equal(passed_slots, uvec4(cell.words[instance_slot])));
}

// Siblings: the first one's cell, then their taken places above a byte of those that are still to visit.
#define is_spent(siblings) ((siblings.y & 255) == 0)

RayHit intersect(Ray ray, float near, float far, uint kinds, bool takes_any, bool may_cull_backs) {
    const Walker outer = walker_along(ray);
    Walker walker = outer;
    mat3 frame = mat3(0.0);
    uint slot = no_slot;
    bool culls_backs = false;
    uint entered_at = ~0u;  // the stack's depth as the instance was entered

    RayHit best = miss_at(far);
    Pair stack[2 * max_tree_depth + 2];
    uint depth = 0;
    uvec2 siblings = uvec2(0);
    for (uint next = bvh.root;;) {
        const Cell cell = cell_at(next);
        // Whether it is pushed or not: a store that only some invocations make costs a CPU a branch for each.
        stack[depth] = pack_pair(siblings);
        if (type_of(cell) == cell_triangles) {
            for (uint i = 0; i < 2; ++i) {
                const bool is_nearer =
                    test_triangle(seen_from(walker.origin, frame, vec3_in(cell, 9 * i)),
                                  seen_from(walker.origin, frame, vec3_in(cell, 9 * i + 3)),
                                  seen_from(walker.origin, frame, vec3_in(cell, 9 * i + 6)), near, culls_backs, best);
                best.slot = is_nearer ? slot : best.slot;
                best.triangle = is_nearer ? triangles_in(cell)[i] : best.triangle;
            }
            if (takes_any && is_hit(best)) break;
        } else if (has(cell.words[cell_tag] >> cell_kinds_shift, kinds) && !is_passed(cell)) {
            uvec2 children;
            if (type_of(cell) == cell_node) {
                children = uvec2(cell.words[cell_link],
                                 cell.words[cell_tag] << 8 | test_node(cell, walker, near, best.distance));
            } else {
                const mat3 inverse = mat3(vec3_in(cell, 0), vec3_in(cell, 3), vec3_in(cell, 6));
                const Ray inner = Ray(inverse * (ray.origin - vec3_in(cell, 9)), inverse * ray.direction);
                walker = walker_along(inner);
                frame = frame_along(inner.direction);
                slot = cell.words[instance_slot];
                culls_backs = may_cull_backs && cell.words[instance_options] == 0;
                entered_at = depth + uint(!is_spent(siblings));
                children = uvec2(cell.words[instance_root], 1u << walker.octant);
            }
            if (!is_spent(children)) {
                depth += uint(!is_spent(siblings));
                siblings = children;
            }
        }

        if (is_spent(siblings)) {
            if (depth == 0) break;
            if (depth == entered_at) {
                walker = outer;
                entered_at = ~0u;
            }
            const Pair popped = stack[--depth];
            siblings = unpack_pair(popped);
        }
        const uint place = findLSB(siblings.y) ^ walker.octant;
        siblings.y &= siblings.y - 1;
        next = siblings.x + bitCount(siblings.y >> 8 & ((1u << place) - 1));
    }
    return best;
}

#endif
