float hash(vec3 cell) {
    return fract(sin(dot(cell, vec3(12.9898, 78.233, 37.719))) * 43758.5453);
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
