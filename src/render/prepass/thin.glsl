// The thin G-buffer: the smooth normal, octahedral.
layout(location = 0) out vec4 thin;

void write_thin(Hit hit) {
    thin = vec4(octahedral_from_direction(hit.smooth_normal), 0.0, 0.0);
}
