// ETC1S in BasisLZ supercompression, as the appendices of the KTX 2.0 specification define it.
#pragma once

#include "assets/images/ktx2/container.h"
#include "lambent/image.h"

namespace lambent::ktx2 {

// The first image. Its second slice, if it has one, goes into alpha.
Image decode_etc1s(const Container& container);

}  // namespace lambent::ktx2
