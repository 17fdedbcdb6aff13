#ifndef LAMBENT_TRANSPARENCY_VARIANT_GLSL
#define LAMBENT_TRANSPARENCY_VARIANT_GLSL

layout(constant_id = 0) const uint variant = 0;

#endif
