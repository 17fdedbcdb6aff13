#include "lambent/viewer.h"

#include "core/clock.h"
#include "core/files.h"
#include "lambent/file_watcher.h"
#include "runtime/viewer/navigator.h"
#include "runtime/viewer/overlay.h"
#include "runtime/viewer/pacer.h"
#include "scene/tables.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;

constexpr double rest_ms = 150.0;   // that the camera must be still for, before the picture is refined
constexpr double watch_ms = 250.0;  // between looks at the files
constexpr double message_ms = 5000.0;

// Those that the scene was made from, but for what a FileWatcher follows.
std::map<fs::path, fs::file_time_type> times_of_files(const Scene& scene, const fs::path& own) {
    std::vector files{own, scene.settings.sky.panorama.file};
    for (const Entity entity : scene.all<ModelInstance>())
        files.push_back(scene.get<ModelInstance>(entity)->model.file);
    for (const Entity entity : scene.all<Material>()) {
        for (const Asset<Image>& image : images_of(*scene.get<Material>(entity))) files.push_back(image.file);
    }
    std::map<fs::path, fs::file_time_type> times;
    for (std::error_code missing; const fs::path& file : files) times.try_emplace(file, last_write_time(file, missing));
    return times;
}

class Viewer {
public:
    Viewer(Scene scene, Window& window, ViewerOptions options)
        : scene_(std::move(scene)),
          window_(window),
          options_(std::move(options)),
          navigator_(options_.viewpoint ? *options_.viewpoint : viewpoint_of(scene_, size()), scene_.bounds()) {
        watcher_.reload(scene_);
    }

    void run() {
        for (std::size_t frame = 0; frame < options_.frames.value_or(~0uz) && !is_over_ && !window_.is_closing();
             ++frame) {
            const bool idles = (is_refined_ && !options_.frames) || window_.size().area() == 0;
            const bool rests = !is_moving_ && !options_.frames;
            take(window_.poll(idles ? watch_ms / 1000.0 : rests ? 0.02 : 0.0));
            if (window_.size().area() > 0) attempt([&] { draw(); });
        }
    }

private:
    Size size() const { return window_.size().area() > 0 ? window_.size() : RenderOptions().size; }

    // A file that is broken must not cost the user the window.
    void attempt(const std::function<void()>& work) {
        try {
            work();
        } catch (const Error& error) {
            if (error.kind() == Error::Kind::device) throw;
            if (overlay_.message == error.what()) return void(is_refined_ = true);
            warn(error.what());
            say(error.what());
        }
    }

    void say(std::string message) {
        overlay_.message = std::move(message);
        said_ms_ = now_ms();
        is_refined_ = false;
    }

    void take(const std::vector<InputEvent>& events) {
        const double now = now_ms();
        // After a rest, the time that has passed was not spent flying.
        const double seconds = is_moving_ ? std::min(0.001 * (now - taken_ms_), 0.25) : 1.0 / 60.0;
        taken_ms_ = now;
        is_moving_ = std::exchange(size_, size()) != size();
        input_.begin_frame();
        // A drag counts only from where its button went down.
        for (const InputEvent& event : events) {
            if (event.kind == InputEvent::Kind::press || event.kind == InputEvent::Kind::release) steer(0.0);
            input_.take(event);
            if (event.kind == InputEvent::Kind::press) attempt([&] { take_key(event.name); });
            if (event.kind == InputEvent::Kind::drop) attempt([&] { open(event.name); });
        }
        steer(seconds);
        if (options_.plays) scene_.advance(seconds);
        is_moving_ |= options_.plays;
        if (is_moving_) moved_ms_ = now;
        if (now > watched_ms_ + watch_ms) attempt([&] { watch_files(); });
        // It would be a pity to throw a slow picture away for this.
        if (!overlay_.message.empty() && now > said_ms_ + message_ms && (is_moving_ || still_ms_ < 2000.0)) say("");
    }

