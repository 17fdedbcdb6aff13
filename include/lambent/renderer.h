#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "lambent/labels.h"

namespace lambent {

struct DeviceInfo {
    std::string name;
    std::string driver;
    bool is_cpu = false;
    std::vector<std::string> features;  // the optional ones that it has
    std::string missing;                // what Lambent needs and it lacks; empty if it can draw
    std::uint32_t subgroup_size = 0;
    std::vector<Size> shading_rates;                // the pixels that one fragment may cover
    std::vector<std::string> cooperative_matrices;  // such as "16x16x16 float16"
    std::string backend;                            // the RendererOptions::backend that reaches it
};

// Those of every back end. The first is the one that a Renderer takes by default.
std::vector<DeviceInfo> list_devices();

// For loading, and for a CPU's drawing; the default is one for each core. Call it before any Renderer is made.
void set_thread_count(int count);

struct RendererOptions {
    std::string device = "auto";  // auto, cpu, gpu, or a part of a device's name
    bool validate = false;        // run under the API's validation, and make any message of it an Error
    // auto, vulkan, webgpu, opengl, metal or d3d12. Empty is $LAMBENT_BACKEND, or without that auto.
    std::string backend;
    // A CPU's driver frees large blocks after every pass. It is faster if malloc keeps them, for the whole process.
    bool tunes_malloc = true;
};

enum class Output {
    display,  // Frame::image, or for Encoding::pq Frame::pq: tone-mapped and encoded
    linear,   // Frame::radiance: exposed, but otherwise as the light arrived
    none,     // channels alone; with none of those, it only shows the renderer the scene, for motion
};

struct RenderOptions {
    Size size{1280, 720};
    std::optional<Viewpoint> viewpoint;  // the default is viewpoint_of(scene, size)
    Output output = Output::display;
    std::vector<Channel> channels;
    bool in_motion = false;  // one frame of many: take a single sample, where a still takes several
    // It does not follow on from the last frame. A still then has the bytes that a new Renderer would give it.
    bool cut = false;
    // Never wait for a user's shader, nor fail for one. It is built on another thread, and a mistake in it is a
    // warning. Meanwhile its file's last good build is drawn, or else the default surface.
    bool live = false;
    bool draws_graph = false;
    std::function<void(float done)> on_progress;
    // Asked before each sample. A stop throws an Error of the kind `cancelled`, and leaves the Renderer fit for use.
    std::stop_token stop;
    std::optional<Settings> settings;  // in place of the scene's, for this call alone
    // The exposure guard keeps what it last metered, until a cut. In a window it would otherwise come and go with the
    // view.
    bool holds_exposure = false;
    bool times_passes = false;  // on the device too; the call then waits for each frame
    // How many stills of the scene this is one of. Levels of detail are built if they pay over all of them.
    std::size_t sequence_length = 1;
    bool is_16_bit = false;  // Output::display gives Frame::image16 in place of Frame::image
    // Where the viewpoint is when its camera's shutter closes, in a still. A camera of the scene needs none.
    std::optional<Transform> closing_pose;
    // Fills Frame::labels, and the id channel. A model that has no Annotation is then one object.
    bool labels = false;
    // The classes that are labelled, in the order of their numbers. By default they are those of the scene's
    // Annotations, or if it has none those of all its objects, sorted by name.
    std::vector<std::string> classes;
};

struct FrameStats {
    // Times count from the start of the call to render.
    struct Pass {
        std::string name;
        std::string queue;
        double cpu_start_ms = 0.0;
        double cpu_ms = 0.0;
        double gpu_start_ms = 0.0;
        double gpu_ms = 0.0;
    };
    struct Count {
        std::size_t submitted = 0;
        std::size_t in_view = 0;  // after culling, and for triangles at the chosen levels of detail
    };

