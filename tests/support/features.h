// Everything that a picture can be made with, as a list, so that tests can try features together.
#pragma once

#include <random>

#include "lambent/lambent.h"
#include "support/folder.h"

namespace lambent::test {

struct Trial {
    Scene scene;
    RenderOptions options;
    const Folder& folder;  // for the files that a feature needs
};

struct Feature {
    std::string name;
    std::string group;  // the features of one exclude each other
    // The features, or whole groups, under which it does nothing.
    std::vector<std::string> overruled_by;
    std::function<void(Trial&)> apply;
};

const std::vector<Feature>& features();

// Indices into the features.
using Combination = std::vector<std::size_t>;

// Whether the two can be in effect at once.
bool go_together(const Feature& a, const Feature& b);
// A few combinations, among which every such pair is in effect in at least one. They are always the same.
std::vector<Combination> combinations_of_every_pair();
Combination random_combination(std::mt19937& random);

std::string names_of(const Combination& combination);
// A small scene with those features. Its files lie in the folder.
Trial make_trial(const Combination& combination, const Folder& folder);

// Replaces a geometry path or a ray back end that the device lacks.
void hold_to_device(Settings& settings, const DeviceInfo& device);
// Draws it, moves it on and draws it again. Throws an Error if a picture is not what any picture must be.
void run_trial(Trial& trial, Renderer& renderer, int frames);

}  // namespace lambent::test
