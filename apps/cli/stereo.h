#pragma once

#include "lambent/renderer.h"

namespace lambent::cli {

// One frame of two eyes' pictures and channels. The objects' boxes are the left eye's.
Frame side_by_side(Frame left, const Frame& right);

}  // namespace lambent::cli
