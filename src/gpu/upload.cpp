#include "gpu/upload.h"

#include "core/text.h"

namespace lambent::gpu {

ImageUpload stage_image(Device& device, ImageDesc desc) {
    const std::uint32_t limit = device.capabilities().max_image_side;
    if (std::max(desc.size.width, desc.size.height) > limit) {
        fail("an image of {}x{} is larger than the device's limit of {}", desc.size.width, desc.size.height, limit);
    }
    desc.layouts |= bit_of(Layout::copy_target) | bit_of(Layout::sampled);
    return {device.create_image(desc), device.staging(desc.bytes_before(desc.levels))};
}

Ticket upload_images(Device& device, std::span<const ImageUpload> uploads) {
    using enum Access;
    using enum Layout;
    const std::shared_ptr<CommandList> commands = device.begin(Queue::graphics);
    for (const auto& [image, texels] : uploads) {
        commands->barriers({{Barrier{image, none, copy_write, undefined, copy_target}}});
        commands->copy(texels, image);
        commands->barriers(
            {{Barrier{image, copy_write, vertex_read | fragment_read | compute_read, copy_target, sampled}}});
    }
    return device.submit(commands);
}

}  // namespace lambent::gpu
