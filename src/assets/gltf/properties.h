// Where glTF keeps each number of a material, a light and a camera. The reader and KHR_animation_pointer share these.
#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <string_view>

#include "assets/gltf/document.h"
#include "core/text.h"
#include "lambent/components.h"
#include "lambent/material.h"

namespace lambent::gltf {

// How a JSON value becomes a field's: `count` of its numbers from `first` on, as value * factor + shift, clamped.
// Exporters write colours of 1.00001 and worse, and those files should open.
struct Conversion {
    float min = 0.0f;
    float max = std::numeric_limits<float>::max();
    std::size_t first = 0;
    float factor = 1.0f;
    float shift = 0.0f;
};

template <class Owner>
struct Property {
    std::string_view path;
    std::string_view field;
    std::span<float> (*numbers)(Owner&);
    Conversion conversion;
};

struct TextureProperty {
    std::string_view path;
    std::string_view field;
    Texture Material::* texture;
};

std::span<const Property<Material>> material_properties();
std::span<const Property<Texture>> texture_transform_properties();
std::span<const Property<Light>> light_properties();
std::span<const Property<Camera>> camera_properties();
std::span<const TextureProperty> texture_properties();

void read_numbers(const Json& value, const Conversion& conversion, std::span<float> out);

template <class Owner>
void read_properties(const Json& source, std::span<const Property<Owner>> properties, Owner& owner) {
    for (const Property<Owner>& property : properties) {
        within(property.path,
               [&] { read_numbers(follow(source, property.path), property.conversion, property.numbers(owner)); });
    }
}

}  // namespace lambent::gltf
