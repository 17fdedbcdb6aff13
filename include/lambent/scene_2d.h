// The components of 2D scenes. Each lies in its entity's XY plane, with +Y up. docs/2d.md describes them.
#pragma once

#include <vector>

#include "lambent/scene.h"

namespace lambent {

// Cuts the textures of the entity's Material into frames, which are numbered row by row from 0.
struct Atlas {
    int columns = 1;
    int rows = 1;
    int margin = 0;             // texels around the grid
    int spacing = 0;            // texels between its frames
    std::vector<Vec4> regions;  // instead of a grid: each frame's left, top, width and height, in texels
};

// What Sprite, Tilemap, Polygon, Lines and Points have in common:
//   material  an entity that has a Material, and perhaps an Atlas; the default is the entity itself
//   color     linear; it multiplies the material's
//   layer     a higher one covers a lower

struct Sprite {
    Entity material;
    Vec4 color{1.0f};
    int layer = 0;
    Vec2 size{0.0f};   // 0 is a unit for each texel, or keeps the frame's shape if the other side is given
    Vec2 pivot{0.5f};  // the point that lies at the entity, from 0,0 at the top left to 1,1
    bool flip_x = false;
    bool flip_y = false;
    bool additive = false;

    int frame = 0;
    int frame_count = 1;  // that play, starting with `frame`
    float frame_rate = 10.0f;
    bool loop = true;    // else the last frame holds
    double start = 0.0;  // in the scene's time
};

// Its top left corner lies at the entity.
struct Tilemap {
    Entity material;
    Vec4 color{1.0f};
    int layer = 0;
    Vec2 tile_size{0.0f};  // 0 is a unit for each texel of the first frame
    int columns = 1;
    std::vector<int> tiles;  // frames, row by row from the top; -1 is none
};

// Convex or not, but its outline may not cross itself. Textures cover its bounding box.
struct Polygon {
    Entity material;
    Vec4 color{1.0f};
    int layer = 0;
    std::vector<Vec2> points;
};

enum class LinePath { open, closed, pairs };

// With round ends and joins.
struct Lines {
    Entity material;
    Vec4 color{1.0f};
    int layer = 0;
    std::vector<Vec2> points;
    float width = 1.0f;
    LinePath path = LinePath::open;
};

struct Points {
    Entity material;
    Vec4 color{1.0f};
    int layer = 0;
    std::vector<Vec2> points;
    float width = 1.0f;
    bool round = true;
};

// Adds color * intensity * (1 - distance / range) ^ falloff, with the distance taken in the world's XY plane.
struct Light2d {
    Vec3 color{1.0f};
    float intensity = 1.0f;
    float range = 200.0f;
    float falloff = 1.0f;
    float height = 0.0f;  // over what it lights; at 0 normals do not count
    bool casts_shadows = true;
    float shadow_softness = 2.0f;  // texels to each side of an edge
    float shadow_bias = 0.01f;     // of the range
    int shadow_resolution = 512;   // texels around the light
};

// Blocks 2D lights. With no points it takes the outline of the entity's Polygon, Sprite or Tilemap.
struct Occluder {
    std::vector<Vec2> points;
    bool closed = true;
    bool lit_inside = false;  // a closed outline's shadow starts at its far side
    std::vector<int> tiles;   // the frames of a Tilemap that block; with none, all do
};

// A scene that is in memory, and the file that it came from, if any.
struct SharedScene {
    std::shared_ptr<Scene> data;
    std::filesystem::path file;

    bool operator==(const SharedScene& other) const { return data == other.data; }
};

// Lays the picture of another scene over this one's. That has its own camera, settings and UI, and moves on in time
// with this one. A later layer covers an earlier.
struct SceneLayer {
    SharedScene scene;
};

}  // namespace lambent
