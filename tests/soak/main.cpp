// ./dev soak: every example at every quality on every ray back end, and then random combinations of features.
// Each trial has a process of its own, under the validation layer, so a crash or a hang is just one more finding.
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <map>
#include <print>
#include <ranges>
#include <thread>

#include "core/text.h"
#include "support/features.h"

namespace lambent::test {
namespace {

namespace fs = std::filesystem;

constexpr unsigned patience = 900;  // seconds, for one trial
constexpr Size odd_sizes[] = {{1, 1}, {1, 37}, {41, 1}, {2, 3}, {17, 9}, {33, 47}, {67, 21}, {130, 70}};

class Trials {
public:
    void start(const std::string& name, const std::function<void(Renderer&)>& work) {
        while (running_.size() >= std::thread::hardware_concurrency()) finish_one();
        std::fflush(stdout);
        if (const pid_t id = fork(); id != 0) return void(running_[id] = name);
        alarm(patience);
        set_warning_handler([](std::string_view) {});
        try {
            Renderer renderer({.validate = true});
            work(renderer);
        } catch (const Error& error) {
            std::println(stderr, "{}", error.what());
            _exit(1);
        }
        _exit(0);
    }

    // Gives the exit status.
    int finish() {
        while (!running_.empty()) finish_one();
        std::println("{} trials, {} failed", finished_, failed_);
        return failed_ > 0;
    }

private:
    void finish_one() {
        int status = 0;
        const std::string name = running_.extract(wait(&status)).mapped();
        ++finished_;
        failed_ += status != 0;
        const char* verdict = status == 0 ? "ok" : WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "error";
        std::println("{}{}: {}", status == 0 ? "" : "FAILED, ", verdict, name);
    }

    std::map<pid_t, std::string> running_;
    std::size_t finished_ = 0;
    std::size_t failed_ = 0;
};

// The back ends take the same samples, so they differ only where a ray grazes an edge.
void draw_on_every_backend(const fs::path& file, Quality quality, Renderer& renderer) {
    Scene scene = load_scene(file);
    apply_quality(scene.settings, quality);
    scene.settings.samples = 8;
    scene.advance(0.5);
    Image first;
    for (const std::string backend : {"bvh", "query", "pipeline"}) {
        scene.assign("rays.backend", backend);
        hold_to_device(scene.settings, renderer.device());
        const Image image =
            renderer.render(scene, {.size = {96, 54}, .channels = {Channel::albedo}, .cut = true}).image;
        if (first.pixels.empty()) first = image;
        double difference = 0.0;
        for (const auto& [a, b] : std::views::zip(first.pixels, image.pixels)) difference += distance(Vec3(a), Vec3(b));
        difference /= static_cast<double>(image.pixels.size());
        if (difference > 3.0) fail("{} differs from bvh by {:.1f} levels a pixel", backend, difference);
    }
}

void start_examples(Trials& trials) {
    std::vector<fs::path> files(std::from_range, fs::recursive_directory_iterator(LAMBENT_EXAMPLES));
    std::ranges::sort(files);
    for (const fs::path& file : files) {
        // The others in a game's folder are its parts.
        const bool is_whole = file.parent_path() == LAMBENT_EXAMPLES || file.filename() == "game.scene.json";
        if (!file.native().ends_with(".scene.json") || !is_whole) continue;
        for (const auto& [index, name] : std::views::enumerate(std::array{"fast", "high", "reference"})) {
            trials.start(text("{} at {}", file.lexically_relative(LAMBENT_EXAMPLES).string(), name),
                         std::bind_front(draw_on_every_backend, file, static_cast<Quality>(index)));
        }
    }
}

void start_random(Trials& trials, unsigned seed) {
    std::mt19937 random(seed);
    const Combination combination = random_combination(random);
    const Size size = odd_sizes[random() % std::size(odd_sizes)];
    const auto view =
        static_cast<ViewMode>(random() % 8 == 0 ? random() % (std::to_underlying(ViewMode::irradiance) + 1) : 0);
    const bool is_linear = random() % 4 != 0;
    const std::string name = text("seed {}: {}x{}, view {}, {}", seed, size.width, size.height,
                                  std::to_underlying(view), names_of(combination));
    trials.start(name, [&](Renderer& renderer) {
        const Folder folder;
        Trial trial = make_trial(combination, folder);
        if (view != ViewMode::lit) trial.scene.settings.view = view;
        trial.scene.settings.samples = 4;
        trial.options.size = size;
        trial.options.output = is_linear ? Output::linear : Output::display;
        run_trial(trial, renderer, 3);
        trial.options.size = {size.height + 1, size.width};
        run_trial(trial, renderer, 1);
    });
}

int soak(std::span<char*> words) {
    Trials trials;
    if (words.size() == 2 && words[0] == std::string_view("--seed")) {
        start_random(trials, std::stoul(words[1]));
        return trials.finish();
    }
    const std::chrono::duration<double> length(60.0 * (words.empty() ? 10.0 : std::stod(words[0])));
    if (words.size() < 2 || words[1] != std::string_view("--no-examples")) start_examples(trials);
    const auto end = std::chrono::steady_clock::now() + length;
    for (std::random_device seeds; std::chrono::steady_clock::now() < end;) start_random(trials, seeds());
    return trials.finish();
}

}  // namespace
}  // namespace lambent::test

int main(int count, char** words) try {
    return lambent::test::soak({words + 1, words + count});
} catch (const std::exception&) {
    std::fputs("usage: ./dev soak [MINUTES [--no-examples] | --seed N]\n", stderr);
    return 2;
}
