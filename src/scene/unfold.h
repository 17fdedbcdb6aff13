// Turning a model into entities, and posing them.
#pragma once

#include "assets/model.h"
#include "lambent/scene.h"

namespace lambent {

// One thing that the playing clips move.
struct Track {
    const ChannelTarget* target = nullptr;
    Entity entity;
    const ClipChannel* channels[2] = {};  // of the clip, and of the one that fades
    float durations[2] = {};
    std::vector<double> rest;  // what stands where a clip has no channel, and returns when it stops
    std::vector<double> value;
};

// Kept beside a ModelInstance.
struct Unfolded {
    ModelInstance source;
    std::vector<Entity> nodes;  // by the model's indices; none where the chosen scene leaves a node out
    std::vector<Entity> materials;
    std::optional<std::pair<std::string, std::optional<std::string>>> clips;  // that the tracks were made for
    std::vector<Track> tracks;
};

// Null unless the entity has a ModelInstance, as of the last update.
const Unfolded* unfolded_of(const Scene& scene, Entity entity);

// Scene::create in two steps, for a tree whose parents do not come first. The caller answers for there being no cycle.
Entity create_detached(Scene& scene, std::string name);
void attach(Scene& scene, Entity entity, Entity parent);

// Brings the entities below `owner` in line with its ModelInstance, which may be gone.
void unfold(Scene& scene, Entity owner, Unfolded& unfolded);

// Posing has three steps, so that the middle one can run for many models at once.
void choose_tracks(Scene& scene, const Animator* animator, Unfolded& unfolded);
void sample_tracks(const Animator& animator, Unfolded& unfolded);
void apply_tracks(Scene& scene, const Unfolded& unfolded);

// Looks a name up, or else takes it as an index. The error lists what there is.
std::uint32_t index_of_name(std::string_view kind, const std::vector<std::string>& names, const std::string& wanted);
void advance_animators(Scene& scene, double seconds);

}  // namespace lambent