    std::vector<Pass> passes;  // in order, of every sample; work on the host alone has the queue "host"
    double total_ms = 0.0;
    std::size_t samples = 0;  // that were rasterised
    // The counts are those of the last sample, or of the last sheet of a large still.
    Count objects;  // one for each copy of each part of a mesh
    Count triangles;
    Count lights;
    struct {
        std::size_t wanted = 0;    // point and spot lights in view that would cast shadows
        std::size_t shadowed = 0;  // those that do
        std::size_t reduced = 0;   // those whose maps were made smaller to fit the atlas
        std::size_t redrawn = 0;   // over the whole call
    } local_shadows;
    struct {
        std::size_t marched = 0;  // pixels whose reflection was found on the screen
        std::size_t traced = 0;
        std::size_t dropped = 0;  // for want of room in the queue
    } reflections;                // of rays and hybrid
    struct Quads {
        std::size_t quads = 0;
        std::size_t draws = 0;
    };
    Quads scene_2d;  // in the main view
    Quads ui;
    std::size_t surfels = 0;
    std::size_t particles = 0;
    std::size_t csg_overflows = 0;  // pixels with more faces behind a cut than the device has room for
    std::size_t extra_views = 0;    // mirrors, camera textures and faces of probes, over the whole call
    std::size_t batches = 0;        // sets of objects that share a geometry and a pipeline state
    std::size_t draws = 0;          // that were not empty, for the camera and for shadows
    std::size_t instances = 0;      // in those draws
    std::size_t device_bytes = 0;
    std::size_t tiles = 0;
    std::size_t pipelines_made = 0;  // by this call
    std::size_t skies_made = 0;
    std::size_t shaders_building = 0;  // while RenderOptions::live
};

// A setting that a picture was not drawn with.
struct Overrule {
    std::string key;  // as Scene::assign takes it
    std::string wanted;
    std::string used;
    std::string reason;
    bool was_default = false;  // so it is unlikely that anyone asked for it
};

struct Frame {
    Image image;
    PqImage pq;
    HdrImage radiance;
    Channels channels;
    float ev = 0.0f;  // the exposure that was used
    std::vector<Overrule> overruled;
    FrameStats stats;
    std::string graph;  // if asked for: the first sample's frame graph, in Graphviz's language
    Image16 image16;
    Labels labels;
};

// What a pixel shows.
struct Pick {
    Entity entity;         // none if no mesh is there
    std::size_t slot = 0;  // the part of its mesh
    std::size_t copy = 0;  // among its instances
    DVec3 point{0.0};
};

struct SceneRay {
    DVec3 origin{0.0};
    Vec3 direction{0.0f, 0.0f, -1.0f};  // of any length
    float reach = 1e30f;                // metres
};

// The nearest surface along a ray, from either side.
struct SceneHit : Pick {
    float distance = 0.0f;
    Vec3 normal{0.0f};  // of the face, on the ray's side
};

// Draws scenes on one device, and keeps there what it needs of the last one. It needs no display.
class Renderer {
public:
    explicit Renderer(const RendererOptions& options = {});
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    const DeviceInfo& device() const;
    Frame render(Scene& scene, const RenderOptions& options = {});
    // As render, but it returns while the device still works. Call the result once, for the Frame. By then the scene
    // may have changed and the next render have been started, so that the device is never idle.
    std::function<Frame()> start_render(Scene& scene, const RenderOptions& options = {});
    // A picture from each viewpoint, in place of that of the options. They share what does not depend on the view, and
    // the device draws one while the host prepares the next.
    std::vector<Frame> render_views(Scene& scene, std::span<const Viewpoint> viewpoints, RenderOptions options = {});
    // What render would show at that pixel, or within two of it. Pixels run from the top left corner.
    Pick pick(Scene& scene, const Vec2& pixel, const RenderOptions& options = {});
    // A hit for each ray. They meet triangles as they are drawn: posed, displaced, cut out and cut away.
    std::vector<SceneHit> cast(Scene& scene, std::span<const SceneRay> rays);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lambent
