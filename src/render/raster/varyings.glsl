#ifndef LAMBENT_RASTER_VARYINGS_GLSL
#define LAMBENT_RASTER_VARYINGS_GLSL

#include "render/raster/varying.glsl"

// What passes from a vertex to its fragments.
layout(constant_id = 100) const uint carried = 0;

layout(location = 0) flat VARYING(uint, in_material);  // with the instance's flags
layout(location = 1) VARYING(vec3, in_position);       // relative
layout(location = 2) VARYING(vec3, in_normal);
layout(location = 3) VARYING(vec4, in_tangent);
layout(location = 4) VARYING(vec2, in_uv0);
layout(location = 5) VARYING(vec2, in_uv1);
layout(location = 6) VARYING(vec4, in_color);
layout(location = 7) flat VARYING(float, in_scale);
layout(location = 8) VARYING(vec3, in_travel);  // to where it was in the last frame
layout(location = 9) flat VARYING(uint, in_cut);
layout(location = 10) flat VARYING(float, in_softness);  // metres before a surface over which a billboard fades
#if defined(LACKS_POINT_SIZES) || defined(LACKS_WIREFRAME)
layout(location = 11) VARYING(vec2, in_corner);  // across a point's square, or two barycentrics
#endif

#endif
