#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "lambent/asset.h"

namespace lambent {

// What a model file holds. A ModelInstance places it in a scene.
struct Model;

// Tells the format by the file's extension.
Asset<Model> load_model(const std::filesystem::path& file);

struct ModelSummary {
    struct Clip {
        std::string name;
        float seconds = 0.0f;
    };
    std::vector<std::string> scenes;
    std::vector<std::string> variants;
    std::vector<Clip> clips;
    std::vector<std::string> extensions;
};

ModelSummary summarize(const Model& model);

}  // namespace lambent
