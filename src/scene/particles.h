// Where an emitter's particles are. Each is a function of the seed, its number and the time, so no step is ever taken.
#pragma once

#include <deque>

#include "lambent/components.h"

namespace lambent {

struct Particle {
    Vec3 position;  // from the emitter, along the world's axes
    float size = 0.0f;
    Vec4 color;
    float angle = 0.0f;  // radians
    std::uint32_t frame = 0;
};

// Where an emitter has been, for as long as its particles live. They stay behind where they were born.
class EmitterPath {
public:
    void add(double time, const DMat4& world_from_emitter, double kept_seconds);
    // Before the first place, that place.
    DMat4 at(double time) const;

private:
    std::deque<std::pair<double, DMat4>> places_;
};

// Those that are alive, oldest first, worked out on all cores. The path must have a place for that time.
std::vector<Particle> simulate(const Emitter& emitter, const EmitterPath& path, double time);

}  // namespace lambent
