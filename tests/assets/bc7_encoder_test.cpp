#include "assets/images/texels/bc7_encoder.h"

#include <random>

#include "assets/images/texels/blocks.h"
#include "support/checks.h"

namespace lambent::test {
namespace {

// Texels on one line through RGBA lose only their rounding.
TEST(Bc7Encoder, IsUndoneByTheDecoder) {
    std::mt19937 random(4);
    for (int round = 0; round < 200; ++round) {
        const Vec4 from = Rgba8(random(), random(), random(), round % 2 ? 255 : random());
        const Vec4 to = Rgba8(random(), random(), random(), round % 2 ? 255 : random());
        BlockTexels texels;
        for (Rgba8& texel : texels) texel = mix(from, to, static_cast<float>(random() % 4) / 3.0f) + 0.5f;
        texels[random() % 8] = from;
        texels[8 + random() % 8] = to;
        std::array<std::uint8_t, 16> block{};
        EXPECT_LT(encode_bc7(texels, {4, 4}, block), 2.0);
        const BlockTexels decoded = decode_bc7(block.data());
        for (std::size_t i = 0; i < texels.size(); ++i) {
            ASSERT_TRUE(near(Vec4(decoded[i]), DVec4(texels[i]), 3.0)) << round;
            ASSERT_TRUE(round % 2 == 0 || decoded[i].a == 255);
        }
    }
}

}  // namespace
}  // namespace lambent::test
