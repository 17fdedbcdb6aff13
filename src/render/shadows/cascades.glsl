// How much of a sun reaches a point.
layout(set = 0, binding = 11) uniform sampler2DShadow shadow_atlas;

// A tent over 2 * radius texels each way. One bilinear comparison stands for four of them, weighted by where it is put.
// `slope` is the receiver's depth per texel, so that a wide filter does not find the receiver itself. Taps follow it
// towards the sun only: the other way it may run under the floor.
float filter_shadow(vec3 point, vec2 slope, uint radius, vec2 atlas_texel) {
    const vec2 first = floor(point.xy - 0.5) + 1.5 - radius;
    float sum = 0.0;
    for (uint y = 0; y < radius; ++y) {
        for (uint x = 0; x < radius; ++x) {
            const vec2 low = first + 2.0 * vec2(x, y);
            const vec2 high_weight = radius - abs(low + 1.0 - point.xy);
            const vec2 weight = radius - abs(low - point.xy) + high_weight;
            const vec2 tap = low + high_weight / weight;
            sum +=
                weight.x * weight.y *
                textureLod(shadow_atlas, vec3(tap * atlas_texel, point.z + max(dot(slope, tap - point.xy), 0.0)), 0.0);
        }
    }
    return sum / square(square(radius));
}

float sun_visibility(uint sun, Hit hit) {
    const mat3 sun_from_relative = suns[sun].shadow.sun_from_relative;
    const vec3 position = sun_from_relative * hit.position;
    const vec3 face = sun_from_relative * hit.face_normal;
    const vec2 slope = -sign(face.z) * face.xy / max(abs(face.z), 0.125);

    // A tap's texels lie up to one texel away each way, where a sloping receiver is nearer to the sun than it is here.
    // Stepping off the surface by this many texels clears them, at any slope and any scale.
    const vec3 normal = sun_from_relative * hit.smooth_normal;
    const vec3 clearance = sign(normal.z) * normal * (0.6 + 1.4 * length(normal.xy));

    float visibility = 0.0;
    float left = 1.0;
    for (uint i = 0; i < suns[sun].shadow.cascade_count; ++i) {
        const Cascade cascade = suns[sun].shadow.cascades[i];
        const float weight = left * saturate((cascade.end - hit.depth) * cascade.fade_rate);
        if (weight == 0.0) continue;
        const vec3 point = (position + cascade.texel * clearance) * cascade.scale + cascade.offset;
        visibility += weight * filter_shadow(point, slope * cascade.scale.z / cascade.scale.xy,
                                             suns[sun].shadow.filter_radius, suns[sun].shadow.atlas_texel);
        left -= weight;
    }
    return visibility + left;
}
