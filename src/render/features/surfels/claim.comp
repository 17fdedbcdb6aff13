#version 460
// Makes the screen's requests, and lets every request that still has no surfel claim a bucket. The one nearest to
// the middle of its cell wins.
#include "render/base/compute.glsl"
#include "render/features/surfels/pool.glsl"
#include "render/shading/inputs/surfels.glsl"
#include "render/shading/stored_lobes.glsl"

layout(local_size_x = 64) in;

layout(set = 2, binding = 12) buffer ClaimBlock {
    uint claims[];  // by bucket
};

SurfelRequest request_from_screen(uint index) {
    const vec2 place = vec2(index % screen_requests_side, index / screen_requests_side) + sobol(field.frame, index);
    Hit hit;
    const bool is_seen = find_surface(whole(place / screen_requests_side * view.size), hit);
    return SurfelRequest(hit.position + field.field_from_relative, pack_direction(hit.face_normal),
                         is_seen ? field.frame : 0, 0);
}

void main() {
    const uint index = thread_index();
    if (index >= requests.length()) return;
    SurfelRequest request = index < screen_requests ? request_from_screen(index) : requests[index];
    if (request.stamp != 0) {
        const vec3 normal = unpack_direction(request.normal);
        const float size = cell_size_at(request.position);
        const uint found =
            find_surfel(key_of(request.position, normal, size), request.position, normal, size, request.bucket);
        if (found != no_surfel) atomicMax(notes[found].stamp, request.stamp);
        if (found != no_surfel || request.bucket == no_surfel) request.stamp = 0;
        const float off_middle =
            length(roll_to(fract(request.position / size + lattice_offset) - 0.5, axis_of(normal)).xy);
        if (request.stamp != 0)
            atomicMax(claims[request.bucket], whole(255.0 * (1.0 - off_middle)) << claimant_bits | index);
    }
    requests[index] = request;
}
