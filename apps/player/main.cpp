// `lambent view`, `lambent play`, and `lambent render` with physics. The command line hands its arguments on to this.
#include <cstdio>

#include "commands.h"
#include "headless.h"
#include "lambent/viewer.h"
#include "outputs.h"
#include "save_folder.h"
#include "saving.h"
#include "staging.h"
#include "values.h"

namespace lambent::cli {
namespace {

namespace fs = std::filesystem;

void check_last_picture(const fs::path& file) {
    if (file.empty()) return;
    if (output_kind_of(file) != Output::display || is_video(file))
        refuse(file.string() + ": a window saves its last picture, as .png, .jpg or .webp");
    check_output(file);
}

int run_viewer(const Arguments& arguments) {
    const auto load = [&] {
        Panoramas panoramas;
        return stage_scene(arguments, panoramas);
    };
    Scene scene = load();
    check_last_picture(arguments.output);
    Window window({arguments.picture_size(), arguments.renderer});
    const Viewpoint start = stage_viewpoint(scene, arguments);
    view(std::move(scene), window,
         {arguments.input, load, start, arguments.animation && !arguments.time, arguments.play.frames});
    if (!arguments.output.empty()) save_picture(window.picture(), arguments.output);
    return 0;
}

void play_in_window(Game& game, const std::optional<Recording>& replay, const Arguments& arguments) {
    const fs::path& record = arguments.play.record;
    check_last_picture(arguments.output);
    if (!record.empty()) check_output(record);
    std::string& title = game.scene().settings.window.title;
    if (title.empty()) title = arguments.input.filename().string();

    const Size size = replay && replay->size && !arguments.size ? *replay->size : arguments.picture_size();
    Window window({size, arguments.renderer});
    const Recording recording = play(game, window, {arguments.play.frames, replay, !record.empty()});
    if (!record.empty()) save_recording(recording, record);
    if (!arguments.output.empty()) save_picture(window.picture(), arguments.output);
}

int run_game(const Arguments& arguments) {
    const PlayArguments& own = arguments.play;
    if (!own.definitions.empty()) save_script_definitions(own.definitions);
    if (arguments.input.empty() && own.definitions.empty()) refuse("give a scene file to play");
    if (arguments.input.empty()) return 0;

    // Before any thread starts, so that all of them hold the signals back.
    std::optional<platform::StopSignals> signals;
    if (own.headless && !arguments.output.empty()) signals.emplace();
    const std::optional<Recording> replay = own.input.empty() ? std::nullopt : std::optional(load_recording(own.input));
    Panoramas panoramas;
    Scene scene = stage_scene(arguments, panoramas);
    // A run that is to be repeated must not start from what an earlier one saved.
    const bool is_repeatable = own.headless || replay || !own.record.empty();
    const fs::path project = weakly_canonical(absolute(arguments.input).parent_path());
    const bool keeps_saves = own.saves.empty() && !is_repeatable;
    const fs::path saves = keeps_saves ? save_folder_of(project) : own.saves;
    if (keeps_saves && exists(saves)) bind_saves(project, saves);
    const Observer binder{.on_write = [&](const fs::path& file, const fs::path& /*draft*/) {
        if (file.parent_path() == saves) bind_saves(project, saves);
    }};
    std::optional<Observing> observing;
    if (keeps_saves) observing.emplace(&binder);

    Game game(std::move(scene), {.project = absolute(arguments.input).parent_path(),
                                 .saves = saves,
                                 .sound = own.headless ? SoundOutput::none : SoundOutput::device});
    if (own.headless) play_headless(game, replay.value_or(Recording()), arguments, signals ? &*signals : nullptr);
    if (!own.headless) play_in_window(game, replay, arguments);
    // In a window, the user may have mended them.
    return own.headless && game.script_errors() > 0 ? 1 : game.exit_status().value_or(0);
}

}  // namespace
}  // namespace lambent::cli

int main(int count, char** words) {
    using namespace lambent::cli;
    return run_command_line(count, words, [&](Arguments arguments) {
        arguments.physics = [](lambent::Scene& scene, double seconds) { settle(scene, seconds); };
        if (arguments.command == Command::render || arguments.command == Command::warm) return render(arguments, words);
        if (arguments.command == Command::view) return run_viewer(arguments);
        if (arguments.command != Command::play) refuse("this program is for `lambent view` and `lambent play`");
        return run_game(arguments);
    });
}
