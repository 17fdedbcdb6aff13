// A kind of thing that a scene draws. Each keeps its own cache, and the frame treats them all alike.
#pragma once

#include "render/raster/billboards.h"
#include "render/raster/culling.h"

namespace lambent {

// What a frame must know of a drawable before it chooses its passes. None of it depends on the view.
struct DrawableSummary {
    Bounds bounds;                // that the clip planes must hold
    bool is_transparent = false;  // some of it, which then reads the suns' shadow maps
    bool has_billboards = false;
    bool needs_order = false;  // some of that neither is merely added nor can be sorted exactly
    bool has_splats = false;   // which are a picture already, and need no samples
    bool shows_cameras = false;
    std::string_view untraced;  // what rays cannot see of it, for a warning
};

// A drawable that puts itself in order. It is drawn over the opaque meshes, and under the transparent ones.
struct OrderedDraw {
    // Either may be empty. The first comes before the sky: what hides all behind it, with its depth.
    std::function<void(FrameGraph&, const RenderTarget&)> add_solid_parts;
    std::function<void(FrameGraph&, const RenderTarget&)> add_blended;
};

// What the drawables show in one view, beside the opaque instances of the GPU scene, which the device culls.
struct ViewDraws {
    std::vector<SortedInstance> transparent;
    std::vector<Billboards> billboards;
    std::vector<OrderedDraw> ordered;
};

struct DrawRequest {
    const Scene& world;
    const Rasterizer& raster;
    const CullRequest& camera;
    const Lighting& lighting;
    const Settings& settings;    // as they are used
    bool is_diagnostic = false;  // the view shows data of meshes, and nothing else
    bool sorts = false;          // transparent things are drawn from far to near
};

// What each pixel of a view shows of a drawable that rays cannot hit.
struct Sighting {
    ImageId surfaces;  // of four floats: the depth, and then one more than the owner's index, or 0 where nothing is
    std::vector<SlotOwner> owners;
};

class Drawable : public gpu::Object {
public:
    // Comes before materials are brought up to date, so that one which goes with its only user troubles no other.
    virtual void remove_destroyed(const SceneUpdate& /*update*/) {}
    virtual void sync(const SceneUpdate& update) = 0;
    virtual DrawableSummary summary(const Scene& world) const = 0;
    // The cameras whose textures it may show in a view.
    virtual std::vector<Entity> cameras_seen_by(const Scene& /*world*/, const View& /*view*/) const { return {}; }
    virtual void list_draws(FrameGraph& graph, const DrawRequest& request, ViewDraws& draws) = 0;
    // For the data channels.
    virtual std::optional<Sighting> add_sighting(FrameGraph& /*graph*/, const Scene& /*world*/, const View& /*view*/) {
        return {};
    }
    // Adds what does not depend on the view.
    virtual void count(FrameStats& /*stats*/) const {}
};

}  // namespace lambent