    void steer(double seconds) {
        is_moving_ |= navigator_.steer(input_, seconds, size_);
        input_.begin_frame();
    }

    void take_key(const std::string& key) {
        Settings& settings = scene_.settings;
        if (key == "escape") is_over_ = true;
        if (key == "f11") settings.window.full_screen ^= true;
        if (key == "f") frame_model();
        if (key == "r") reload();
        if (key == "n") play_next_clip();
        if (key == "space") play(!options_.plays);
        if (key == "v") step_view_mode(input_.down("shift") ? -1 : 1);
        if (key == "p") overlay_.is_hidden = true;
        if (key == "h" || key == "f1") overlay_.shows_help ^= true;
        if (key == "1" || key == "2" || key == "3") {
            apply_quality(settings, *(quality_ = static_cast<Quality>(key[0] - '1')));
            say(text("Quality: {}", std::array{"fast", "high", "reference"}[key[0] - '1']));
        }
        if (key == "p" || key == "h" || key == "f1") is_refined_ = false;
        window_.apply(shown_settings());
    }

    WindowSettings shown_settings() const {
        WindowSettings settings = scene_.settings.window;
        settings.title = options_.file.empty() ? "Lambent" : options_.file.filename().string() + " - Lambent";
        settings.locks_cursor = false;
        return settings;
    }

    void frame_model() {
        const DVec3 back = navigator_.viewpoint().pose.rotation * DVec3(0, 0, 1);
        const Framing framing{glm::degrees(std::atan2(back.x, back.z)),
                              glm::degrees(std::asin(std::clamp(back.y, -1.0, 1.0)))};
        const Viewpoint view =
            scene_.bounds().empty() ? viewpoint_of(scene_, size_) : frame_scene(scene_, size_, framing);
        navigator_ = {view, scene_.bounds()};
        is_moving_ = true;
    }

    void step_view_mode(int step) {
        const FieldInfo& modes = find_field(Codec<Settings>::fields(), "view").info;
        const auto count = std::ranges::count(modes.choices, '|') + 1;
        const auto next = (std::to_underlying(scene_.settings.view) + step + count) % count;
        scene_.settings.view = static_cast<ViewMode>(next);
        say("View: " + choice_name(next, modes));
    }

    void play(bool plays) {
        for (const Entity model : scene_.all<ModelInstance>()) scene_.edit<Animator>(model);
        options_.plays = plays;
        say(plays ? "Playing" : "Paused");
    }

    void play_next_clip() {
        std::string playing;
        for (const Entity entity : scene_.all<ModelInstance>()) {
            const Asset<Model>& model = scene_.get<ModelInstance>(entity)->model;
            const std::vector<ModelSummary::Clip> clips = model ? summarize(*model).clips : ModelSummary().clips;
            if (clips.empty()) continue;
            const std::size_t index = clips_played_ % clips.size();
            const std::string name = clips[index].name.empty() ? std::to_string(index) : clips[index].name;
            scene_.edit<Animator>(entity).cross_fade(name, 0.2f);
            if (playing.empty()) playing = name;
        }
        if (playing.empty()) return say("There are no animations");
        ++clips_played_;
        play(true);
        say("Animation: " + playing);
    }

    // What the user has chosen with keys stays.
    void replace_scene(Scene scene) {
        if (quality_) apply_quality(scene.settings, *quality_);
        scene.settings.view = scene_.settings.view;
        scene.settings.window.full_screen = scene_.settings.window.full_screen;
        if (!dropped_sky_.empty()) set_sky(scene, dropped_sky_);
        scene_ = std::move(scene);
        overlay_.forget_scene();
        if (options_.plays) play(true);
        written_ = times_of_files(scene_, options_.file);
        is_cut_ = is_moving_ = true;
    }

    static void set_sky(Scene& scene, const fs::path& file) {
        SkySettings& sky = scene.settings.sky;
        sky.panorama = load_hdr_image(file);
        sky.source = SkySource::automatic;
        sky.faces.clear();
    }

