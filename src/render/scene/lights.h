#pragma once

#include "core/math.h"
#include "lambent/scene.h"

namespace lambent {

// A light in the world. place_light() alone knows the kinds of light: all else goes by these members.
struct PlacedLight {
    // Degrees from the axis, between which the light fades out.
    struct Cone {
        float inner = 0.0f;
        float outer = 0.0f;
    };

    // An area light's, which shines to one side.
    struct Face {
        glm::mat2x3 half_axes{0.0f};
        bool is_disc = false;

        float area() const { return (is_disc ? pi : 4.0f) * length(half_axes[0]) * length(half_axes[1]); }
        bool operator==(const Face&) const = default;
    };

    Entity entity;  // none for the sun of a panorama
    Light light;    // an area light's intensity is here in candela, along its axis
    DVec3 position{0.0};
    Vec3 direction{0.0f};      // in which the light travels
    bool is_distant = false;   // a sun; the others are lamps
    std::optional<Cone> cone;  // none if it shines all round
    float size = 0.0f;         // of its source: a sun's sine of its angular radius, or a lamp's radius
    std::optional<Face> face;

    // Whether it can light nothing beyond its range.
    bool is_bounded() const { return !is_distant && light.range > 0.0f; }
};

PlacedLight place_light(const Scene& scene, Entity entity);

}  // namespace lambent
