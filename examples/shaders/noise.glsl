float hash(vec3 cell) {
    // Integers give the same bits on every device, and a sine does not.
    uvec3 parts = uvec3(ivec3(cell)) * uvec3(0x9e3779b9u, 0x85ebca6bu, 0xc2b2ae35u);
    uint bits = parts.x ^ parts.y ^ parts.z;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return float((bits ^ bits >> 13) * 0x297a2d39u >> 8) / 16777216.0;
}

// Smooth, from 0 to 1, with about one bump in each unit.
float noise(vec3 p) {
    vec3 cell = floor(p);
    vec3 t = smoothstep(0.0, 1.0, fract(p));
    vec4 sides;
    for (int k = 0; k < 4; ++k) {
        vec3 corner = cell + vec3(0, k & 1, k >> 1);
        sides[k] = mix(hash(corner), hash(corner + vec3(1, 0, 0)), t.x);
    }
    return mix(mix(sides.x, sides.y, t.y), mix(sides.z, sides.w, t.y), t.z);
}
