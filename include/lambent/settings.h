// How a scene is drawn. `lambent settings` gives each field's key, range and meaning.
#pragma once

#include <string>
#include <vector>

#include "lambent/color_table.h"
#include "lambent/material.h"

namespace lambent {

enum class Antialiasing {
    automatic,  // supersampled stills, and TAA in motion
    taa,
    none,
};
enum class Tonemap { neutral, aces, agx, none };

enum class ExposureMode {
    guarded,    // as manual, but light that would blow the picture out or leave it black is brought into range
    manual,     // ev as it stands
    automatic,  // meters the picture, then adds ev
};

struct ExposureSettings {
    ExposureMode mode = ExposureMode::guarded;
    float ev = 0.0f;          // at 0, radiance 1 is white; each step up doubles the brightness
    float adaptation = 0.5f;  // seconds in which metering in motion goes most of the way
};

enum class SkySource {
    automatic,  // the panorama or the faces if there are any, else the studio unless the scene has lights
    studio,
    none,
    color,
    procedural,  // the air, lit by the scene's first sun
};

enum class Studio {
    soft,    // a key light, a fill and a rim, before a graded backdrop
    bright,  // high key: even light in a white cove
    dark,    // low key: a small key and two strips, before black
};

struct SkySettings {
    SkySource source = SkySource::automatic;
    Asset<HdrImage> panorama;  // equirectangular, or a cube's faces in a cross, a row or a column
    float intensity = 1.0f;
    float reflection_intensity = 1.0f;
    float rotation = 0.0f;  // degrees about +Y
    CubeFaces faces;
    Vec3 color{1.0f};
    float haze = 1.0f;       // of the procedural sky; 1 is a clear day
    bool occlusion = false;  // trace rays to find what hides it
    bool sun = true;         // take a sun that the panorama shows out into a real one, which casts shadows
    Studio studio = Studio::soft;
    bool studio_floor = true;  // where the studio is a still's background, it has a ground
};

// Radiance from above and from below the horizon.
struct HemisphereSettings {
    Vec3 sky{0.0f};
    Vec3 ground{0.0f};
};

enum class FogMode { off, linear, exponential, exponential_squared };

// Fades meshes to one colour with their distance from the eye.
struct FogSettings {
    FogMode mode = FogMode::off;
    Vec3 color{0.6f};
    float density = 0.01f;  // per metre
    float start = 10.0f;    // metres, for linear fog
    float end = 60.0f;
};

// A medium that thins with height, and scatters the suns' light where no shadow falls.
struct HeightFogSettings {
    bool enabled = false;
    float density = 0.02f;  // per metre, at `height`
    float height = 0.0f;    // metres
    float falloff = 0.1f;   // per metre upwards
    Vec3 color{1.0f};       // the share of the light that it scatters and does not absorb
    float anisotropy = 0.5f;
    float ambient = 0.1f;  // radiance from all around
    float distance = 200.0f;
    int steps = 16;
};

// Draws at one size, and scales that to fit the picture.
struct FixedResolutionSettings {
    bool enabled = false;
    int width = 640;
    int height = 360;
    Filter filter = Filter::nearest;
    bool integer = false;
};

enum class ViewMode {
    lit,
    grid,
    light_count,
    cluster_index,
    light_colors,
    tiles,
    normals,
    first_cascade,
    cascades,
    point_shadows,
    wireframe,
    lit_wireframe,
    light_complexity,
    cluster_grid,
    depth_slices,
    light_coverage,
    albedo,
    roughness,
    metallic,
    shading_normals,
    occlusion,
    sky_specular,
    reflections,
    surfels,
    irradiance,
};

enum class BackgroundMode { sky, transparent, color };

struct BackgroundSettings {
    BackgroundMode mode = BackgroundMode::sky;
    Vec3 color{0.0f};  // encoded, 0 to 1: laid under the finished picture, so it comes out exactly
};

// A level plane that is not seen, but darkens the background where meshes keep light from it.
struct GroundSettings {
    bool enabled = false;
    bool fixed = false;   // else it lies at the lowest point of the scene
    double height = 0.0;  // metres, if it is fixed
    float opacity = 0.8f;
    float fade = 0.15f;       // the share of the picture, at each edge, over which the shadows fade out
    float reflection = 0.0f;  // the share of the scene's light that it mirrors
    float roughness = 0.1f;   // of that
};

enum class ShadowFilter { single, tent3, tent5, tent7 };

enum class ShadowMethod { maps, rays };

struct ShadowSettings {
    bool enabled = true;
    int cascades = 3;
    int resolution = 2048;
    float distance = 0.0f;  // metres; 0 reaches as far as the scene does
    float split = 0.8f;     // 0 spaces the cascades evenly, 1 logarithmically
    ShadowFilter filter = ShadowFilter::tent3;
    bool local = true;     // of point and spot lights
    int local_count = -1;  // how many of them at most; -1 is 1024 in a still, and 64 in motion
    int local_resolution = 1024;
    int local_atlas = 4096;
    ShadowMethod method = ShadowMethod::maps;
    int ray_lights = 4;    // that get rays; the others keep their maps
    int rays = 2;          // for each texel and each light that has a size
    bool economy = false;  // trace through transparent meshes coarsely, and finely only at their shadows' edges
};

enum class GeometryPath {
    automatic,
    indexed,  // whole meshes, drawn indirectly
    mesh,     // meshlets, culled by task shaders
    compute,  // meshlets, culled by a compute shader
};

struct GeometrySettings {
    GeometryPath path = GeometryPath::automatic;
    bool lod = true;
    float lod_error = 1.0f;  // pixels, or a shadow map's texels
    bool occlusion = true;
    bool depth_prepass = false;
    bool backface_culling = true;
    float point_size = 2.0f;   // pixels; of a point cloud, the least
    float point_scale = 1.0f;  // of a point cloud's points, against the width that closes its gaps
    float eye_dome = 1.0f;     // how strongly a point cloud with no normals is shaded by its depth
};

// Lines along creases and silhouettes, as CAD draws them.
struct EdgeSettings {
    bool enabled = false;
    Vec3 color{0.0f};
    int width = 1;        // pixels
    float angle = 30.0f;  // degrees; the least crease that is drawn
};

// For Encoding::pq, in nits.
struct Hdr10Settings {
    float paper_white = 203.0f;
    float peak = 1000.0f;
};

// Ambient occlusion.
struct SsaoSettings {
    bool enabled = true;
    float radius = 0.0f;  // metres; 0 suits the scene's size
    float intensity = 1.0f;
    float bias = 0.1f;    // the sine of the least elevation that occludes
    float direct = 0.0f;  // the share of it that lamps and suns get
};

enum class ReflectionMode {
    off,
    screen,
    rays,
    hybrid,  // the screen where it has the answer, and rays elsewhere
};

struct ReflectionSettings {
    ReflectionMode mode = ReflectionMode::off;
    float distance = 0.0f;   // metres; 0 suits the scene's size
    float thickness = 0.0f;  // metres; 0 suits the distance from the eye
    int steps = 96;
    float intensity = 1.0f;
    float blur = 1.0f;  // times what the roughness gives
    // For rays.
    float roughness = 0.7f;   // a rougher lobe takes the light that a diffuse one does
    int samples = 1;          // for each pixel and frame
    float budget = 1.0f;      // the share of the pixels that hybrid may trace
    HemisphereSettings miss;  // added to the sky
};

enum class RefractionMode { screen, rays };

struct RefractionSettings {
    RefractionMode mode = RefractionMode::screen;
    int crossings = 12;  // of transparent surfaces, by any ray that gathers light
};

enum class GiGather {
    automatic,  // surfels in motion. A still takes rays, or whole paths if it has every traced effect on.
    surfels,
    rays,  // the first bounce is traced for each pixel, and surfels give the later ones
};

// Bounced light.
struct GiSettings {
    bool enabled = false;
    GiGather gather = GiGather::automatic;
    int samples = 1;  // for each pixel and frame, also of the sky's occlusion
    int surfels = 32768;
    float cell_size = 0.0f;  // metres; 0 suits the scene's size and the distance from the eye
    bool lags = false;       // by a frame, so that a compute queue can trace surfels beside the rest
};

enum class TransparencyMethod {
    avboit,  // in order at each pixel, however the surfaces cross
    sorted,  // object by object, from far to near
};

struct TransparencySettings {
    TransparencyMethod method = TransparencyMethod::avboit;
    int cell_size = 8;  // pixels, of the volume that orders the layers between the nearest and the farthest
    int slices = 128;
    bool half_rate = true;  // shade those layers at every other pixel each way, if they have no textures
};

struct CsgSettings {
    int layers = 12;  // faces of receivers that a pixel has room for at first; the room grows when it must
};

struct BloomSettings {
    bool enabled = false;
    float intensity = 0.05f;  // the share of all light that is spread
    float spread = 0.65f;     // the share of that which each blur hands on to one twice as wide
};

// The defaults change nothing.
struct GradingSettings {
    float temperature = 6500.0f;  // kelvin; light of this colour comes out white
    float tint = 0.0f;            // above 0 is more magenta, below more green
    float contrast = 1.0f;        // about middle grey
    float saturation = 1.0f;
    float vignette = 0.0f;    // the share of the light that the corners lose
    Asset<ColorTable> table;  // applied last, after tone mapping

