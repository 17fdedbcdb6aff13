// For devices that lack the scalar block layout, or that bind few buffers.
#pragma once

#include "gpu/spirv/module.h"

namespace lambent::gpu::spirv {

// The storage buffers of this set are arrays that the host writes for each frame. Their bindings are below 16.
inline constexpr Word upload_set = 3;
inline constexpr Word most_uploads = 16;

// Makes every block a plain array of words, which is valid in any layout, and reads and writes it at the offsets that
// its type had. The buffers of the upload set become one, `upload_words`. The uniform block `upload_places` has a uvec4
// for each of their bindings: its first word there, and its length in words. No block may hold a 64-bit value.
std::vector<Word> with_flat_blocks(Words words);

}  // namespace lambent::gpu::spirv
