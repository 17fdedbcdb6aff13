// The rays that start at the eye.
#ifndef LAMBENT_TRACING_TRANSPORT_CAMERA_GLSL
#define LAMBENT_TRACING_TRANSPORT_CAMERA_GLSL

#include "render/tracing/transport/records.h"
#include "render/tracing/transport/walk.glsl"

Walk walk_from_eye(RayCamera camera, ivec2 pixel, SobolSampler numbers) {
    Ray ray = ray_through(pixel + 0.5 + camera.pixel_width * (sample_2d(numbers, for_pixel) - 0.5));
    if (camera.lens_radius > 0.0) {
        const vec3 on_lens =
            mat2x3(frame_about(view.forward)) * (camera.lens_radius * sample_disc(sample_2d(numbers, for_lens)));
        ray = Ray(ray.origin + on_lens, ray.direction - on_lens / camera.focus);
    }
    const float stretch = length(ray.direction);
    return begin_walk(Ray(ray.origin + camera.near * ray.direction, ray.direction / stretch),
                      min((camera.far - camera.near) * stretch, endless));
}

// Whether the rasteriser would leave that face out.
bool is_culled(RayCamera camera, RayHit found, RaySurface at) {
    return camera.culls_back_faces != 0 && !at.is_front && !has(ray_targets[found.slot].flags, target_double_sided);
}

// The radiance of the nearest visible area light within that reach, and 1; or else zero.
vec4 lamp_seen_along(Ray ray, float reach) {
    vec4 seen = vec4(0.0);
    reach = min(1.0001 * reach, endless);  // it may lie in a ceiling
    for (uint i = 0; has(sources, source_area_lamps) && i < lighting.area_lamp_count; ++i) {
        const Lamp lamp = lamps[i];
        const float distance = distance_to_face(lamp.shape, lamp.half_axes, lamp.position - ray.origin, ray.direction);
        if (lamp.is_visible == 0 || distance >= reach) continue;
        reach = distance;
        seen = vec4(lamp.intensity / length(face_of(lamp.shape, lamp.half_axes)), 1.0);
    }
    return seen;
}

#endif
