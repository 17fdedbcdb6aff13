// Block compression: each function decodes the 4x4 texels of one block. Every bit pattern decodes to something.
// The formats are defined by the Khronos Data Format Specification 1.4.
#pragma once

#include <array>
#include <cstdint>

#include "lambent/image.h"

namespace lambent {

using BlockTexels = std::array<Rgba8, 16>;  // row by row

// Blocks of 8 bytes. BC4 gives (R, 0, 0, 255). The signed formats map -1 to 0 and 1 to 255.
BlockTexels decode_bc1(const std::uint8_t* block);
BlockTexels decode_bc4(const std::uint8_t* block);
BlockTexels decode_signed_bc4(const std::uint8_t* block);

// Blocks of 16 bytes. BC5 gives (R, G, 0, 255).
BlockTexels decode_bc2(const std::uint8_t* block);
BlockTexels decode_bc3(const std::uint8_t* block);
BlockTexels decode_bc5(const std::uint8_t* block);
BlockTexels decode_signed_bc5(const std::uint8_t* block);
BlockTexels decode_bc7(const std::uint8_t* block);
BlockTexels decode_uastc(const std::uint8_t* block);

}  // namespace lambent
