#version 460
// One group lists the free surfels, gives them to the requests that won, and lists the surfels that are due to be
// traced. It keeps their order throughout, so that the field is the same on every run.
#define FIELD_ACCESS coherent
#include "render/features/surfels/pool.glsl"
#include "render/shading/inputs/surfels.glsl"

layout(local_size_x = allotting_threads) in;

layout(set = 2, binding = 0) readonly buffer ClaimBlock {
    uint claims[];
};
layout(set = 2, binding = 1) coherent buffer FreeBlock {
    uint free_list[];
};
layout(set = 2, binding = 2) writeonly buffer DueBlock {
    Dispatch work;
    DueSurfel due[];
};
layout(set = 2, binding = 3) buffer CountBlock {
    Counts counts[];
};

shared uint subtotals[allotting_threads];

// Returns the sum of the earlier threads' counts, and that of all.
uvec2 add_up(uint count) {
    memoryBarrierBuffer();
    barrier();
    subtotals[gl_LocalInvocationID.x] = count;
    barrier();
    uvec2 sums = uvec2(0);
    for (uint i = 0; i < allotting_threads; ++i) sums += uvec2(i < gl_LocalInvocationID.x, 1) * subtotals[i];
    return sums;
}

// Runs the statement that follows for each index of this thread's run that passes a test, with its place among all.
#define FOR_EACH_PASSING(index, count, test, place, total)                                                          \
    const uvec2 run_##place = min((gl_LocalInvocationID.x + uvec2(0, 1)) * (count / allotting_threads + 1), count); \
    uint place = 0;                                                                                                 \
    for (uint index = run_##place.x; index < run_##place.y; ++index) place += uint(test);                           \
    const uvec2 sums_##place = add_up(place);                                                                       \
    const uint total = sums_##place.y;                                                                              \
    place = sums_##place.x;                                                                                         \
    for (uint index = run_##place.x; index < run_##place.y; ++index)                                                \
        if (test)

bool has_won(uint request) {
    return requests[request].stamp != 0 && claims[requests[request].bucket] % (1u << claimant_bits) == request;
}

bool is_due(uint index) {
    return surfels[index].key != 0 && (surfels[index].age < mature_age || (index + field.frame) % mature_turns == 0);
}

void spawn(uint index, SurfelRequest request) {
    const float size = cell_size_at(request.position);
    const uint key = key_of(request.position, unpack_direction(request.normal), size);
    surfels[index] =
        Surfel(key, request.bucket, request.position, request.normal, size, uvec2(0), 0.0, vec3(0.0), mat3(0.0), 0.0);
    buckets[request.bucket] = index + 1;
    stamps[index] = request.stamp;
}

void main() {
    FOR_EACH_PASSING(index, field.capacity, surfels[index].key == 0, free_place, free_count)
    free_list[free_place++] = index;

    // The last of the pool is kept for what the screen shows.
    const uint request_count = requests.length();
    FOR_EACH_PASSING(request, request_count, has_won(request), rank, winners) {
        if (rank + (request < screen_requests ? 0 : field.capacity / 4) < free_count)
            spawn(free_list[rank], requests[request]);
        requests[request].stamp = 0;
        ++rank;
    }
    memoryBarrierBuffer();
    barrier();

    uint alive = 0;
    for (uint index = gl_LocalInvocationID.x; index < field.capacity; index += allotting_threads)
        alive += uint(surfels[index].key != 0);
    counts[0].surfels = add_up(alive).y;
    FOR_EACH_PASSING(index, field.capacity, is_due(index), due_place, due_count)
    due[due_place++] = DueSurfel(index, stamps[index]);
    if (gl_LocalInvocationID.x == 0) work = dispatch_for(due_count);
}
