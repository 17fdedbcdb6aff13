// What is laid over a scene's tone-mapped picture: its UI, and then the scenes that are its layers.
#pragma once

#include "render/frame_context.h"

namespace lambent {

// A layer lets the scene below show wherever it has nothing, and is handed on in sRGB.
Settings suit_to_layer(Settings settings);

// It is as large as that part of the picture, linear and premultiplied, with white at 1. Nothing if it would be empty.
// The layers are whole, finished pictures in sRGB.
std::optional<ImageId> add_overlay(const FrameContext& frame, Size picture, const gpu::Rect& part,
                                   std::span<const Image> layers);

}  // namespace lambent
