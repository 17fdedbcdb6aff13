// Images that the host fills once.
#pragma once

#include <algorithm>

#include "gpu/device.h"

namespace lambent::gpu {

// An image that never changes, with its levels one after another in `texels`.
struct ImageUpload {
    std::shared_ptr<Image> image;
    BufferRange texels;
};

ImageUpload stage_image(Device& device, ImageDesc desc);
// It does not wait. Any graph that runs later can sample the images.
Ticket upload_images(Device& device, std::span<const ImageUpload> uploads);

template <class Pixel>
ImageView upload_image(Device& device, const Pixels<Pixel>& pixels, Format format, const Sampler& sampler = {}) {
    const ImageUpload upload = stage_image(device, {pixels.size, format});
    std::ranges::copy(pixels.pixels, upload.texels.mapped<Pixel>().begin());
    upload_images(device, {&upload, 1});
    return {upload.image, sampler};
}

}  // namespace lambent::gpu
