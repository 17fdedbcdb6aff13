// Particles, as a drawable: it simulates the visible emitters, and draws each as billboards.
#pragma once

#include "render/raster/drawable.h"
#include "scene/particles.h"

namespace lambent {

class Particles final : public Drawable {
public:
    explicit Particles(MaterialTable& materials) : materials_(materials) {}

    void sync(const SceneUpdate& update) override;
    DrawableSummary summary(const Scene& world) const override;
    void list_draws(FrameGraph& graph, const DrawRequest& request, ViewDraws& draws) override;
    void count(FrameStats& stats) const override;

private:
    struct PlacedEmitter {
        MaterialTable::Entry* material = nullptr;
        EmitterPath path;
        DVec3 origin{0.0};
        std::vector<Particle> particles;
        Bounds bounds;  // of those
    };

    Billboards billboards_of(FrameGraph& graph, const DrawRequest& request, std::span<const Entity> group) const;

    MaterialTable& materials_;
    std::map<Entity, PlacedEmitter> emitters_;
    std::pair<double, int> time_and_seed_;  // of the last simulation
};

}  // namespace lambent
