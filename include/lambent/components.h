// What an entity can have, besides a Transform, a Shape and a Material.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lambent/entity.h"
#include "lambent/geometry.h"
#include "lambent/image.h"
#include "lambent/model.h"
#include "lambent/shader.h"

namespace lambent {

// Hides what an entity and all below it draw, and their lights.
struct Visibility {
    bool visible = true;
};

enum class Projection {
    perspective,
    orthographic,
    pixels,           // orthographic, with a unit for each pixel; it sees all that is before it or behind
    equirectangular,  // all round: longitude runs across the picture, and latitude up it
    fisheye,          // a circle, in which the distance from the middle is the angle from the axis
};

struct Camera {
    Projection projection = Projection::perspective;
    float fov = 40.0f;        // degrees, vertical
    float height = 2.0f;      // metres, of an orthographic view
    float near = 0.0f;        // metres; 0 fits the scene
    float far = 0.0f;         // metres; 0 fits the scene
    int texture_width = 512;  // of its picture, where a Texture shows it
    int texture_height = 512;
    float zoom = 1.0f;  // pixels for each unit, of a view in pixels
    // In place of the field of view, as OpenCV has them: fx, fy, cx and cy in pixels, where the first pixel's centre is
    // (0, 0). They hold for one size of picture.
    Vec4 intrinsics{0.0f};
    std::vector<float> distortion;  // k1, k2, p1, p2, k3, k4, k5, k6, or the first of them
    float fisheye_fov = 180.0f;     // degrees across the circle, which fits the picture's shorter side
    float shutter = 0.0f;           // seconds for which it is open, which blurs what moves

    bool is_panoramic() const { return projection >= Projection::equirectangular; }
};

// Makes the entity, with all the meshes below it, one object of the id channel.
struct Annotation {
    std::string category;
};

enum class LightKind { sun, point, spot, rectangle, disc };

struct Light {
    LightKind kind = LightKind::sun;
    Vec3 color{1.0f};
    float intensity = 1.0f;    // lux for a sun, nits for a rectangle or a disc, else candela
    float range = 0.0f;        // metres; 0 reaches as far as the light can be seen
    float inner_angle = 0.0f;  // degrees from a spot's axis
    float outer_angle = 45.0f;
    bool casts_shadows = true;
    int shadow_resolution = 0;    // texels; 0 takes the settings'
    float angular_radius = 0.0f;  // of a sun, in degrees. With these two, traced shadows have soft edges.
    float source_radius = 0.0f;   // of a lamp, in metres
    Vec2 size{1.0f};              // metres across a rectangle or a disc, along X and Y
    bool visible = false;         // the camera sees such a one
};

// Draws geometry, one part for each material slot.
struct Mesh {
    std::vector<std::shared_ptr<const Geometry>> parts;
    // For each slot, an entity that has a Material. A slot without one takes this entity's own, or else the default.
    std::vector<Entity> materials;
    std::vector<float> morph_weights;
    bool casts_shadows = true;
    bool receives_shadows = true;
    bool receives_lights = true;  // else it shows its base colour as it is
    bool receives_sky = true;     // and probes
    Asset<Shader> shader;         // takes the place of its materials' shaders
    Parameters overrides;         // of the shaders' parameters, for this entity alone
    bool receives_decals = true;
};

// Makes the entity's flat mesh reflect the scene. Lit, it reflects as much as its material would of the sky. Unlit, it
// shows the reflection times its base colour.
struct Mirror {
    Vec3 normal{0.0f};              // in the mesh's space; zero takes that of its first triangle
    float resolution_scale = 1.0f;  // of the reflection, against the view's
};

enum class ProbeUpdate { on_load, on_move, interval, manual };

// Inside a box, surfaces reflect what is seen from the entity, as if it were painted on the box's walls.
struct ReflectionProbe {
    Vec3 size{0.0f};              // metres; it must be given
    Vec3 offset{0.0f};            // of the box's middle from the entity
    float blend_distance = 1.0f;  // metres outside the box, over which it fades out
    int priority = 0;             // a higher one covers a lower; equal ones blend by distance
    float intensity = 1.0f;

    // With either of these nothing is captured. They are as those of SkySettings.
    Asset<HdrImage> panorama;
    CubeFaces faces;

    ProbeUpdate update = ProbeUpdate::on_load;
    float interval = 1.0f;  // seconds
    int resolution = 128;   // pixels along a face
    int captures = 0;       // any change asks for a new capture; a manual probe has none while it is 0

    void refresh() { ++captures; }
};

enum class EmitterShape { point, sphere, box, disc };

// Throws particles along its +Y. They face the eye, and have the entity's Material, or else are soft white discs.
struct Emitter {
    EmitterShape shape = EmitterShape::point;
    Vec3 size{1.0f};              // of the shape
    float rate = 50.0f;           // each second
    int burst = 0;                // at the start
    float burst_interval = 0.0f;  // seconds; 0 bursts once
    double start = 0.0;           // in the scene's time
    float duration = 0.0f;        // seconds; 0 goes on
    bool prewarm = true;          // one that starts at 0 and goes on has always run
    int seed = 0;

