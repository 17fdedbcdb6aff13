// Chooses the decoder for a KTX2 file, and then puts its channels and rows where an Image has them.
#include <algorithm>

#include "assets/images/codecs.h"
#include "assets/images/ktx2/etc1s.h"
#include "assets/images/ktx2/supercompression.h"
#include "assets/images/ktx2/vk_formats.h"
#include "core/text.h"

namespace lambent {
namespace ktx2 {
namespace {

enum ColorModel : std::uint32_t {
    etc1s_model = 163,
    uastc_model = 166,
    uastc_hdr_model = 167,
    uastc_hdr_6x6_model = 168
};
enum Etc1sChannel : std::uint32_t { etc1s_rgb = 0, etc1s_rrr = 3, etc1s_ggg = 4, etc1s_aaa = 15 };
enum UastcChannels : std::uint32_t { uastc_rgb = 0, uastc_rgba = 3, uastc_rrr = 4, uastc_rrrg = 5, uastc_rg = 6 };

// The image is as a GPU would sample it, which is what KTXswizzle refers to.
struct Texture {
    Image image;
    int channels;
    bool is_compressed = true;
    bool has_green_in_alpha = false;  // Basis Universal keeps two unrelated channels apart, as RRRG
};

// For each channel, r, g, b or a to copy, or 0 or 1.
void swizzle(Image& image, std::string_view letters) {
    std::array<std::size_t, 4> from{};
    std::ranges::transform(letters, from.begin(), [](char letter) { return std::string_view("rgba01").find(letter); });
    for_each_row(image, [from](std::span<Rgba8> row, std::size_t) {
        for (Rgba8& pixel : row) {
            const std::array<std::uint8_t, 6> values{pixel.r, pixel.g, pixel.b, pixel.a, 0, 255};
            pixel = {values[from[0]], values[from[1]], values[from[2]], values[from[3]]};
        }
    });
}

Texture decode_etc1s_texture(const Container& container) {
    if (container.supercompression != Supercompression::basis_lz) fail("the KTX2 file has ETC1S without BasisLZ");
    const auto has = [&](std::initializer_list<std::uint32_t> ids) {
        return std::ranges::equal(container.descriptor.channel_ids, ids);
    };
    if (has({etc1s_rgb}) || has({etc1s_rgb, etc1s_aaa}) || has({etc1s_rrr, etc1s_aaa}))
        return {decode_etc1s(container), 4};
    if (has({etc1s_rrr})) return {decode_etc1s(container), 1};
    if (has({etc1s_rrr, etc1s_ggg}))
        return {.image = decode_etc1s(container), .channels = 2, .has_green_in_alpha = true};
    fail("the KTX2 file's ETC1S slices are not RGB, RGB and AAA, RRR, or RRR and GGG");
}

Texture decode_uastc_texture(const Container& container) {
    const auto decode = [&](bool has_alpha) {
        return decode_first_image(container, has_alpha ? texel_formats::uastc : texel_formats::opaque_uastc);
    };
    switch (const std::uint32_t layout = container.descriptor.channel_ids[0]) {
        case uastc_rrr:  // stored as grey
        case uastc_rgb: return {decode(/*has_alpha=*/false), 3};
        case uastc_rgba: return {decode(/*has_alpha=*/true), 4};
        case uastc_rrrg: return {.image = decode(/*has_alpha=*/true), .channels = 2, .has_green_in_alpha = true};
        case uastc_rg: return {decode(/*has_alpha=*/false), 2};
        default: fail("the KTX2 file's UASTC channel layout is {}, not RGB, RGBA, RRR, RRRG or RG", layout);
    }
}

Texture decode_texture(const Container& container) {
    const std::uint32_t model = container.descriptor.color_model;
    if (container.vk_format == 0 && model == etc1s_model) return decode_etc1s_texture(container);
    if (model == uastc_hdr_model || model == uastc_hdr_6x6_model) fail("the KTX2 format UASTC HDR is not read");
    if (container.supercompression == Supercompression::basis_lz) fail("the KTX2 file has BasisLZ without ETC1S");
    if (container.vk_format == 0) {
        if (model != uastc_model)
            fail("the KTX2 file has no vkFormat, and its colour model {} is not ETC1S or UASTC", model);
        return decode_uastc_texture(container);
    }
    const TexelFormat format = texel_format_of(container.vk_format);
    return {decode_first_image(container, format), format.channels, format.decode_block != nullptr};
}

void orient(Image& image, std::string_view axes) {
    const bool from_right = axes.starts_with('l');
    const bool from_bottom = axes.size() > 1 && axes[1] == 'u';
    if (from_bottom) std::ranges::reverse(image.pixels);
    if (from_bottom != from_right)
        for_each_row(image, [](std::span<Rgba8> row, std::size_t) { std::ranges::reverse(row); });
}

}  // namespace
}  // namespace ktx2

Image decode_ktx2(ByteSpan bytes) {
    const ktx2::Container container = ktx2::read_container(bytes);
    ktx2::Texture texture = ktx2::decode_texture(container);
    if (container.swizzle.empty()) {
        if (texture.has_green_in_alpha) ktx2::swizzle(texture.image, "ra01");
        fill_missing_channels(texture.image, texture.channels, texture.is_compressed);
    } else {
        ktx2::swizzle(texture.image, container.swizzle);
    }
    if (container.descriptor.is_premultiplied) divide_by_alpha(texture.image);
    ktx2::orient(texture.image, container.orientation);
    texture.image.is_compressible = texture.is_compressed;
    return std::move(texture.image);
}

}  // namespace lambent
