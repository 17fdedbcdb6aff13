// The generated scenes. Each has a camera, and is the same on every run and every machine.
#pragma once

#include <array>
#include <random>

#include "lambent/lambent.h"

namespace lambent::bench {

// Rows of spheres, a row for each kind of material, under the studio sky.
Scene material_study();
// Seen from the street, under a sun. More buildings reach further at the same density.
Scene city(int buildings);
// A hundred boulders of 30,000 triangles, most of them far away.
Scene boulders();
// Forty overlapping blended panes.
Scene panes();
// Five hundred skinned characters, each at its own place in a walk.
Scene crowd();
// Polished spheres on a polished floor, with no effects but those that these settings turn on.
Scene gallery(std::initializer_list<std::pair<const char*, const char*>> settings);
// The same under a sun, with every other sphere of glass.
Scene glassware(std::initializer_list<std::pair<const char*, const char*>> settings);
// The same with no effects, and with a plane and a drill through its spheres.
Scene cut_gallery();
// A hundred thousand sparks, blended.
Scene fountain();
// A floor with pillars, under that many coloured lamps. Each point of it is in reach of about ten.
Scene lamps(int count, bool cast_shadows);
// Gaussian splats with harmonics of degree 3. More of them cover the same surfaces more finely.
Scene splats(std::size_t count);

// Animated sprites of 8 by 8 pixels, all on screen.
Scene sprites(int count);
// A square map of tiles of 16 by 16 pixels.
Scene tiles(int side);
// Such a floor under 2D lights of range 200, among small squares that cast shadows.
Scene torches(int count, int occluders);
// Adds a panel of text and controls in each corner.
Scene with_hud(Scene scene);

// A figure of 2,160 triangles and 12 joints, with a clip in which it walks on the spot.
Asset<Model> walking_character();

// Saves a shader several times, and prints how long each took to show.
void time_reloads(const RendererOptions& options);
// Prints what thumbnails cost the command line, in one process and in one each.
void time_thumbnails(const RendererOptions& options);
// Prints how long one step of a learning agent takes.
void time_agent(const RendererOptions& device);
// Prints how many small views of one scene are drawn in a second.
void time_views(const RendererOptions& device);
// Prints how long so many copies of a prefab take to load, to save, and to follow an edit.
void time_prefabs(int count);
// Prints how long a step takes for so many bodies, in swinging chains of ten.
void time_joints(int count);

// Casts rays into a scene on each back end, and prints their rates and the times to build and refit.
void time_rays(const char* name, Scene (*make)(), const RendererOptions& options);

// The standard fixes what the engine gives, but not what its distributions do.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    float between(float low, float high) { return glm::mix(low, high, static_cast<float>(engine_() >> 8) * 0x1p-24f); }
    Vec3 between(const Vec3& low, const Vec3& high) {
        return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
    }
    std::size_t below(std::size_t count) { return engine_() % count; }

private:
    std::mt19937 engine_;
};

// A square of ground around the origin, a sun with shadows and a dim sky.
void add_outdoors(Scene& scene, float side);

}  // namespace lambent::bench
