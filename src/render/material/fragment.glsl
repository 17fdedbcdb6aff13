// Runs a fragment's material. Every pass that has fragments starts here, so a cut-out is the same in all of them.
#include "render/material/hooks.glsl"
#include "render/material/tangents.glsl"

#define VARYING(type, name) in type name
#include "render/geometry/varyings.glsl"

layout(constant_id = 7) const uint variant = 0;

float stored_depth;  // of the fragment whose material has run, as the depth buffer has it

// A cut mesh's program is composed with CUT, and a cap's with CAP as well.
#ifdef CUT
#include "render/csg/cut.glsl"
#endif

SurfaceOutput run_material(out Hit hit) {
    const uint tag = lanes_share_material ? subgroupBroadcastFirst(in_material) : in_material;

    hit = Hit(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), gl_FragCoord.xy, 0.0, tag, 0.0);

    stored_depth = gl_FragCoord.z;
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
    if (has(carried, carries_point_size)) i.pointCoord = gl_PointCoord;
    if (has(carried, carries_scale)) i.scale = in_scale;
    if (has(carried, carries_tangents)) {
        i.tbn = tangent_frame(hit.smooth_normal, side, in_tangent, mat2x3(dFdx(in_position), dFdy(in_position)),
                              mat2(dFdx(i.uv), dFdy(i.uv)));
    }

#ifdef CUT
    enter_material(hit);  // a custom shape may ask the time
    const bool is_kept = apply_cut(hit, i);
    if (!is_kept) discard;
#endif
    SurfaceOutput o = plain_surface(i.tbn);
    enter_material(hit);
    run_surface(i, o);
    if (has_layer(layer_mask) && o.alpha < own_material.alpha_cutoff) discard;
    o.alpha = has_layer(layer_blend) ? saturate(o.alpha) : 1.0;
    o.unlit = o.unlit || has(tag, instance_unlit);
    return o;
}
