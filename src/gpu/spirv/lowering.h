// Brings a module of the baseline down to what WebGPU has, and so to what naga, wgpu's translator, reads.
#pragma once

#include "gpu/resources.h"
#include "gpu/spirv/module.h"

namespace lambent::gpu::spirv {

// The push constants become a uniform block of this name, in the textures' set.
inline constexpr std::string_view pushed_block = "pushed_constants";
std::vector<Word> with_push_constants_bound(Words words, Word set);
// Likewise gl_DrawID, which is the block's first word.
inline constexpr std::string_view draw_index_block = "draw_index";
std::vector<Word> with_draw_index_bound(Words words, Word set);

// A texture's sampler is bound by itself, this far after it.
inline constexpr Word sampler_offset = 100;
// For a module whose blocks are flat. It has those values for its constants, by id, and samplers of their own. Its clip
// space has y upwards. It inverts no matrix and takes no outer product but by arithmetic, as Metal and HLSL cannot.
std::vector<Word> lowered(Words words, const std::map<Word, Word>& constants);

// Declares the formats of its storage images, by name.
std::vector<Word> with_image_formats(Words words, const std::map<std::string_view, Format>& formats);

}  // namespace lambent::gpu::spirv
