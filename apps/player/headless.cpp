#include "headless.h"

#include <atomic>
#include <thread>

#include "core/draft.h"
#include "jobs.h"
#include "platform/process.h"
#include "progress.h"
#include "saving.h"
#include "values.h"

namespace lambent::cli {

void play_headless(Game& game, const Recording& recording, const Arguments& arguments,
                   const platform::StopSignals* signals) {
    const std::size_t frames = arguments.play.frames.value_or(recording.length);
    if (frames == 0) refuse("--headless needs --frames, or an --input that has events");
    const Size size = arguments.size.value_or(recording.size.value_or(arguments.picture_size()));
    Job job(arguments);
    job.is_sequence = true;
    const auto file_of = [&](std::size_t frame) { return job.files_of(frame).picture; };
    const bool films = is_video(arguments.output) || file_of(0) != file_of(1);

    std::optional<Renderer> renderer;
    std::optional<VideoWriter> video;
    if (!arguments.output.empty()) {
        for (std::size_t number = 0; number < (file_of(0) == file_of(1) ? 1 : frames); ++number) {
            const std::filesystem::path file = file_of(number);
            check_output(file, arguments.overwrites || job.names(file) ? Foreign::replace : Foreign::keep);
        }
        renderer.emplace(arguments.renderer);
    }
    std::atomic<std::size_t> frame = 0;
    const std::jthread watcher([&](const std::stop_token& token) {
        while (signals && !token.stop_requested()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            if (signals->received().empty()) continue;
            Draft::discard(file_of(frame));
            signals->release();
        }
    });
    if (is_video(arguments.output)) video.emplace(file_of(0), size, recording.fps);

    Progress progress;
    for (; frame < frames && !game.exit_status(); ++frame) {
        game.step(1.0 / recording.fps, recording.at(frame), size);
        const bool is_last = frame + 1 == frames || game.exit_status();
        if (!renderer || !(films || is_last)) continue;
        const Frame picture = renderer->render(
            game.scene(), {.size = size, .output = output_kind_of(arguments.output), .in_motion = films});
        save_frame(picture, {file_of(frame)}, video ? &*video : nullptr);
        progress.show(static_cast<double>(frame + 1) / static_cast<double>(frames));
    }
    if (video) video->finish();
}

}  // namespace lambent::cli