    void open(const fs::path& file) {
        if (std::ranges::contains(std::array{".hdr", ".exr", ".png", ".jpg", ".jpeg", ".webp"}, extension_of(file))) {
            set_sky(scene_, file);
            dropped_sky_ = file;
            written_ = times_of_files(scene_, options_.file);
            is_cut_ = true;
            return say("Sky: " + file.filename().string());
        }
        Scene scene = load_scene(file);
        options_.file = file;
        options_.load = {};
        replace_scene(std::move(scene));
        navigator_ = {viewpoint_of(scene_, size_), scene_.bounds()};
        say("Opened " + file.filename().string());
    }

    void reload() {
        if (!options_.load && options_.file.empty()) return;
        replace_scene(options_.load ? options_.load() : load_scene(options_.file));
        say("Reloaded");
    }

    void watch_files() {
        watched_ms_ = now_ms();
        if (watcher_.reload(scene_)) is_refined_ = false;
        bool has_changed = false;
        for (std::error_code missing; auto& [file, time] : written_) {
            const fs::file_time_type now = last_write_time(file, missing);
            has_changed |= std::exchange(time, now) != now;
        }
        if (has_changed) reload();
    }

    void draw() {
        window_.apply(shown_settings());
        overlay_.apply(scene_, size_, window_.scale());
        is_refined_ &= !is_moving_;
        if (is_moving_ && !overlay_.is_hidden) return draw_in_motion();
        if (!is_refined_ && (overlay_.is_hidden || options_.frames || now_ms() > moved_ms_ + rest_ms)) refine();
    }

    void draw_in_motion() {
        RenderOptions options{.size = size_,
                              .viewpoint = navigator_.viewpoint(),
                              .in_motion = true,
                              .cut = std::exchange(is_cut_, false),
                              .live = true};
        pacer_.suit(options.settings.emplace(scene_.settings), options, window_.device());
        const double start = now_ms();
        const auto stats = window_.draw(scene_, options);
        if (stats && stats->pipelines_made == 0 && stats->skies_made == 0) pacer_.note(now_ms() - start);
    }

    // The overlay is hidden for a screenshot.
    void refine() {
        const double start = now_ms();
        const auto stats = window_.draw(
            scene_,
            {.size = size_, .viewpoint = navigator_.viewpoint(), .cut = std::exchange(is_cut_, false), .live = true});
        still_ms_ = now_ms() - start;
        is_refined_ = stats && stats->shaders_building == 0;
        if (is_refined_ && std::exchange(overlay_.is_hidden, false)) save_screenshot();
    }

    void save_screenshot() {
        const std::string name = options_.file.empty() ? "lambent" : options_.file.stem().stem().string();
        fs::path file;
        std::error_code error;
        for (int number = 1; file.empty() || exists(file, error); ++number) file = text("{}-{:03}.png", name, number);
        const Frame frame = window_.picture();
        frame.pq.pixels.empty() ? save_image(frame.image, file) : save_image(frame.pq, file);
        say("Saved " + file.string());
    }

    Scene scene_;
    Window& window_;
    ViewerOptions options_;
    Navigator navigator_;
    Input input_;
    Pacer pacer_;
    ViewerOverlay overlay_;
    FileWatcher watcher_;
    std::map<fs::path, fs::file_time_type> written_ = times_of_files(scene_, options_.file);
    fs::path dropped_sky_;
    std::optional<Quality> quality_;
    std::size_t clips_played_ = 0;

    Size size_;
    bool is_moving_ = false;  // in this frame
    bool is_refined_ = false;
    bool is_cut_ = true;
    bool is_over_ = false;
    // When it last did each.
    double taken_ms_ = 0.0;
    double moved_ms_ = 0.0;
    double watched_ms_ = 0.0;
    double said_ms_ = 0.0;
    double still_ms_ = 0.0;  // that the last took
};

}  // namespace

void view(Scene scene, Window& window, const ViewerOptions& options) {
    scene.update();
    Viewer(std::move(scene), window, options).run();
}

}  // namespace lambent
