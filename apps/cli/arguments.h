#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "lambent/lambent.h"

namespace lambent::cli {

inline constexpr int max_frames = 1'000'000;

enum class Command { render, warm, bench, info, devices, settings, shader, export_game, view, play, edit };

// Of view and play.
struct PlayArguments {
    std::optional<std::size_t> frames;
    bool headless = false;
    std::filesystem::path input;
    std::filesystem::path record;
    std::filesystem::path saves;
    std::filesystem::path definitions;
};

struct Arguments {
    Command command = Command::render;
    std::filesystem::path input;
    std::string name;  // for {name}, where that is not the input's own
    std::filesystem::path output;
    std::map<Channel, std::filesystem::path> channels;
    std::filesystem::path objects;
    std::filesystem::path labels;
    std::filesystem::path saved_cameras;
    std::optional<Size> size;
    bool is_16_bit = false;
    SaveOptions saving;
    RendererOptions renderer;

    std::optional<DVec3> eye;
    std::optional<DVec3> target;
    std::optional<float> fov;
    std::optional<std::string> camera;
    std::optional<glm::dvec2> orbit;  // azimuth and elevation
    std::optional<double> padding;
    std::optional<Vec4> intrinsics;
    std::optional<std::vector<float>> distortion;
    std::optional<Projection> projection;
    std::optional<double> frame_height;
    std::optional<glm::dvec2> stereo;  // the separation, and the convergence
    std::optional<float> shutter;

    std::optional<glm::dvec2> range;  // seconds
    double fps = 30.0;
    std::optional<int> turntable;
    std::filesystem::path cameras;
    std::optional<double> time_limit;
    std::optional<double> settle;  // seconds

    std::optional<std::string> scene;
    std::optional<std::string> variant;
    std::optional<std::string> animation;
    std::optional<double> time;
    UpAxis up = UpAxis::file;
    Units units = Units::file;
    double smooth = 0.0;

    std::filesystem::path material;
    std::filesystem::path panorama;
    std::optional<Quality> quality;
    // Keys and values for Scene::assign: first those that options stand for, then those of --set.
    std::vector<std::pair<std::string, std::string>> assignments;
    // The options that decide what is drawn, as they were typed.
    std::string recipe;

    // Of a whole batch.
    std::vector<std::filesystem::path> inputs;
    std::filesystem::path jobs;
    std::filesystem::path report;
    std::size_t shard = 0;
    std::size_t shard_count = 1;
    bool skips_existing = false;
    bool overwrites = false;
    std::filesystem::path sheet;
    std::optional<std::size_t> memory_limit;  // bytes
    std::optional<int> threads;
    std::filesystem::path root;
    std::vector<TrainingSet> sets;
    std::vector<std::string> classes;

    // From the program that runs the batch.
    std::function<void(Scene&, double seconds)> physics;  // if it has that
    std::stop_token stop;
    bool knows_all_inputs = true;  // else even a named output may be another input's texture

    int frames = 60;
    bool json = false;
    std::filesystem::path graph;
    std::filesystem::path trace;
    bool components = false;
    bool glsl = false;
    std::string fork;
    PlayArguments play;

    bool takes_labels() const { return !sets.empty() || !labels.empty(); }
    // Of one eye's.
    Size picture_size() const {
        return size.value_or(projection == Projection::equirectangular ? Size{2048, 1024}
                             : projection == Projection::fisheye       ? Size{1024, 1024}
                                                                       : RenderOptions().size);
    }
};

// Gives nothing once it has answered --help or --version. Bad usage is an Error.
std::optional<Arguments> parse_arguments(int count, char** words);
// The options that one job of a batch may have, each as its name with the dashes and then its value.
void override_arguments(Arguments& arguments, const std::vector<std::string>& words);

}  // namespace lambent::cli
