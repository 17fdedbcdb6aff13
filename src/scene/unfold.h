// Turning a model into entities.
#pragma once

#include "assets/model.h"
#include "lambent/scene.h"

namespace lambent {

// One thing that the playing clips move.
struct Track {
    const ChannelTarget* target = nullptr;
    Entity entity;
    std::vector<std::pair<const ClipChannel*, float>> channels;  // of each clip that plays, with that clip's duration
    std::vector<double> rest;  // what stands where a clip has no channel, and returns when it stops
    std::vector<double> value;
};

// A copy of a prefab.
struct Link {
    Asset<PrefabFile> source;
    std::vector<Entity> parts;  // in the order of the source's
};

// Kept beside a ModelInstance or a Prefab.
struct Unfolded {
    ModelInstance source;
    std::vector<Entity> nodes;  // by the model's indices; none where the chosen scene leaves a node out
    std::vector<Entity> materials;
    std::vector<std::pair<std::string, std::string>> clips;  // that the tracks were made for, each with its bone
    std::vector<Track> tracks;
    Link link;
};

// Null unless the entity has had either, as of the last update.
const Unfolded* unfolded_of(const Scene& scene, Entity entity);
void set_link(Scene& scene, Entity entity, Link link);

// Scene::create in two steps, for a tree whose parents do not come first. The caller answers for there being no cycle.
Entity create_detached(Scene& scene, std::string name);
void attach(Scene& scene, Entity entity, Entity parent);

// Brings the entities below `owner` in line with its ModelInstance, which may be gone.
void unfold(Scene& scene, Entity owner, Unfolded& unfolded);

// Looks a name up, or else takes it as an index. The error lists what there is.
std::uint32_t index_of_name(std::string_view kind, const std::vector<std::string>& names, const std::string& wanted);

}  // namespace lambent
