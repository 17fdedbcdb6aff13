// Takes the grain out of a picture's colour, on the host. Its alpha stays as it is.
#pragma once

#include <span>

#include "lambent/image.h"
#include "render/features/denoiser/records.h"

namespace lambent {

// With Intel's Open Image Denoise, which is loaded on the first call. Returns false if that is not installed. Light
// that is exposed is taken at its word, so that tiles and the frames of a film are treated alike.
bool filter_by_network(std::span<HdrImage> images, std::span<const shader::Guide> guides, bool is_exposed);

void filter_by_wavelets(HdrImage& image, std::span<const shader::Guide> guides);

}  // namespace lambent
