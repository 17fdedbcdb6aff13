#version 460
// Lists the free surfels, gives them to the requests that won, or lists the surfels that are due to be traced. Each
// list takes two dispatches: the first counts, and the second knows from that where each item goes. So the order is
// kept, and the field is the same on every run.
#define FIELD_ACCESS
#include "render/base/compute.glsl"
#include "render/features/surfels/pool.glsl"
#include "render/shading/inputs/surfels.glsl"

layout(local_size_x = runs_in_a_group) in;

layout(set = 2, binding = 0) readonly buffer ClaimBlock {
    uint claims[];
};
layout(set = 2, binding = 1) buffer FreeBlock {
    uint free_count;
    uint free_list[];
};
layout(set = 2, binding = 2) buffer DueBlock {
    Dispatch work;
    DueSurfel due[];
};
layout(set = 2, binding = 3) buffer CountBlock {
    Counts counts[];
};
struct GroupCounts {
    uint total;
    uint runs[runs_in_a_group];
};
layout(set = 2, binding = 4) buffer GroupBlock {
    GroupCounts groups[];
};
layout(push_constant, scalar) uniform ParamBlock {
    uint list;
    uint has_counted;
};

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
    notes[index].stamp = request.stamp;
}

bool is_listed(uint index) {
    return list == list_free ? surfels[index].key == 0 : list == list_winners ? has_won(index) : is_due(index);
}

void put(uint index, uint place) {
    if (list == list_free) free_list[place] = index;
    if (list == list_due) due[place] = DueSurfel(index, notes[index].stamp);
    if (list != list_winners) return;
    // The last of the pool is kept for what the screen shows.
    if (place + (index < screen_requests ? 0 : field.capacity / 4) < free_count)
        spawn(free_list[place], requests[index]);
    requests[index].stamp = 0;
}

void main() {
    const uint size = list == list_winners ? requests.length() : field.capacity;
    const uint first = thread_index() * listed_in_a_run;
    const uint end = min(first + listed_in_a_run, size);
    if (first >= size) return;

    if (has_counted == 0) {
        uvec2 found = uvec2(0);  // for the list, and alive
        for (uint index = first; index < end; ++index)
            found += uvec2(is_listed(index), list == list_due && surfels[index].key != 0);
        groups[group_index()].runs[index_in_group()] = found.x;
        atomicAdd(groups[group_index()].total, found.x);
        if (list == list_due) atomicAdd(counts[0].surfels, found.y);
        return;
    }

    uint place = 0;
    for (uint group = 0; group < group_index(); ++group) place += groups[group].total;
    for (uint run = 0; run < index_in_group(); ++run) place += groups[group_index()].runs[run];
    for (uint index = first; index < end; ++index) {
        if (is_listed(index)) put(index, place++);
    }
    if (end < size) return;
    if (list == list_free) {
        free_count = place;
        counts[0].surfels = 0;
    }
    if (list == list_due) work = dispatch_for(place);
}
