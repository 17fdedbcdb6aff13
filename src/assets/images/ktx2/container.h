// The parts of a KTX 2.0 file that describe its first image.
#pragma once

#include "core/files.h"
#include "lambent/math.h"

namespace lambent::ktx2 {

enum class Supercompression : std::uint32_t { none, basis_lz, zstandard, zlib };

// From the Data Format Descriptor.
struct Descriptor {
    std::uint32_t color_model = 0;
    bool is_premultiplied = false;
    std::vector<std::uint32_t>
        channel_ids;  // one for each sample, and at least one; the colour model gives their meaning
};

// Its views are into the file's bytes.
struct Container {
    std::uint32_t vk_format = 0;
    Size size;
    Supercompression supercompression = Supercompression::none;
    Descriptor descriptor;
    std::string_view orientation;        // KTXorientation, or empty
    std::string_view swizzle;            // KTXswizzle, or empty
    ByteSpan global_data;                // of the supercompression
    ByteSpan top_level;                  // as stored
    std::uint64_t inflated_length = 0;   // that the top level claims
    std::uint64_t top_level_images = 0;  // layers, faces and depth slices
    std::uint64_t all_images = 0;        // the same, over all levels
};

// Checks that every part of the file lies within it.
Container read_container(ByteSpan file);

}  // namespace lambent::ktx2
