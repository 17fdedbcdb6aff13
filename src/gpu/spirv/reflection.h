#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gpu/resources.h"

namespace lambent::gpu {

enum class Stage { vertex, task, mesh, fragment, compute, ray_generation, ray_hit, ray_miss };

constexpr std::uint32_t bit_of(Stage stage) {
    return 1u << std::to_underlying(stage);
}

struct ShaderVariable {
    enum class Kind { uniforms, storage_buffer, texture, storage_image, acceleration };

    std::string name;
    std::uint32_t set = 0;
    std::uint32_t binding = 0;
    Kind kind = Kind::texture;
    Format blank_format = Format::rgba8;  // of an image that can stand in for it
    std::uint32_t stages = 0;             // bit_of each that uses it
    bool may_be_read = true;
    bool may_be_written = false;

    bool is_image() const { return kind == Kind::texture || kind == Kind::storage_image; }
};

struct ShaderConstant {
    std::string name;
    std::uint32_t id = 0;
    std::uint32_t initial = 0;
};

struct ShaderInterface {
    Stage stage = Stage::compute;
    std::vector<ShaderVariable> variables;  // the descriptors that its code uses
    std::vector<ShaderConstant> constants;
    std::vector<std::string> declared;  // the names of all its descriptors, used or not
};

// The SPIR-V must be valid, and have its names.
ShaderInterface reflect(std::span<const std::uint32_t> words);

}  // namespace lambent::gpu