    bool operator==(const GradingSettings&) const = default;
};

struct DepthOfFieldSettings {
    bool enabled = false;
    float focus_distance = 0.0f;  // metres; 0 is the middle of the scene
    float aperture = 0.02f;       // metres across the lens
};

enum class RayBackend {
    automatic,
    query,     // the device's ray queries
    bvh,       // Lambent's own hierarchy, walked by a compute shader
    pipeline,  // the device's ray-tracing pipelines
};

struct RaySettings {
    RayBackend backend = RayBackend::automatic;
};

struct CausticSettings {
    bool enabled = false;
    int photons = 131072;  // in a frame
};

// Follows light along whole paths, in place of rasterising. A pixel takes at most Settings::samples of them.
struct PathTracingSettings {
    bool enabled = false;
    float noise = 0.005f;  // a part of the picture is done once its error is this share of white; 0 takes every sample
    int bounces = 32;
    float clamp = 100.0f;  // the most exposed radiance that bounced light adds to one sample; 0 is no limit
};

// What takes the grain out of a still whose light is traced.
enum class Denoising {
    automatic,  // Open Image Denoise, or where that is not installed, the filter
    filter,     // Lambent's own
    none,
};

// Within a layer.
enum class Order2d {
    depth,   // from far to near, then by age
    height,  // at one depth, what is lower in the picture covers what is higher
};

// 2D scenes.
struct Scene2dSettings {
    Vec3 ambient{1.0f};
    int shadow_taps = 5;
    Order2d order = Order2d::depth;
};

enum class Shading { automatic, forward, deferred };

// What takes the place of the built-in shaders, where neither a mesh nor its material has one.
struct ShaderSettings {
    Asset<Shader> mesh;
    Asset<Shader> points;
    Asset<Shader> lines;
    Asset<Shader> sky;
    Parameters parameters;  // of all of them
    Asset<Shader> sprite;   // for all that is 2D
    Asset<Shader> ui;

