#include "stereo.h"

namespace lambent::cli {
namespace {

template <class Pixel>
void append_columns(Pixels<Pixel>& left, const Pixels<Pixel>& right) {
    Pixels<Pixel> both({2 * left.size.width, left.size.height});
    for (std::size_t y = 0; y < both.size.height; ++y)
        std::copy_n(&right.at(0, y), right.size.width, std::copy_n(&left.at(0, y), left.size.width, &both.at(0, y)));
    left = std::move(both);
}

}  // namespace

Frame side_by_side(Frame left, const Frame& right) {
    const auto join = [](auto& own, const auto& other, auto... members) {
        (append_columns(own.*members, other.*members), ...);
    };
    join(left, right, &Frame::image, &Frame::image16, &Frame::pq, &Frame::radiance);
    join(left.channels, right.channels, &Channels::depth, &Channels::normal, &Channels::position, &Channels::albedo,
         &Channels::id, &Channels::material, &Channels::uv, &Channels::motion, &Channels::category);
    left.stats.pipelines_made += right.stats.pipelines_made;
    return left;
}

}  // namespace lambent::cli
