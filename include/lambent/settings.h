// How a scene is drawn. `lambent settings` gives each field's key, range and meaning.
#pragma once

#include <string>
#include <vector>

#include "lambent/image.h"

namespace lambent {

enum class Antialiasing { automatic, none };
enum class Tonemap { neutral, aces, agx, none };
enum class Encoding { srgb, gamma22 };

enum class ExposureMode {
    guarded,    // as manual, unless the picture would be blown out or black: then it meters, with a warning
    manual,     // ev as it stands
    automatic,  // meters the picture, then adds ev
};

struct ExposureSettings {
    ExposureMode mode = ExposureMode::guarded;
    float ev = 0.0f;  // at 0, radiance 1 is white; each step up doubles the brightness
};

enum class SkySource {
    automatic,  // the panorama if there is one, else the studio unless the scene has lights
    studio,
    none,
};

struct SkySettings {
    SkySource source = SkySource::automatic;
    Asset<HdrImage> panorama;
    float intensity = 1.0f;
};

enum class BackgroundMode { sky, transparent, color };

struct BackgroundSettings {
    BackgroundMode mode = BackgroundMode::sky;
    Vec3 color{0.0f};  // encoded, 0 to 1: laid under the finished picture, so it comes out exactly
};

enum class ShadowFilter { single, tent3, tent5, tent7 };

struct ShadowSettings {
    bool enabled = true;
    int cascades = 3;
    int resolution = 2048;
    float distance = 0.0f;  // metres; 0 reaches as far as the scene does
    float split = 0.8f;     // 0 spaces the cascades evenly, 1 logarithmically
    ShadowFilter filter = ShadowFilter::tent3;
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
    float point_size = 2.0f;  // pixels
};

struct Settings {
    Antialiasing antialiasing = Antialiasing::automatic;
    int samples = 16;
    int anisotropy = 1;
    ExposureSettings exposure;
    Tonemap tonemap = Tonemap::neutral;
    Encoding encoding = Encoding::srgb;
    Vec3 ambient{0.0f};
    SkySettings sky;
    BackgroundSettings background;
    ShadowSettings shadows;
    GeometrySettings geometry;
};

struct KeyDescription {
    std::string key;
    std::string text;  // its values, unit, default and meaning
};

// Every key that Scene::assign takes for a setting.
std::vector<KeyDescription> describe_settings();
// Every `component.field` that it takes after an entity's name.
std::vector<KeyDescription> describe_components();

}  // namespace lambent
