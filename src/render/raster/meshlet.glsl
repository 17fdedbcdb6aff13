// Reading a meshlet from the pool, and culling it. Task shaders and their emulation in compute share this.
#ifndef LAMBENT_RASTER_MESHLET_GLSL
#define LAMBENT_RASTER_MESHLET_GLSL

#include "render/raster/visibility.glsl"

Meshlet meshlet_at(uint first_word, uint index) {
    const uint at = first_word + meshlet_words * index;
    return Meshlet(pool_vec3(at), uintBitsToFloat(pool_word(at + 3)), pool_vec3(at + 4),
                   uintBitsToFloat(pool_word(at + 7)), pool_word(at + 8), pool_word(at + 9), pool_word(at + 10),
                   pool_word(at + 11), pool_word(at + 12));
}

// Which side of a plane the eye is on survives any affine map, so the cone is tested in the geometry's own space.
bool faces_away(Meshlet meshlet, Instance instance) {
    const mat3 geometry_from_relative = inverse(instance.axes);
    if (view.perspective == 0.0)
        return dot(normalize(geometry_from_relative * view.forward), meshlet.cone_axis) > meshlet.cone_cutoff + 1e-3;
    const vec3 from_eye = meshlet.center + geometry_from_relative * relative_translation(instance);
    return dot(from_eye, meshlet.cone_axis) >= meshlet.cone_cutoff * length(from_eye) + meshlet.radius;
}

bool is_visible(Meshlet meshlet, Instance instance, bool culls_back_faces) {
    if (geometries[instance.geometry].deformed != 0) return true;
    if (culls_back_faces && instance.reach == 0.0 && faces_away(meshlet, instance)) return false;
    const Box box = place_box(instance, meshlet.center, vec3(meshlet.radius));
    const Footprint footprint = footprint_of(box, 0.0);
    if (is_empty(footprint) || !is_in_frustum(box)) return false;
    return culling.phase != phase_late || !is_occluded(footprint);
}

#endif
