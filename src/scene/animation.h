// Posing models by their Animators.
#pragma once

#include "scene/unfold.h"

namespace lambent {

// Posing has three steps, so that the middle one can run for many models at once.
void choose_tracks(Scene& scene, const Animator* animator, Unfolded& unfolded);
void sample_tracks(const Animator& animator, Unfolded& unfolded);
void apply_tracks(Scene& scene, Entity owner, const Unfolded& unfolded);

void advance_animators(Scene& scene, double seconds);
// The clips that would reach their ends in so many seconds, each with its Animator's entity.
std::vector<std::pair<Entity, std::string>> clips_ending(const Scene& scene, double seconds);

}  // namespace lambent
