#ifndef LAMBENT_RASTER_VIEW_MODE_RECORDS_H
#define LAMBENT_RASTER_VIEW_MODE_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

// The constant `view_mode`: those of ViewMode, in its order, and one more.
const uint mode_lit = 0;
const uint mode_grid = 1;
const uint mode_light_count = 2;
const uint mode_cluster_index = 3;
const uint mode_light_colors = 4;
const uint mode_tiles = 5;
const uint mode_normals = 6;
const uint mode_first_cascade = 7;
const uint mode_cascades = 8;
const uint mode_point_shadows = 9;
const uint mode_wireframe = 10;
const uint mode_lit_wireframe = 11;
const uint mode_light_complexity = 12;
const uint mode_cluster_grid = 13;
const uint mode_depth_slices = 14;
const uint mode_light_coverage = 15;
const uint mode_albedo = 16;
const uint mode_roughness = 17;
const uint mode_metallic = 18;
const uint mode_shading_normals = 19;
const uint mode_occlusion = 20;
const uint mode_sky_specular = 21;
const uint mode_reflections = 22;
const uint mode_hidden_edges = 100;

END_SHARED

#endif
