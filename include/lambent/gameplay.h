// The components that only a running Game acts on. docs/player.md describes them.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "lambent/entity.h"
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

// How the entity's Collider moves, together with those below it that have no nearer Body. With none it has the default.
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
    std::string layer = "default";
    std::vector<std::string> ignores;  // the layers that it passes through
    bool senses_static = false;        // of a trigger: it also tells of colliders that never move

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
    Vec3 velocity{0.0f};  // how it really moved in the last step

    std::string layer = "default";  // as a Collider's
    std::vector<std::string> ignores;

    bool operator==(const Character&) const = default;
};

enum class JointKind { fixed, hinge, slider, ball, distance };
enum class Motor { off, speed, position };

// Joins the nearest body at or above the entity to another, as they stand when it is made. Its position is a hinge's
// degrees about the axis, a slider's metres along it, a ball's degrees away from it, or the distance of the anchors.
struct Joint {
    JointKind kind = JointKind::hinge;
    Entity other;  // none is the world
    Vec3 anchor{0.0f};
    Vec3 axis{0.0f, 1.0f, 0.0f};
    Vec3 other_anchor{0.0f};  // of a distance joint, in the other's space

    bool limited = false;  // else a distance joint keeps its length, and the others move freely
    float min = -90.0f;
    float max = 90.0f;

    Motor motor = Motor::off;  // of a hinge or a slider
    float target = 0.0f;       // the position, or its change in a second
    float strength = 100.0f;   // the most newtons, or newton metres

    bool collides = false;  // the two with each other
    float position = 0.0f;  // physics keeps it up to date

    bool operator==(const Joint&) const = default;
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
