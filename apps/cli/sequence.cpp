#include "sequence.h"

#include <algorithm>
#include <glm/gtc/constants.hpp>
#include <ranges>

#include "core/text.h"
#include "render/base/view/view.h"
#include "scene/pose.h"
#include "staging.h"
#include "stereo.h"
#include "values.h"

namespace lambent::cli {
namespace {

void check_encoding(const Arguments& arguments, Encoding encoding) {
    if (arguments.stereo && !arguments.saved_cameras.empty())
        refuse("--save-cameras cannot describe a picture of two eyes");
    if (arguments.output.empty()) return;
    const std::string name = arguments.output.string();
    const std::string extension = arguments.output == standard_output ? ".png" : extension_of(arguments.output);
    const auto is = [&](auto... extensions) { return ((extension == extensions) || ...); };
    if (encoding == Encoding::pq && !is(".png", ".exr")) refuse(name + ": the pq encoding is saved as .png");
    if (arguments.is_16_bit && !is(".png", ".tif", ".tiff")) refuse(name + ": 16 bits are saved as .png or .tif");
    if (arguments.saving.dpi > 0.0 && !is(".png", ".tif", ".tiff", ".jpg", ".jpeg"))
        warn("--dpi was not used: only PNG, TIFF and JPEG take it");
    if (arguments.saving.quality != SaveOptions().quality && !is(".jpg", ".jpeg", ".webp"))
        warn("--image-quality was not used: only JPEG and WebP take it");
}

void check_stereo(const glm::dvec2& stereo, const Viewpoint& view, Size size) try {
    stereo_pair(view, size, stereo.x, stereo.y);
} catch (const Error& error) {
    refuse(text("--stereo: {}", error.what()));
}

}  // namespace

Sequence::Sequence(const Job& job, Scene scene)
    : job_(job), scene_(std::move(scene)), start_(scene_.time()), now_(start_) {
    const Arguments& arguments = job.arguments;
    check_encoding(arguments, scene_.settings.encoding);
    for (const Entity entity : scene_.all<Animator>()) animators_.emplace_back(entity, *scene_.get<Animator>(entity));

    seek(time_of(0));
    if (arguments.settle) arguments.physics(scene_, *arguments.settle);
    first_view_ = stage_viewpoint(scene_, arguments);
    if (arguments.stereo) check_stereo(*arguments.stereo, first_view_, arguments.picture_size());
    if (arguments.turntable) pivot_ = pivot_of(scene_, arguments);
    rides_camera_ = !arguments.eye && !arguments.orbit && !arguments.padding && !arguments.frame_height &&
                    !scene_.all<Camera>().empty();
    if (GroundSettings& ground = scene_.settings.ground;
        (ground.enabled || job.is_sequence) && !ground.fixed && !scene_.bounds().empty()) {
        ground.fixed = true;
        ground.height = lowest_point(scene_);
    }
}

// A range is spread over the frames of a turntable or of a file of cameras. Without one, time stands still for those.
double Sequence::time_of(std::size_t frame) const {
    const Arguments& arguments = job_.arguments;
    const auto number = static_cast<double>(frame);
    if (!arguments.range) return job_.is_sequence || !arguments.time ? start_ : start_ + number / arguments.fps;
    const glm::dvec2 range = *arguments.range;
    if (!arguments.turntable && job_.shots.empty()) return range.x + number / arguments.fps;
    return std::lerp(range.x, range.y, number / static_cast<double>(job_.frame_count));
}

// Frames in a second of the scene's time.
double Sequence::frame_rate() const {
    return job_.arguments.range ? 1.0 / (time_of(1) - time_of(0)) : job_.arguments.fps;
}

// Always from the start, since steps would round differently from one leap.
void Sequence::seek(double time) {
    if (std::exchange(now_, time) == time) return;
    scene_.advance(-scene_.time());
    scene_.advance(start_);
    for (const auto& [entity, animator] : animators_) scene_.set(entity, animator);
    scene_.advance(time - start_);
    scene_.update();
}

Shot Sequence::shot_of(std::size_t frame, double later) {
    const Arguments& arguments = job_.arguments;
    seek(time_of(frame) + (arguments.range || arguments.time || arguments.animation ? later : 0.0));
    if (!job_.shots.empty()) {
        Shot shot = job_.shots[std::min(frame, job_.shots.size() - 1)];
        Camera& camera = shot.viewpoint.camera;
        camera = stage_camera(arguments.fov ? Camera() : camera, arguments);
        return shot;
    }
    Shot shot{rides_camera_ ? stage_viewpoint(scene_, arguments) : first_view_, arguments.picture_size()};
    if (arguments.turntable) {
        const DQuat turn = angleAxis(
            glm::two_pi<double>() * (static_cast<double>(frame) + later * frame_rate()) / *arguments.turntable,
            DVec3(0, 1, 0));
        Transform& pose = shot.viewpoint.pose;
        pose = {pivot_ + turn * (pose.translation - pivot_), turn * pose.rotation};
    }
    return shot;
}

std::vector<Shot> Sequence::shots() {
    std::vector<Shot> shots;
    for (std::size_t frame = 0; frame < job_.frame_count; ++frame)
        shots.emplace_back(shot_of(frame)).picture = job_.files_of(frame).picture;
    return shots;
}

RenderOptions Sequence::options_for(std::size_t frame, Output output, std::optional<int> eye) {
    const auto seen_by_eye = [&](Shot shot) {
        const glm::dvec2 stereo = job_.arguments.stereo.value_or(glm::dvec2(0.0));
        if (eye) shot.viewpoint = stereo_pair(shot.viewpoint, shot.size, stereo.x, stereo.y).at(*eye);
        return shot;
    };
    const Shot shot = seen_by_eye(shot_of(frame));
    RenderOptions options{.size = shot.size,
                          .viewpoint = shot.viewpoint,
                          .output = output,
                          .stop = job_.arguments.stop,
                          .sequence_length = job_.frame_count,
                          .is_16_bit = job_.arguments.is_16_bit};
    if (const float shutter = shot.viewpoint.camera.shutter; shutter > 0.0f && output != Output::none) {
        options.closing_pose = seen_by_eye(shot_of(frame, shutter)).viewpoint.pose;
        seek(time_of(frame));
    }
    return options;
}

// Frame 0, unless its camera looks past every mesh.
std::size_t Sequence::first_frame_with_contents() {
    for (std::size_t frame = 0; frame < std::min(job_.frame_count, 256uz); ++frame) {
        const Shot shot = shot_of(frame);
        const View view = make_view(shot.viewpoint, shot.size, scene_.bounds());
        const auto is_seen = [&](Entity mesh) {
            return scene_.is_visible(mesh) && touches(view, pose_of(scene_, mesh).world_bounds);
        };
        if (std::ranges::any_of(scene_.all<Mesh>(), is_seen)) return frame;
    }
    return 0;
}

// One frame is metered for all, by whichever shard.
void Sequence::hold_exposure(Renderer& renderer) {
    Settings& settings = scene_.settings;
    // The guard leaves linear output alone.
    const ExposureMode mode = settings.exposure.mode;
    if ((!job_.is_sequence && !job_.arguments.stereo) || mode == ExposureMode::manual ||
        (mode == ExposureMode::guarded && job_.picture_kind() == Output::linear))
        return;
    const std::size_t frame = first_frame_with_contents();
    replay_emitters(renderer, time_of(frame));
    RenderOptions options = options_for(frame, Output::display);
    options.cut = true;
    Settings& quick = options.settings.emplace(settings);
    quick.samples = settings.path_tracing.enabled || settings.gi.enabled ? 8 : 1;
    quick.denoiser = Denoising::none;
    if (options.viewpoint) options.viewpoint->camera.shutter = 0.0f;
    settings.exposure.ev = renderer.render(scene_, options).ev;
    settings.exposure.mode = ExposureMode::manual;
}

// Particles stay where they were born, so the renderer must see where an animated emitter has been.
void Sequence::replay_emitters(Renderer& renderer, double time) {
    double lifetime = 0.0;
    for (const Entity entity : scene_.all<Emitter>()) {
        const Emitter& emitter = *scene_.get<Emitter>(entity);
        Entity above = entity;
        while (above && !scene_.get<Animator>(above)) above = scene_.parent(above);
        if (above && !emitter.follows) lifetime = std::max<double>({lifetime, emitter.lifetime.x, emitter.lifetime.y});
    }
    if (lifetime == 0.0 || !(job_.arguments.range || job_.arguments.time)) return;
    const double rate = std::min(job_.arguments.fps, 256.0 / lifetime);
    const auto first = static_cast<std::int64_t>(std::floor(rate * std::max(time - lifetime, std::min(time, 0.0))));
    for (std::int64_t step = first; static_cast<double>(step) / rate < time; ++step) {
        seek(static_cast<double>(step) / rate);
        renderer.render(scene_, {.viewpoint = first_view_, .output = Output::none});
    }
}

// Of what the user typed, and of what the scene's file says unless --view or --quality is meant to override that.
void Sequence::warn_of(std::span<const Overrule> overruled) {
    const Arguments& arguments = job_.arguments;
    const auto is_typed = [&](std::string_view key) {
        return std::ranges::contains(std::views::keys(arguments.assignments), key);
    };
    for (const Overrule& one : overruled) {
        const bool is_chosen = is_typed(one.key) || (!one.was_default && !arguments.quality && !is_typed("view"));
        if (is_chosen && warned_keys_.insert(one.key).second)
            warn(text("{}={} was not used: {}", one.key, one.wanted, one.reason));
    }
}

std::function<Frame()> Sequence::start(Renderer& renderer, std::size_t frame,
                                       const std::function<void(float)>& on_progress) {
    if (!job_.arguments.stereo) return start_eye(renderer, frame, {}, on_progress);
    const auto start_half = [&](int eye) {
        return start_eye(renderer, frame, eye,
                         [=](float done) { on_progress(0.5f * (static_cast<float>(eye) + done)); });
    };
    const std::array eyes{start_half(0), start_half(1)};
    return [eyes] { return side_by_side(eyes[0](), eyes[1]()); };
}

std::function<Frame()> Sequence::start_eye(Renderer& renderer, std::size_t frame, std::optional<int> eye,
                                           const std::function<void(float)>& on_progress) {
    const Arguments& arguments = job_.arguments;
    std::function<Frame()> picture = [] { return Frame(); };
    if (job_.picture_kind() != Output::none) {
        hold_exposure(renderer);
        replay_emitters(renderer, time_of(frame));
        RenderOptions options = options_for(frame, job_.picture_kind(), eye);
        options.cut = true;
        options.on_progress = on_progress;
        picture = renderer.start_render(scene_, options);
    }

    std::vector<Channel> channels(std::from_range, std::views::keys(arguments.channels));
    if (!arguments.objects.empty()) channels.push_back(Channel::id);
    if (std::ranges::contains(arguments.sets, SetFormat::bop, &TrainingSet::format)) channels.push_back(Channel::depth);
    Frame data;
    if (!channels.empty() || arguments.takes_labels()) {
        // Motion points to what the renderer saw last.
        if (arguments.channels.contains(Channel::motion))
            renderer.render(scene_, options_for(frame + 1, Output::none, eye));
        RenderOptions options = options_for(frame, Output::none, eye);
        options.channels = std::move(channels);
        options.labels = arguments.takes_labels();
        options.classes = arguments.classes;
        data = renderer.render(scene_, options);
    }
    return [this, picture = std::move(picture), data = std::move(data)]() mutable {
        Frame result = picture();
        warn_of(result.overruled);
        result.channels = std::move(data.channels);
        result.labels = std::move(data.labels);
        result.stats.pipelines_made += data.stats.pipelines_made;
        return result;
    };
}

}  // namespace lambent::cli
