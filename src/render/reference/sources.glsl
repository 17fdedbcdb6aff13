// Draws directions towards the sky and glowing triangles.
#include "render/lighting/discs.glsl"
#include "render/sky/panorama.glsl"

layout(constant_id = 5) const bool has_glows = false;

layout(set = 2, binding = 2) uniform sampler2D panorama;
layout(set = 2, binding = 3) readonly buffer SkyTicketBlock {
    uint sky_tickets[];  // each names a cell
};
layout(set = 2, binding = 4) readonly buffer SkyCellBlock {
    uint sky_cells[];  // each has so many tickets
};
layout(set = 2, binding = 5) readonly buffer GlowBlock {
    Glow glows[];
};
layout(set = 2, binding = 6) readonly buffer GlowTriangleBlock {
    float glow_triangles[];
};

const Arrival nothing = Arrival(vec3(0.0, 0.0, 1.0), 0.0, vec3(0.0), 0.0);

// The power heuristic (Veach and Guibas 1995).
float share_of(float own_density, float other_density) {
    return own_density > 0.0 ? 1.0 / (1.0 + square(other_density / own_density)) : 1.0;
}

// A surface weighs so many draws from the sky against each other, because a ray costs far more than they do.
const uint sky_draws = 2;

// Paths would hardly ever find a part of the sky that is drawn more densely than this, so it is treated as a sun.
const float sun_like = 100.0;

vec3 sky_at(vec2 uv) {
    return lighting.sky_scale * textureLod(panorama, uv, 0.0).rgb;
}

float sky_density(uint cell, vec3 direction) {
    const float per_ticket = float(sky_draws * sky_rows * sky_columns) / sky_ticket_count / (2.0 * pi * pi);
    return per_ticket * sky_cells[cell] / max(length(direction.xz), 1e-6);
}

Arrival sample_sky(uint draw, vec2 u) {
    const uint ticket = min(uint((draw + u.x) * (sky_ticket_count / sky_draws)), sky_ticket_count - 1);
    const uint cell = sky_tickets[ticket];
    const vec2 within = vec2(u.y, (hash_bits(floatBitsToUint(u.y) + ticket) >> 8) * (1.0 / (1 << 24)));
    const vec2 uv = (vec2(cell % sky_columns, cell / sky_columns) + within) / vec2(sky_columns, sky_rows);
    const vec3 direction = direction_in_panorama(uv, params.sky_turn);
    const float density = sky_density(cell, direction);
    return density > 0.0 ? Arrival(direction, endless, sky_at(uv) / density, density) : nothing;
}

// What a path gets as it leaves the scene. The densities are those of Path.
vec3 light_from_afar(vec3 direction, float density, float density_before_glass) {
    const vec3 ambient = lighting.ambient + sign(direction.y) * lighting.hemisphere;
    if (!has(sources, source_sky)) return ambient;
    const vec2 uv = place_in_panorama(direction, params.sky_turn);
    const uvec2 cell =
        min(uvec2(vec2(fract(uv.x), uv.y) * vec2(sky_columns, sky_rows)), uvec2(sky_columns, sky_rows) - 1);
    const float drawn = sky_density(cell.y * sky_columns + cell.x, direction);
    return ambient + sky_at(uv) * share_of(drawn > sun_like ? density_before_glass : density, drawn);
}

// Of the material that was entered last.
vec3 emitted_by(RaySurface at) {
    Bxdf b;
    b.to_eye = at.hit.to_eye;
    return lighting.exposure * at.s.emissive * (has_layer(layer_clearcoat) ? add_clearcoat(b, at.s) : 1.0);
}

// Of a point that is seen from that far.
float glow_density(RayHit point, RaySurface at, float distance) {
    const Glow glow = glows[point.slot];
    if (glow.triangle_count == 0) return 0.0;
    const uint triangle = glow.first_triangle + point.triangle;
    const float chance = (glow.chance - (point.slot > 0 ? glows[point.slot - 1].chance : 0.0)) *
                         (glow_triangles[triangle] - (point.triangle > 0 ? glow_triangles[triangle - 1] : 0.0));
    return chance * square(distance) / max(at.area * dot(at.hit.face_normal, at.hit.to_eye), 1e-30);
}

// Sets `index` to the first of `count` for which a rising expression in it exceeds u.
#define BISECT(index, count, rising, u)                             \
    index = 0;                                                      \
    for (uint low = 0, high = count - 1; low < high; index = low) { \
        index = (low + high) / 2;                                   \
        if (rising > u) {                                           \
            high = index;                                           \
        } else {                                                    \
            low = index + 1;                                        \
        }                                                           \
    }

// It enters the material that glows.
Arrival sample_glow(vec3 position, vec2 choice, vec2 u) {
    RayHit point = miss_at(0.0);
    BISECT(point.slot, params.slot_count, glows[point.slot].chance, choice.x)
    const Glow glow = glows[point.slot];
    BISECT(point.triangle, glow.triangle_count, glow_triangles[glow.first_triangle + point.triangle], choice.y)
    point.weights = sqrt(u.x) * vec2(u.y, 1.0 - u.y);

    const vec3 offset = position_of(point) - position;
    const RaySurface at = surface_at(Ray(position, safe_normalize(offset)), point, 0.0);
    const float density = glow_density(point, at, length(offset));
    if (at.is_hole || at.s.unlit || !(density > 0.0)) return nothing;
    // The ray must stop short of it, however flat it comes in.
    const float gap = 4.0 * at.margin / max(dot(at.hit.face_normal, at.hit.to_eye), 1e-3) + 1e-4 * length(offset);
    return Arrival(-at.hit.to_eye, length(offset) - gap, at.s.alpha * emitted_by(at) / density, density);
}
