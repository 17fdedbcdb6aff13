// Writing Collada files.
#pragma once

#include <string>

namespace lambent::test {

// A <source> with that many numbers to an element.
std::string collada_source(std::string_view id, int stride, std::string_view numbers);
std::string collada_names(std::string_view id, std::string_view names);
// A <geometry>. `primitives` may refer to its vertices as #v.
std::string collada_geometry(std::string_view id, std::string_view positions, std::string_view primitives);
// An <animation> of one channel. `more` is further inputs of its sampler.
std::string collada_animation(std::string_view target, std::string_view times, int stride, std::string_view values,
                              std::string_view interpolation = "LINEAR", std::string_view more = "");
// `libraries` follow the root element's start, and `nodes` make up the scene.
std::string collada_file(std::string_view libraries, std::string_view nodes);

// With something of nearly every library, for fuzzing to start from.
std::string rich_collada();

}  // namespace lambent::test
