// What a frame will do. This is the one place that may overrule a setting, and it says why it did.
#pragma once

#include "gpu/device.h"
#include "render/base/view/lattice.h"
#include "render/raster/rasterizer.h"
#include "render/shading/lighting.h"

namespace lambent {

// All that the plan knows of a scene. None of it depends on the view, so moving the camera changes no plan.
struct SceneSummary {
    std::size_t triangles = 0;
    bool has_meshes = false;
    bool has_2d_content = false;
    bool has_2d_shapes = false;
    bool has_own_lighting = false;  // so it needs no studio sky
    bool has_probes = false;
    bool has_mirrors = false;
    bool has_cuts = false;
    bool has_lines = false;  // or points
    bool has_users_shaders = false;
    bool has_textured_solids = false;
    bool has_shadowing_suns = false;
    bool has_shadowing_lamps = false;
    bool has_shadowing_area_lamps = false;
    bool has_sharp_lights = false;  // suns, points or spots of its own that cast shadows
    bool has_glass = false;
    bool has_caustic_glass = false;
    bool has_transparency = false;
    bool has_billboards = false;
    bool has_splats = false;
    bool needs_order = false;  // some of that neither is merely added nor can be sorted exactly
};

// All that it knows of the picture that is asked for.
struct PictureRequest {
    Size size;
    Size drawn;  // in one piece; it is larger behind a distorting lens, and smaller at a fixed resolution
    Output output = Output::display;
    bool in_motion = false;
    bool in_pixels = false;  // the camera's projection
    bool has_square_pixels = true;
    bool is_distorted = false;  // or a panorama
    bool is_panoramic = false;
    bool has_shutter = false;  // that stays open for a time
    std::size_t sequence_length = 1;
    bool is_scene_layer = false;
    bool stays_on_device = false;
    bool shows_samples = false;  // each as it comes
    // What CSG cuts have turned out to need; 0 for nothing.
    int csg_layers = 0;
    int csg_tile_size = 0;
};

// The passes of one view.
struct ViewPlan {
    ViewMode mode = ViewMode::lit;
    bool is_deferred = false;
    bool has_visibility_buffer = false;
    bool has_prepass = false;  // whether or not anything needs the thin G-buffer
    bool has_ssao = false;
    bool traces_shadows = false;
    bool has_caustics = false;
    LaterLight later;
    bool sorts_transparency = false;
    bool traces_glass = false;
    bool shows_sky = false;
    bool has_ground = false;

    bool shows_light() const { return mode == ViewMode::lit || mode == ViewMode::lit_wireframe; }
    bool shows_surfels() const { return mode == ViewMode::surfels || mode == ViewMode::irradiance; }
    bool gathers() const { return later.diffuse_rays || later.specular_rays || traces_glass; }
};

struct Plan {
    Settings settings;  // as they are used. What was automatic has been chosen, but for the anti-aliasing.
    std::vector<Overrule> overruled;
    SceneSummary scene;
    RasterSettings raster;
    std::uint32_t samples = 1;       // that are rasterised, at most
    std::optional<Lattice> lattice;  // that a still's samples lie on; else each is a frame of its own
    std::size_t sheet_area = 0;      // the most pixels of one of its sheets
    bool converges = false;          // it takes fewer if they agree
    bool samples_time = false;       // each is of another moment of the shutter
    bool denoises = false;           // on the host, after the last
    bool has_taa = false;
    // These two are of the main view.
    bool has_visibility_buffer = false;
    bool has_prepass = false;
    bool shares_ssao = false;        // among all its samples or sheets
    bool defers_sky = false;         // to presentation
    bool keeps_to_bounds = false;    // the main view draws nothing outside the scene's
    bool has_ambient_light = false;  // any that occlusion darkens
    std::uint32_t tile_side = 0;     // pixels; 0 if the picture is drawn in one piece

    ViewPlan of_view(ViewRole role) const;
};

// It is a pure function. It throws if the device lacks the geometry path that is asked for.
Plan make_plan(const Settings& wanted, const SceneSummary& scene, const gpu::Capabilities& device,
               const PictureRequest& picture);

bool fits_in_one_piece(Size size, const gpu::Capabilities& device);

// The parts of the plan that must be known before the scene is taken in.
GeometryPath choose_geometry_path(GeometryPath wanted, const gpu::Capabilities& device);
int choose_anisotropy(int wanted, const gpu::Capabilities& device);

}  // namespace lambent
