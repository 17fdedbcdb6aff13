// Declares what passes from a vertex to its fragments, as the stage sees it.
#ifndef LAMBENT_RASTER_VARYING_GLSL
#define LAMBENT_RASTER_VARYING_GLSL

#if defined(GL_FRAGMENT_SHADER)
#define VARYING(type, name) in type name
#elif defined(GL_VERTEX_SHADER)
#define VARYING(type, name) out type name
#else
#extension GL_EXT_mesh_shader : require
layout(triangles, max_vertices = 64, max_primitives = 96) out;
#define VARYING(type, name) out type name[]
#endif

#endif
