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
    // The next face's radiance.
    void take_face(gpu::Device& device, const Scene& scene, HdrImage face);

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
        SkyMaps maps;
        shader::SkyLevels levels{};  // in the atlas of all
    };
    struct Capture {
        Entity probe;
        Occasion occasion;
        CubeFaces faces;
    };

    bool is_due(const ReflectionProbe& probe, Entity entity, const Occasion& now) const;
    void keep(Entity entity, Occasion occasion, const HdrImage& panorama);
    void upload(gpu::Device& device);

    std::map<Entity, Picture> pictures_;
    std::optional<Capture> capture_;
    std::uint64_t turns_ = 0;
    bool is_stale_ = false;  // the atlas
    gpu::ImageView atlas_;
};

}  // namespace lambent
