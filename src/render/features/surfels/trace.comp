#version 460
// Gathers light at each surfel that is due. It reads the field as the frame began, and writes its news apart.
#define HAS_LIGHTS
#include "render/base/compute.glsl"
#include "render/features/surfels/pool.glsl"
#include "render/tracing/transport/gathering.glsl"

layout(set = 2, binding = 0) readonly buffer DueBlock {
    Dispatch work;
    DueSurfel due[];
};

layout(push_constant, scalar) uniform ParamBlock {
    SurfelTraceParams params;
};

const float lift = 0.02;       // of a cell's size
const float wall_reach = 6.0;  // likewise
const float guided_share = 2.0 / 3.0;

mat3 frame;
uint own_index;
float guide_total;  // 0 if the rays only explore

uint guide_cell_of(vec3 local) {
    return 4 * min(whole(4.0 * local.z), 3) + (local.y >= 0.0 ? uint(local.x < 0.0) : 2 + uint(local.x >= 0.0));
}

float guide_pdf(vec3 direction) {
    const vec3 local = direction * frame;
    if (local.z <= 0.0) return 0.0;
    return (guide_total > 0.0
                ? mix(1.0, guide_cells * notes[own_index].guide[guide_cell_of(local)] / guide_total, guided_share)
                : 1.0) /
           (2.0 * pi);
}

// Evenly over the hemisphere, or over a cell that the guide picks.
vec3 sample_direction(SobolSampler numbers, bool is_guided) {
    vec2 u = sample_2d(numbers, for_direction);
    if (is_guided) {
        float left = sample_2d(numbers, for_pixel).x * guide_total;
        uint cell = 0;
        for (uint i = 0; i + 1 < guide_cells; ++i) cell += uint((left -= notes[own_index].guide[i]) > 0.0);
        u = (vec2(cell / 4, cell % 4) + u) / 4.0;
    }
    const float height = max(u.x, 1e-3);
    return vec3(sqrt(1.0 - height * height) * sample_circle(u.y), height);
}

// Looks down, to see that the surface is still there; and while the surfel is young, around for walls.
bool feel_around(inout Surfel surfel, vec3 origin) {
    vec4 nearness = unpack_color(surfel.nearness);
    for (uint i = 0; i < (surfel.age < 1.0 ? 5 : 1); ++i) {
        const vec3 local = i == 0 ? vec3(0.0, 0.0, -1.0)
                                  : vec3(0.98 * vec2(int(i == 1) - int(i == 3), int(i == 2) - int(i == 4)), 0.199);
        const RayHit found =
            find_triangle(Ray(origin, frame * local), 0.0, surfel.size * (i == 0 ? 3.0 * lift : wall_reach),
                          i == 0 ? every_kind : kind_solid, i == 0);
        if (i == 0 && !is_hit(found) && !has(ray_features, kind_cap)) return false;
        if (i > 0) nearness[i - 1] = is_hit(found) ? min(surfel.size / (0.98 * found.distance), 1000.0) : 0.0;
    }
    surfel.nearness = uvec2(packHalf2x16(nearness.xy), packHalf2x16(nearness.zw));
    return true;
}

// Keeps the surfel that a path has reached alive, or asks for one.
void pass_on_stamp(DueSurfel own, Gathered found) {
    const uint stamp = own.stamp - stamp_decay;
    if (!found.has_hit || stamp + surfel_lifetime < field.frame + stamp_decay / 2) return;
    if (found.hit_surfel != no_surfel) {
        atomicMax(notes[found.hit_surfel].stamp, stamp);
    } else {
        requests[screen_requests + own.index] =
            SurfelRequest(found.hit_position + field.field_from_relative, pack_direction(found.hit_normal), stamp, 0);
    }
}

void main() {
    if (thread_index() >= work.count) return;
    const DueSurfel own = due[thread_index()];
    Surfel surfel = surfels[own.index];
    frame = frame_about(unpack_direction(surfel.normal));
    const vec3 origin = surfel.position - field.field_from_relative + lift * surfel.size * frame[2];
    if (!feel_around(surfel, origin)) surfel.age = -1.0;
    notes[own.index].traced = surfel;  // it waits there, for a GPU has no registers to spare while rays are traced
    if (surfel.age < 0.0) return;

    own_index = own.index;
    guide_total = 0.0;
    const bool is_fresh = surfel.age < 1.0;
    for (uint i = 0; i < guide_cells; ++i) {
        if (is_fresh) notes[own_index].guide[i] = 0.0;
        guide_total += notes[own_index].guide[i];
    }
    const uint rays = surfel.age == 0.0 ? 32 : surfel.age < mature_age ? 16 : 12;

    mat3x4 sum = mat3x4(0.0);  // for each colour, both bands
    vec2 sky = vec2(0.0);      // what is seen of it, and what would be
    float lessons[guide_cells];
    for (uint i = 0; i < guide_cells; ++i) lessons[i] = 0.0;
    for (uint i = 0; i < rays; ++i) {
        const SobolSampler numbers = SobolSampler(i, hash_bits(surfel.key + field.frame));
        const vec3 local = sample_direction(numbers, guide_total > 0.0 && i % 3 != 0);
        const float pdf = guide_pdf(frame * local);
        for (uint technique = 0; technique <= technique_path; ++technique) {
            Incoming incoming;
            if (technique < technique_path) {
                const LightSample sampled = sample_surroundings(technique, origin, numbers, true);
                incoming = gather_sample(technique, origin, sampled, guide_pdf(sampled.direction));
            } else {
                const Gathered found = gather_along(path_along(Ray(origin, frame * local), pdf, diffuse_spread),
                                                    numbers, true, params.max_crossings);
                incoming = scaled(found.incoming, 1.0 / pdf);
                lessons[guide_cell_of(local)] += local.z * brightness_of(incoming.light);
                pass_on_stamp(own, found);
            }
            sum += outerProduct(vec4(incoming.direction, 1.0), incoming.light);
            sky += max(dot(incoming.direction, frame[2]), 0.0) *
                   vec2(brightness_of(incoming.sky), brightness_of(incoming.open_sky));
        }
    }

    // A dark cell keeps some rays, for it may brighten.
    float taught = 0.0;
    for (uint i = 0; i < guide_cells; ++i) taught += lessons[i];
    for (uint i = 0; i < guide_cells; ++i)
        notes[own_index].guide[i] =
            mix(notes[own_index].guide[i], 0.1 + guide_cells * lessons[i] / max(taught, 1e-30), is_fresh ? 1.0 : 0.25);

    surfel = notes[own.index].traced;
    const float share =
        surfel.age == 0.0 ? 1.0 : max(0.75 / max(0.5 * (surfel.age - mature_age), 1.0), params.least_share);
    sum /= rays * lighting.exposure;
    surfel.band0 += share * (vec3(sum[0].w, sum[1].w, sum[2].w) - surfel.band0);
    surfel.band1 += share * (mat3(sum) - surfel.band1);
    surfel.sky = mix(surfel.sky, sky.x / max(sky.y, 1e-30), max(1.0 / (floor(surfel.age) + 1.0), 0.05));
    surfel.age = floor(surfel.age) + 1.0;
    notes[own.index].traced = surfel;
}
