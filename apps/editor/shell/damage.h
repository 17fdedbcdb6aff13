#pragma once

#include <vector>

#include "gpu/command_list.h"

namespace lambent::editor {

// Finds the part of a picture that must be drawn again. Each tile has a hash of all that is drawn on it, in order.
class Damage {
public:
    void begin(Size size);
    // The box is left, top, right and bottom, in pixels.
    void add(const Vec4& box, std::uint64_t hash);
    // Around the tiles that differ from the last frame's. It may have no area.
    gpu::Rect end();

private:
    Size size_;
    Size tiles_;
    std::vector<std::uint64_t> hashes_;
    std::vector<std::uint64_t> last_;
};

}  // namespace lambent::editor
