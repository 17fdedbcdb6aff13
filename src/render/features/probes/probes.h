// Reflection probes: their pictures, and the turns that they take to capture new ones.
#pragma once

#include "render/base/panorama/prefilter.h"
#include "render/shading/lighting.h"

namespace lambent {

class Probes {
public:
    // Follows the scene's probes. If none is being captured, it starts on the one that has waited longest.
    void sync(gpu::Device& device, const Scene& scene);

    // The faces that the capture still needs, the next one first.
    std::vector<View> faces_to_capture(const Bounds& bounds) const;
    // Takes the next face, at that exposure. With the last, the probe has its picture from the next frame on.
    void add_next_face(FrameGraph& graph, const Scene& scene, ImageId light, float exposure);

    // Once in a frame, before atlas_for.
    void add_atlas(FrameGraph& graph);
    // Of those that have a picture and that the view may see. Nothing while none has a picture.
    std::optional<ProbeAtlas> atlas_for(FrameGraph& graph, const Scene& scene, const View& view, float exposure) const;
    // Whether none has a picture, nor is about to.
    bool empty() const { return pictures_.empty() && !capture_; }

private:
    // What a picture was made from, or when.
    struct Occasion {
        Asset<HdrImage> panorama;
        CubeFaces faces;
        DVec3 eye{0.0};
        int resolution = 0;
        int captures = 0;
        double time = 0.0;
        std::uint64_t turn = 0;
    };
    struct Picture {
        Occasion occasion;
        Kept<gpu::Image> texels;  // as SkyMaps has its atlas
        std::array<Vec4, sky_levels> places{};
        float scale = 1.0f;
        shader::SkyLevels levels{};  // in the atlas of all
    };
    struct Capture {
        Entity probe;
        Occasion occasion;
        int faces_taken = 0;
        Kept<gpu::Image> faces;
        Picture picture;
    };

    bool is_due(const ReflectionProbe& probe, Entity entity, const Occasion& now) const;
    void keep(Entity entity, Picture picture);

    std::map<Entity, Picture> pictures_;
    std::optional<Capture> capture_;
    std::uint64_t turns_ = 0;
    bool is_stale_ = false;  // the atlas
    Kept<gpu::Image> atlas_;
    std::optional<ImageId> atlas_in_graph_;
};

}  // namespace lambent
