#pragma once

#include "render/base/frame_info.h"
#include "render/csg/cutter_table.h"

namespace lambent {

// All that decides which level of detail a mesh is drawn at.
struct Detail {
    float allowed_error = 0.0f;      // pixels
    std::size_t lod_min_copies = 0;  // a geometry with fewer has no levels, which would cost more than they save

    bool operator==(const Detail&) const = default;
};

struct RasterSettings {
    GeometryPath path = GeometryPath::indexed;  // never automatic
    Detail detail;
    bool culls_occluded = true;
    bool culls_back_faces = true;  // in the views of cameras
    int csg_layers = 0;
};

// What a pass needs to draw the scene's instances, in one frame.
struct Rasterizer {
    const SceneResources& scene;
    const CutterTable& cutters;
    const FrameInfo& frame;
    RasterSettings settings;
    FrameStats& stats;  // counts the draws that the host writes
};

}  // namespace lambent
