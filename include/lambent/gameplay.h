// The components that only a running Game acts on. docs/player.md describes them.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "lambent/math.h"

namespace lambent {

using ScriptValues = std::map<std::string, std::variant<bool, double, std::string, std::vector<double>>>;

// Runs a Lua file of the project for the entity.
struct Script {
    std::filesystem::path file;
    ScriptValues values;  // it starts with these as its table `values`
};

enum class BodyKind {
    fixed,
    kinematic,  // goes where its Transform is put, and pushes what is in the way
    dynamic,
};

// How the entity's Collider moves. With no Collider it has the default one.
struct Body {
    BodyKind kind = BodyKind::dynamic;
    float mass = 1.0f;  // kilograms
    float gravity_scale = 1.0f;
    float damping = 0.0f;  // per second
    float angular_damping = 0.05f;
    bool turns = true;
    bool planar = false;      // it stays in its XY plane
    bool continuous = false;  // it is swept, so that however fast it is it passes through nothing

    // Physics keeps these up to date, and takes any change of them.
    Vec3 velocity{0.0f};
    Vec3 angular_velocity{0.0f};  // degrees a second, about the world's axes

    bool operator==(const Body&) const = default;
};

enum class ColliderShape {
    automatic,  // the entity's Shape; else mesh, or convex for a dynamic body
    box,
    sphere,
    capsule,
    convex,  // the hull of the meshes here and below
    mesh,    // their triangles
};

// Makes the entity solid, at its scale. With no Body it is fixed.
struct Collider {
    ColliderShape shape = ColliderShape::automatic;
    Vec3 size{1.0f};  // of a box
    float radius = 0.5f;
    float height = 1.0f;  // of a capsule's straight part
    Vec3 offset{0.0f};
    bool trigger = false;  // it tells of contacts, and stops nothing
    float friction = 0.5f;
    float restitution = 0.0f;

    bool operator==(const Collider&) const = default;
};

// An upright capsule around the entity that walks, falls, climbs steps, rides platforms and pushes bodies.
// Its rotation is left to whoever steers it.
struct Character {
    float radius = 0.3f;
    float height = 1.2f;  // of the straight part
    float step_height = 0.3f;
    float max_slope = 50.0f;  // degrees
    float strength = 200.0f;  // newtons
    float gravity_scale = 1.0f;
    bool planar = false;

    Vec3 walk{0.0f};              // the level velocity that it tries for
    float vertical_speed = 0.0f;  // setting it jumps
    bool on_ground = false;

    bool operator==(const Character&) const = default;
};

struct Sound {
    std::filesystem::path file;  // WAV, OGG or FLAC
    float volume = 1.0f;
    float pitch = 1.0f;
    bool loop = false;
    bool positioned = true;  // else it is heard as it was recorded, as music is
    float near = 1.0f;       // beyond this distance, its amplitude falls as one over the distance

    // The game keeps these up to date, and takes any change of them.
    bool playing = true;
    double time = 0.0;  // seconds into the file
};

// Sounds are heard from the scene's first, or else from its camera.
struct Listener {
    float volume = 1.0f;
};

}  // namespace lambent
