#version 460
// The opaque scene under the layers that lie behind the glass. Alpha can only dim the sky or the background, so its
// tint is added here.
#include "render/features/transparency/resolve.glsl"
#include "render/shading/environment.glsl"

layout(set = 2, binding = 6) uniform sampler2D opaque;

layout(location = 0) out vec4 color;

void main() {
    vec3 passing;
    const vec4 below = texelFetch(opaque, whole(gl_FragCoord.xy), 0);
    color.rgb = resolve_layers(passing);
    color.rgb += passing * below.rgb;
    color.a = 1.0 - min_of(passing) * (1.0 - below.a);
    const vec3 tinted = (passing - min_of(passing)) * (1.0 - below.a);
    const Hit hit = hit_at(gl_FragCoord.xy, 1.0);
    if (tinted != vec3(0.0))
        color.rgb +=
            tinted * (lighting.shows_background != 0 ? lighting.background : environment(hit, -hit.to_eye, 0.0, 1.0));
}