    bool operator==(const ShaderSettings&) const = default;
};

struct PhysicsSettings {
    Vec3 gravity{0.0f, -9.81f, 0.0f};  // metres a second squared
    float rate = 60.0f;                // steps a second
    float units_per_meter = 1.0f;      // for a scene in pixels; lengths and speeds of components are in its units
};

// A name for keys, buttons and axes, as docs/player.md lists them. "-left_x" is that axis reversed.
struct Action {
    std::string name;
    std::vector<std::string> inputs;
    std::vector<std::string> opposite;  // these count against it, when it is read as an axis

    bool operator==(const Action&) const = default;
};

struct InputSettings {
    std::vector<Action> actions;
};

struct WindowSettings {
    std::string title;  // empty is the file's name
    bool vsync = true;
    bool full_screen = false;
    bool hdr10 = true;  // where the display offers it
    bool locks_cursor = false;
};

struct Settings {
    Antialiasing antialiasing = Antialiasing::automatic;
    int samples = 16;
    float noise = 0.0f;  // a rasterised still is done once its error is this share of white; 0 takes every sample
    float render_scale = 1.0f;  // of what is drawn, under TAA
    int anisotropy = 0;         // 0 is 8 on a GPU, and 1 on a CPU
    int seed = 0;
    int tile_size = 0;  // pixels; 0 draws in tiles only what is too large for one piece
    ExposureSettings exposure;
    Tonemap tonemap = Tonemap::neutral;
    Encoding encoding = Encoding::srgb;
    Hdr10Settings hdr10;
    Vec3 ambient{0.0f};
    HemisphereSettings hemisphere;
    SkySettings sky;
    BackgroundSettings background;
    GroundSettings ground;
    ShadowSettings shadows;
    GeometrySettings geometry;
    Shading shading = Shading::automatic;
    ShaderSettings shaders;
    FogSettings fog;
    HeightFogSettings height_fog;
    SsaoSettings ssao;
    ReflectionSettings reflections;
    RefractionSettings refraction;
    GiSettings gi;
    TransparencySettings transparency;
    CsgSettings csg;
    RaySettings rays;
    CausticSettings caustics;
    PathTracingSettings path_tracing;
    BloomSettings bloom;
    GradingSettings grading;
    DepthOfFieldSettings depth_of_field;
    FixedResolutionSettings fixed_resolution;
    Scene2dSettings scene_2d;
    bool lighting_3d = true;  // else meshes are lit as sprites are
    ViewMode view = ViewMode::lit;
    PhysicsSettings physics;
    WindowSettings window;
    Denoising denoiser = Denoising::automatic;
    EdgeSettings edges;
    InputSettings input;
};

enum class Quality {
    fast,       // rasterised
    high,       // with rays
    reference,  // path-traced
};

// Changes the settings that make up a quality, and leaves the others.
void apply_quality(Settings& settings, Quality quality);

struct KeyDescription {
    std::string key;
    std::string text;  // its values, unit, default and meaning
};

// Every key that Scene::assign takes for a setting.
std::vector<KeyDescription> describe_settings();
// Every `component.field` that it takes after an entity's name.
std::vector<KeyDescription> describe_components();

}  // namespace lambent
