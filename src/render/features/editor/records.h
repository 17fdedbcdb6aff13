#ifndef LAMBENT_EDITOR_RECORDS_H
#define LAMBENT_EDITOR_RECORDS_H

#include "render/base/shared.h"

BEGIN_SHARED

struct MarkParams {
    vec4 outline_color;
    vec3 origin;    // of the view, from a corner of the grid's largest squares, on its plane
    float spacing;  // of the finest lines
    vec2 axes;      // where the world's axes cross the plane's two, from that corner
    float fine;     // how much of those lines shows
    float reach;    // at which the grid has faded out
};

// Positions are pixels. A UV below 0 takes no texture.
struct PanelVertex {
    vec2 position;
    vec2 uv;
    uint color;  // encoded, with straight alpha
};

struct PanelParams {
    vec2 size;
    vec4 clip;  // left, top, right and bottom
};

END_SHARED

#endif
