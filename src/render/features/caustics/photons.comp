#version 460
// Follows photons through refractive meshes, and adds each to the texel that sees where it lands.
#include "render/base/compute.glsl"
#include "render/csg/shapes.glsl"
#include "render/features/caustics/records.h"
#include "render/tracing/transport/walk.glsl"

layout(set = 2, binding = 0) uniform sampler2D depth;
layout(set = 2, binding = 1) readonly buffer BeamBlock {
    Beam beams[];
};
layout(set = 2, binding = 2) readonly buffer GroupBlock {
    uint beam_of_group[];
};
layout(set = 2, binding = 3) buffer CountBlock {
    uint counts[];  // three for each texel
};
layout(push_constant, scalar) uniform ParamBlock {
    PhotonParams params;
};

const uint max_bounces = 12;

uint dice;

vec2 roll() {
    dice = hash_bits(dice + 0x9e3779b9u);
    return vec2(dice >> 16, dice & 0xffffu) / 65536.0;
}

// Two frames in a row cover the whole board.
Photon emit(Beam beam, uint index) {
    const uint row = index / (beam.side / 2);
    const vec2 u = (vec2(row, 2 * (index % (beam.side / 2)) + ((row + params.noise) & 1)) + roll()) / beam.side;
    Photon photon = emit_photon(beam.light, beam.sphere, u, roll());
    photon.flux *= 2.0 / square(beam.side);
    return photon;
}

void splat(Hit hit, vec3 flux) {
    const vec4 clip = view.clip_from_relative * vec4(hit.position, 1.0);
    if (any(greaterThanEqual(abs(clip.xy), clip.ww))) return;
    const Hit seen = hit_at(floor(hit.pixel) + 0.5, texelFetch(depth, whole(hit.pixel), 0).x);
    const float pixel = pixel_size_at(hit.depth);
    const float facing = -dot(hit.face_normal, ray_through(hit.pixel).direction);
    if (facing <= 0.0 || !(abs(dot(seen.position - hit.position, hit.face_normal)) < 3.0 * pixel)) return;

    const SignalShape shape = traced_lights.shape;
    const uvec2 place = min(uvec2(whole((hit.pixel - 0.5) / shape.stride + 0.5)), shape.size - 1);
    const vec3 illuminance = flux * facing / square(shape.stride * pixel);
    const ivec3 amounts = whole(min(counts_per_lux * illuminance + roll().x, 4e6));
    for (uint i = 0; i < 3; ++i) atomicAdd(counts[3 * (place.y * shape.size.x + place.x) + i], amounts[i]);
}

// Reflects or refracts it. `hue` is -1, 0 or 1 for red, green or blue.
void cross_boundary(inout Photon photon, RaySurface at, float hue) {
    const SurfaceOutput s = at.s;
    const float ior = dispersed(s.ior, s.dispersion, hue);
    const float eta = at.is_front ? ior : 1.0 / ior;
    const vec2 u = roll();
    const BsdfSample onwards = sample_dielectric(s, max(square(s.roughness), 1e-5), at.hit.to_eye, eta, u, roll().x);
    photon.ray = leave(at, onwards.direction);
    if (onwards.crosses) photon.flux *= glass_share(s) * onwards.weight;
}

void main() {
    if (group_index() >= beam_of_group.length()) return;
    const Beam beam = beams[beam_of_group[group_index()]];
    dice = hash_bits(thread_index()) + hash_bits(~params.noise);
    Photon photon = emit(beam, thread_index() - beam.first_group * ray_group_size);
    const float hue = may_have(layer_dispersion) ? floor(3.0 * roll().x) - 1.0 : 0.0;
    if (may_have(layer_dispersion)) photon.flux *= 3.0 * vec3(equal(vec3(-1.0, 0.0, 1.0), vec3(hue)));

    bool is_bent = false;
    vec3 absorption = vec3(0.0);
    for (uint bounce = 0; bounce < max_bounces && photon.flux != vec3(0.0); ++bounce) {
        const RayHit found = trace_closest(photon.ray, endless, is_bent ? every_kind : every_caster);
        if (!is_hit(found)) return;
        const RaySurface at = surface_at(photon.ray, found, 0.0);
        photon.flux *= exp(-found.distance * absorption);
        if (!has_layer(material_of(at.hit), layer_transmission | layer_blend)) {
            if (is_bent) splat(at.hit, photon.flux);
            return;
        }
        if (!has_layer(material_of(at.hit), layer_caustic)) {
            photon.flux *= mix(vec3(1.0), passed_by_glass(at), at.s.alpha);
            photon.ray = leave(at, photon.ray.direction);
        } else if (roll().x >= at.s.alpha) {
            photon.ray = leave(at, photon.ray.direction);
        } else {
            // Where beams overlap, light belongs to that of the first instance which bends it.
            if (!is_bent) photon.flux *= found.slot == beam.slot ? emission_window(beam.light, at.hit.position) : 0.0;
            is_bent = true;
            cross_boundary(photon, at, hue);
            const bool is_inside = (dot(photon.ray.direction, at.hit.face_normal) < 0.0) == at.is_front;
            absorption = is_inside ? at.s.absorption : vec3(0.0);
        }
    }
}
