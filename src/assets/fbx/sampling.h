// A clip has linear keys for a node's final transform. FBX has curves for Euler angles, pivots and layers, which add
// up to no such keys. So the result is sampled, as densely as it bends.
#pragma once

#include <functional>

#include "assets/clip.h"
#include "assets/fbx/take.h"

namespace lambent::fbx {

// Adds the values of all the channels at one time, one channel after another.
using Sampler = std::function<void(double time, std::vector<float>& values)>;

// Gives keys to channels that have their target, interpolation and width. Their time starts where the take does.
// `signals` are those that the sampler reads.
void sample_take(const Document& document, const Take& take, std::span<const Signal* const> signals,
                 const Sampler& sampler, std::span<ClipChannel> channels);

}  // namespace lambent::fbx
