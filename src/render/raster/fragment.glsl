// Runs a fragment's material. Every pass that has fragments starts here, so a cut-out is the same in all of them.
#ifndef LAMBENT_RASTER_FRAGMENT_GLSL
#define LAMBENT_RASTER_FRAGMENT_GLSL

#include "render/raster/varyings.glsl"
#include "render/shading/hooks.glsl"
#include "render/shading/material/tangents.glsl"

// A cut mesh's program is composed with CUT, and a cap's with CAP as well.
#ifdef CUT
#include "render/raster/cut.glsl"
#endif

struct Fragment {
    Hit hit;
    SurfaceOutput surface;
    float stored_depth;  // as the depth buffer has it
};

vec2 point_coord() {
#ifdef LACKS_POINT_SIZES
    return in_corner;
#else
    return gl_PointCoord;
#endif
}

// Whether a wireframe leaves this fragment of a triangle out, and the rasteriser has not done that.
bool is_between_edges() {
#ifdef LACKS_WIREFRAME
    if (!has(carried, carries_corner)) return false;
    const vec3 weights = vec3(in_corner, 1.0 - in_corner.x - in_corner.y);
    return all(greaterThan(weights, 0.6 * max(abs(dFdx(weights)), abs(dFdy(weights)))));
#else
    return false;
#endif
}

Fragment run_material() {
    const uint tag = lanes_share_material ? subgroupBroadcastFirst(in_material) : in_material;

    Hit hit = Hit(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), gl_FragCoord.xy, 0.0, tag, 0.0);

    float stored_depth = gl_FragCoord.z;
    const float side = gl_FrontFacing ? 1.0 : -1.0;
    if (has(carried, carries_surface)) {
        hit.position = in_position;
        hit.to_eye = direction_to_eye(in_position);
        hit.depth = dot(in_position, view.forward);
        // Lines and points have no face, and are given one that looks at the eye.
        const mat2x3 steps = mat2x3(dFdy(in_position), dFdx(in_position)) * (1.0 / pixel_size_at(hit.depth));
        const vec3 face = cross(steps[0], steps[1]);
        hit.face_normal = dot(face, face) > 1e-6 ? safe_normalize(face) : hit.to_eye;
        hit.smooth_normal = in_normal == vec3(0.0) ? hit.face_normal : side * safe_normalize(in_normal);
        if (may_have(layer_volume))
            hit.curvature = length(fwidth(hit.smooth_normal)) / max(length(fwidth(in_position)), 1e-20);
    }

    SurfaceInput i = SurfaceInput(hit.position + view.origin_low + view.origin_high, hit.smooth_normal, hit.to_eye,
                                  vec2(0.0), vec2(0.0), vec4(1.0), mat3(vec3(0.0), vec3(0.0), hit.smooth_normal),
                                  place_in_picture(gl_FragCoord.xy), hit.depth, 1.0, vec2(0.5));
    if (has(carried, carries_uv0)) i.uv = in_uv0;
    if (has(carried, carries_uv1)) i.uv1 = in_uv1;
    if (has(carried, carries_colors)) i.color = in_color;
    if (has(carried, carries_point_size)) i.pointCoord = point_coord();
    if (has(carried, carries_scale)) i.scale = in_scale;
    if (has(carried, carries_tangents)) {
        i.tbn = tangent_frame(hit.smooth_normal, side, in_tangent, mat2x3(dFdx(in_position), dFdy(in_position)),
                              mat2(dFdx(i.uv), dFdy(i.uv)));
    }

    if (is_between_edges()) discard;
#ifdef CUT
    const bool is_kept = apply_cut(hit, i, stored_depth);
    if (!is_kept) discard;
#endif
    SurfaceOutput o = plain_surface(i.tbn);
    run_surface(hit, 0.0, gl_FrontFacing, i, o);
    if (has_layer(material_of(hit), layer_mask) && o.alpha < materials[material_of(hit)].alpha_cutoff) discard;
    o.alpha = has_layer(material_of(hit), layer_blend) ? saturate(o.alpha) : 1.0;
    o.unlit = o.unlit || has(tag, instance_unlit);
    return Fragment(hit, o, stored_depth);
}

#endif
