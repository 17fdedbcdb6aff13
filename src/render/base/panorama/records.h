#ifndef LAMBENT_BASE_PANORAMA_RECORDS_H
#define LAMBENT_BASE_PANORAMA_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

const uint sky_level_count = 9;

// Where the levels of a prefiltered panorama lie in an atlas, as prefilter.h has it.
struct SkyLevels {
    vec4 places[sky_level_count];
};

// The sky is cut into a grid of cells in UV space. A table lists the cells, each as often as it is bright, so a uniform
// choice of an entry samples the sky by its brightness.
const uint sky_rows = 256;
const uint sky_columns = 2 * sky_rows;
const uint sky_table_size = 1u << 18;

// The sky as a view sees it.
struct Background {
    mat3 direction_from_clip;
    vec2 pixel_in_clip;
    float pixel_size;  // radians
    float scale;
    float turn;  // in whole turns
    vec3 to_sun;
    vec3 sun_radiance;  // zero unless the sky shows the sun's disc
    uint taps;          // each way in a pixel
};

const float sun_radius = 0.00465f;  // radians

END_SHARED

#endif
