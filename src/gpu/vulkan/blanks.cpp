#include "gpu/vulkan/blanks.h"

#include <algorithm>

#include "gpu/upload.h"

namespace lambent::gpu {

void Blanks::create(Device& device) {
    constexpr std::uint64_t bytes = 1024;  // more than any uniform block has
    const BufferRange zeros = device.create_buffer(bytes, Heap::stream);
    std::ranges::fill(zeros.mapped<std::uint8_t>(), 0);
    buffer_.resource = zeros;

    std::vector<ImageUpload> uploads;
    for (const Format format : {Format::rgba8, Format::rgba32u, Format::depth32}) {
        const ImageUpload& upload = uploads.emplace_back(stage_image(device, {{1, 1}, format}));
        std::ranges::fill(upload.texels.mapped<std::uint8_t>(), 0);
        images_[format].resource =
            ImageView{upload.image, format == Format::depth32 ? Sampler{.compares = true} : nearest_sampler};
    }
    upload_images(device, uploads);
}

const Binding& Blanks::for_variable(const ShaderVariable& variable) const {
    return variable.type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER ? images_.at(variable.blank_format) : buffer_;
}

}  // namespace lambent::gpu
