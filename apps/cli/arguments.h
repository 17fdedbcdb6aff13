#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lambent/lambent.h"

namespace lambent::cli {

enum class Command { render, bench, info, devices, settings, shader };

struct Arguments {
    Command command = Command::render;
    std::filesystem::path input;
    std::filesystem::path output;
    Size size = RenderOptions().size;
    RendererOptions renderer;

    std::optional<DVec3> eye;
    std::optional<DVec3> target;
    std::optional<float> fov;
    std::optional<std::string> camera;

    std::optional<std::string> scene;
    std::optional<std::string> variant;
    std::optional<std::string> animation;
    std::optional<double> time;

    std::filesystem::path material;
    std::filesystem::path panorama;
    std::optional<Quality> quality;
    // Keys and values for Scene::assign: first those that options stand for, then those of --set.
    std::vector<std::pair<std::string, std::string>> assignments;

    int frames = 60;
    bool json = false;
    std::filesystem::path graph;
    std::filesystem::path trace;
    bool components = false;
    bool glsl = false;
    std::string fork;

    Output output_kind = Output::display;
};

// Gives nothing once it has answered --help or --version. Bad usage is an Error.
std::optional<Arguments> parse_arguments(int count, char** words);

}  // namespace lambent::cli