    Vec2 lifetime{2.0f};      // seconds: each particle's is between these two
    Vec2 speed{1.0f};         // likewise
    float spread = 20.0f;     // degrees from +Y
    Vec3 force{0.0f};         // an acceleration, in the world
    float drag = 0.0f;        // per second
    float turbulence = 0.0f;  // metres that it wanders
    float spin = 0.0f;        // degrees a second, at most
    bool follows = false;     // the particles move with the entity, instead of staying behind

    // These run evenly over a particle's life, as do the frames of its sprite, row by row.
    std::vector<Vec4> colors{Vec4(1.0f), Vec4(1.0f, 1.0f, 1.0f, 0.0f)};
    std::vector<float> sizes{0.1f};
    int columns = 1;
    int rows = 1;

    bool additive = false;
    bool lit = false;
    float softness = 0.5f;  // of its size: it fades over that much before a surface
};

enum class CutterShape { plane, box, sphere, capsule, cylinder, custom };
enum class CutOperation {
    subtract,   // takes away what is inside the shape
    intersect,  // takes away what is outside it
};

// Cuts the receivers of its group as they are drawn. It is not seen itself, and cuts nothing while it is hidden.
struct Cutter {
    CutterShape shape = CutterShape::plane;  // centred and upright as a Shape is; a plane holds all above it
    CutOperation operation = CutOperation::subtract;
    std::string group = "default";
    Vec3 size{1.0f};  // of a box, and of the box that a custom shape stays in
    float radius = 0.5f;
    float height = 1.0f;   // of a cylinder, and of a capsule's straight part
    Asset<Shader> shader;  // of a custom shape: float shape(vec3 p), a signed distance
    Parameters parameters;
};

// Lets cutters cut the entity's mesh, and the meshes below it that have no nearer Receiver.
struct Receiver {
    std::vector<std::string> groups{"default"};
    bool capped = true;   // a closed mesh shows a face where it is cut
    Entity cap_material;  // an entity that has a Material; the default is the mesh's own
};

// Projects the entity's Material down its Y axis, onto the meshes inside a box.
struct Decal {
    Vec3 size{1.0f};
    float max_angle = 75.0f;  // degrees; a surface that is steeper to the projection takes none of it
    int order = 0;            // a higher one lies on top; among equals, the newer
};

// Binds the entity's mesh to joints, which alone then place it.
struct Skin {
    std::vector<Entity> joints;
    std::vector<Mat4> inverse_binds;
};

struct Instance {
    DVec3 translation{0.0};
    Quat rotation{1.0f, 0.0f, 0.0f, 0.0f};
    Vec3 scale{1.0f};
    Vec4 color{1.0f};                     // multiplies the base colour and alpha
    Vec4 region{0.0f, 0.0f, 1.0f, 1.0f};  // the offset and size of the part of a texture that UV set 0 covers

    bool operator==(const Instance&) const = default;
};

// Draws the entity's mesh once for each item, placed in the entity's own space.
struct Instances {
    std::vector<Instance> items;
    bool include_children = true;  // repeat the meshes below the entity too, such as those of a whole model
};

// Of a model's coordinates. `file` takes what its format states, or else +Y and metres.
enum class UpAxis { file, x, y, z, minus_y };
enum class Units { file, mm, cm, m, in, ft };

// Unfolds a model below the entity: an entity for each node and for each material.
struct ModelInstance {
    Asset<Model> model;
    std::string scene;    // a name or an index; empty is the file's default
    std::string variant;  // of its materials; empty is the file's default
    // For formats that do not state them.
    UpAxis up = UpAxis::file;
    Units units = Units::file;
    float smooth = 0.0f;  // degrees; faces with no normals are smoothed where they meet at less than that
};

// A scene file that others link to.
struct PrefabFile;
Asset<PrefabFile> load_prefab(const std::filesystem::path& file);

// Copies a prefab's entities below the entity. When `file` changes they follow it, and keep what was changed in them.
struct Prefab {
    Asset<PrefabFile> file;
};

struct BlendPoint {
    std::string clip;
    float at = 0.0f;  // the value of Animator::parameter at which it plays alone

    bool operator==(const BlendPoint&) const = default;
};

// A clip that is laid over the pose.
struct AnimationLayer {
    std::string clip;
    std::string bone;  // it moves only that node and those below it; empty is all
    float weight = 1.0f;
    double time = 0.0;
    float speed = 1.0f;
    bool loop = true;

    bool operator==(const AnimationLayer&) const = default;
};

// Poses the entity's ModelInstance. Scene::advance moves it on.
struct Animator {
    std::string clip;   // a name or an index; empty plays every clip that does not fight with an earlier one
    double time = 0.0;  // seconds
    float speed = 1.0f;
    bool loop = true;  // else the last pose holds

    std::string fading_clip;
    double fading_time = 0.0;
    float fading_weight = 0.0f;  // the share of the pose that fading_clip still has
    float fade_seconds = 0.0f;

    // These play where the clip is empty: the two nearest to the parameter, in step. Time is then that of the longest.
    std::vector<BlendPoint> blend;
    float parameter = 0.0f;
    std::vector<AnimationLayer> layers;
    // A node whose level travel moves the entity, and not the pose. It steers a Character at or above the entity.
    std::string root_motion;

    // Starts a clip, and fades the present one out over that many seconds.
    void cross_fade(std::string next_clip, float seconds);
};

}  // namespace lambent
