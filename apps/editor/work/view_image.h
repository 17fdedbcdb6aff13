#pragma once

#include "gpu/resources.h"
#include "lambent/image.h"

namespace lambent::editor {

// A picture of the viewport. It stays on the device if the window shares that, and else comes to the host.
struct ViewImage {
    Size size;
    std::shared_ptr<gpu::Image> on_device;
    Image pixels;
};

using SharedViewImage = std::shared_ptr<const ViewImage>;

}  // namespace lambent::editor
