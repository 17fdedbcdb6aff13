// Light from far away: the prefiltered sky and the flat ambient term.
layout(set = 0, binding = 10) uniform sampler2D sky_atlas;

vec3 sky_level(vec4 place, vec2 octahedral) {
    return textureLod(sky_atlas, place.xy + place.zw * octahedral, 0.0).rgb;
}

vec3 environment(vec3 direction, float roughness) {
    if (!has(sources, source_sky)) return lighting.ambient;
    const vec2 point = octahedral_from_direction(direction);
    const float level = roughness * (sky_level_count - 1);
    const uint finer = min(uint(level), sky_level_count - 2);
    const vec3 sky = mix(sky_level(lighting.sky_levels[finer], point), sky_level(lighting.sky_levels[finer + 1], point),
                         level - finer);
    return lighting.ambient + lighting.sky_scale * sky;
}

vec3 diffuse_environment(vec3 normal) {
    if (!has(sources, source_sky)) return lighting.ambient;
    return lighting.ambient +
           lighting.sky_scale * sky_level(lighting.sky_levels[sky_level_count - 1], octahedral_from_direction(normal));
}
