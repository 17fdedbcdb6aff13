#version 460
// Calls each hook of a user's shader, so that the SPIR-V holds all of them. It is read, and never run.
#include "render/shading/hooks.glsl"

void main() {
    SurfaceInput surface_in;
    SurfaceOutput surface_out;
    VertexInput vertex_in;
    VertexOutput vertex_out;
    const vec3 zero = vec3(0.0);
#ifdef CODED_surface
    yours_surface(surface_in, surface_out);
#endif
#ifdef CODED_displace
    yours_displace(vertex_in, vertex_out);
#endif
#ifdef CODED_bxdf
    yours_bxdf(surface_out, zero, zero);
#endif
#ifdef CODED_ambientResponse
    yours_ambientResponse(surface_out, zero, zero);
#endif
#ifdef CODED_sky
    yours_sky(zero, zero);
#endif
#ifdef CODED_shape
    yours_shape(zero);
#endif
}
