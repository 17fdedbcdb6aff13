#pragma once

#include "render/scene/material_table.h"
#include "scene/particles.h"

namespace lambent {

struct PlacedEmitter {
    MaterialTable::Entry* material = nullptr;
    EmitterPath path;
    DVec3 origin{0.0};
    std::vector<Particle> particles;
    Bounds bounds;  // of those
};

using Emitters = std::map<Entity, PlacedEmitter>;

// Brings the visible ones up to the scene's time, and drops the others.
void sync_emitters(const Scene& scene, MaterialTable& materials, Emitters& emitters);

}  // namespace lambent
