// DirectDraw Surface: a header, perhaps a second one from Direct3D 10, and then each layer with its mip levels.
#include <algorithm>
#include <bit>
#include <cctype>
#include <ranges>

#include "assets/images/codecs.h"
#include "assets/images/texels/texel_format.h"
#include "core/byte_reader.h"

namespace lambent {
namespace {

using namespace texel_formats;

constexpr std::uint32_t has_mip_count = 0x20000;
constexpr std::uint32_t cube_faces = 0xFC00;
constexpr std::uint32_t is_volume = 0x200000;

enum PixelFlag : std::uint32_t {
    has_alpha = 0x1,
    is_alpha_only = 0x2,
    has_four_cc = 0x4,
    has_palette = 0x20,
    is_rgb = 0x40,
    is_yuv = 0x200,
    is_luminance = 0x20000,
    is_bump_map = 0xC0000,
};

enum class Alpha : std::uint32_t { unknown, straight, premultiplied, opaque };

struct Surface {
    Size size;
    std::uint32_t depth = 1;
    std::uint32_t levels = 1;
    std::uint64_t layers = 1;  // each face of a cube counts
    TexelFormat format;
    Alpha alpha = Alpha::unknown;
};

[[noreturn]] void refuse_format(std::string_view name) {
    fail("the DDS format {} is not read; BC1 to BC5, BC7 and unsigned texels of up to 32 bits are", name);
}

// Of the formats that are not read. DXGI numbers each layout's types together, from the one given here.
std::string_view dxgi_family(std::uint32_t number) {
    static constexpr std::pair<std::uint32_t, std::string_view> families[] = {
        {0, "unknown"},
        {1, "R32G32B32A32"},
        {5, "R32G32B32"},
        {9, "R16G16B16A16"},
        {15, "R32G32"},
        {19, "depth and stencil"},
        {23, "integer R10G10B10A2"},
        {26, "R11G11B10_FLOAT"},
        {27, "signed or integer R8G8B8A8"},
        {33, "float, signed or integer R16G16"},
        {39, "R32"},
        {44, "depth and stencil"},
        {48, "signed or integer R8G8"},
        {53, "float, signed or integer R16"},
        {60, "signed or integer R8"},
        {66, "R1"},
        {67, "R9G9B9E5"},
        {68, "4:2:2 RGB"},
        {89, "R10G10B10_XR_BIAS_A2"},
        {94, "BC6H"},
        {100, "YUV"},
        {111, "palette"},
        {116, "unknown"},
        {133, "ASTC"},
        {188, "unknown"},
    };
    return std::prev(std::ranges::upper_bound(families, number, {}, [](auto& family) { return family.first; }))->second;
}

TexelFormat dxgi_format(std::uint32_t number) {
    // Where there are three numbers, they are TYPELESS, UNORM and UNORM_SRGB.
    switch (number) {
        case 23:
        case 24: return {.bytes = 4, .masks = {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}};
        case 27:
        case 28:
        case 29: return rgba8;
        case 35: return {.bytes = 4, .masks = {0xFFFF, 0xFFFF0000}, .channels = 2};
        case 48:
        case 49: return rg8;
        case 56: return {.bytes = 2, .masks = {0xFFFF}, .channels = 1};
        case 60:
        case 61: return r8;
        case 65: return {.bytes = 1, .masks = {0, 0, 0, 0xFF}};
        case 70:
        case 71:
        case 72: return bc1;
        case 73:
        case 74:
        case 75: return bc2;
        case 76:
        case 77:
        case 78: return bc3;
        case 79:
        case 80: return bc4;
        case 81: return signed_bc4;
        case 82:
        case 83: return bc5;
        case 84: return signed_bc5;
        case 85: return {.bytes = 2, .masks = {0xF800, 0x7E0, 0x1F}};
        case 86: return {.bytes = 2, .masks = {0x7C00, 0x3E0, 0x1F, 0x8000}};
        case 87:
        case 90:
        case 91: return bgra8;
        case 88:
        case 92:
        case 93: return {.bytes = 4, .masks = bgr8.masks};
        case 97:
        case 98:
        case 99: return bc7;
        case 115: return {.bytes = 2, .masks = {0xF00, 0xF0, 0xF, 0xF000}};
        default: refuse_format(text("DXGI {} ({})", number, dxgi_family(number)));
    }
}

TexelFormat four_cc_format(ByteSpan code) {
    static constexpr std::pair<std::string_view, TexelFormat> formats[] = {
        {"DXT1", bc1}, {"DXT2", bc2},        {"DXT3", bc2}, {"DXT4", bc3}, {"DXT5", bc3},        {"ATI1", bc4},
        {"BC4U", bc4}, {"BC4S", signed_bc4}, {"ATI2", bc5}, {"BC5U", bc5}, {"BC5S", signed_bc5},
    };
    for (const auto& [name, format] : formats) {
        if (name == as_text(code)) return format;
    }
    if (std::ranges::all_of(code, [](int letter) { return std::isprint(letter); })) refuse_format(as_text(code));
    // The field may hold a number from Direct3D 9 in place of letters.
    static constexpr std::pair<std::uint32_t, std::string_view> numbered[] = {
        {36, "A16B16G16R16"},   {110, "Q16W16V16U16"}, {111, "R16F"},    {112, "G16R16F"},
        {113, "A16B16G16R16F"}, {114, "R32F"},         {115, "G32R32F"}, {116, "A32B32G32R32F"},
    };
    const std::uint32_t number = ByteReader(code, "DDS").number(4);
    for (const auto& [known, name] : numbered) {
        if (known == number) refuse_format(name);
    }
    refuse_format(text("D3DFORMAT {}", number));
}

TexelFormat masked_format(std::uint32_t flags, std::uint32_t bits, std::array<std::uint32_t, 4> masks) {
    if (flags & has_palette) refuse_format("P8 (palette)");
    if (flags & is_yuv) refuse_format("YUV");
    if (flags & is_bump_map) refuse_format("DuDv (signed bump map)");
    if (!(flags & (is_rgb | is_luminance | is_alpha_only | has_alpha))) fail("the DDS header names no pixel format");
    if (bits == 0 || bits % 8 != 0 || bits > 32) refuse_format(text("of {} bits a texel", bits));
    const auto fits = [&](std::uint32_t mask) { return std::cmp_less_equal(std::bit_width(mask), bits); };
    if (!(flags & (has_alpha | is_alpha_only))) masks[3] = 0;
    if (flags & is_luminance) {
        // Pillow writes L8 and A8L8 with masks that lie outside the texel.
        if (!fits(masks[0])) masks[0] = 0xFF;
        if (!fits(masks[3])) masks[3] = bits == 16 ? 0xFF00 : 0;
        masks[1] = masks[2] = masks[0];
    } else if (!(flags & is_rgb)) {
        masks = {0, 0, 0, masks[3]};
    }
    if (!std::ranges::all_of(masks, fits) || std::ranges::max(masks) == 0)
        fail("the DDS header's channel masks do not describe a texel of {} bits", bits);
    return {.bytes = bits / 8, .masks = masks, .channels = (masks[1] | masks[2] | masks[3]) == 0 ? 1 : 4};
}

void read_dx10_header(ByteReader& reader, Surface& surface, std::uint32_t depth) {
    constexpr std::uint32_t texture_3d = 4;
    constexpr std::uint32_t is_cube = 0x4;
    ByteReader header(reader.take(20), "DDS");
    surface.format = dxgi_format(header.number(4));
    surface.depth = header.number(4) == texture_3d ? depth : 1;
    surface.layers = header.number(4) & is_cube ? 6 : 1;
    surface.layers *= std::max(header.number(4), 1u);
    surface.alpha = static_cast<Alpha>(header.number(4) & 7);
}

Surface read_headers(ByteReader& reader) {
    constexpr std::uint32_t header_length = 124;
    reader.take(4);  // the signature
    ByteReader header(reader.take(header_length), "DDS");
    if (const std::uint32_t length = header.number(4); length != header_length)
        fail("the DDS header gives its length as {}, not {}", length, header_length);
    const std::uint32_t flags = header.number(4);
    const std::uint32_t height = header.number(4);
    Surface surface{.size = checked_image_size(header.number(4), height)};
    header.take(4);  // the pitch, on which writers disagree
    const std::uint32_t depth = std::max(header.number(4), 1u);
    if (const std::uint32_t levels = header.number(4); flags & has_mip_count) surface.levels = std::max(levels, 1u);
    header.take(48);  // reserved words, and the length of the pixel format
    const std::uint32_t pixel_flags = header.number(4);
    const ByteSpan code = header.take(4);
    const std::uint32_t bits = header.number(4);
    const std::array masks{header.number(4), header.number(4), header.number(4), header.number(4)};
    header.take(4);
    const std::uint32_t shape = header.number(4);

    if (pixel_flags & has_four_cc && as_text(code) == "DX10") {
        read_dx10_header(reader, surface, depth);
        return surface;
    }
    surface.format = pixel_flags & has_four_cc ? four_cc_format(code) : masked_format(pixel_flags, bits, masks);
    surface.depth = shape & is_volume ? depth : 1;
    surface.layers = std::max(std::popcount(shape & cube_faces), 1);
    if (as_text(code) == "DXT2" || as_text(code) == "DXT4") surface.alpha = Alpha::premultiplied;
    return surface;
}

// Only the first image is decoded, but a file that lacks the others has been cut short.
void require_all_images(const Surface& surface, std::size_t available) {
    const auto [width, height] = surface.size;
    const std::uint32_t whole_chain = std::bit_width(std::max({width, height, surface.depth}));
    std::uint64_t layer_length = 0;
    for (std::uint32_t level = 0; level < std::min(surface.levels, whole_chain); ++level) {
        const auto halved = [&](std::uint32_t side) { return std::max(side >> level, 1u); };
        layer_length += surface.format.length_of({halved(width), halved(height)}) * halved(surface.depth);
    }
    if (available / surface.layers < layer_length) fail("the DDS file is truncated");
}

}  // namespace

Image decode_dds(ByteSpan bytes) {
    ByteReader reader(bytes, "DDS");
    const Surface surface = read_headers(reader);
    require_all_images(surface, reader.rest().size());
    Image image = decode_texels(surface.format, surface.size, reader.rest());
    fill_missing_channels(image, surface.format.channels, surface.format.decode_block != nullptr);
    image.is_compressible = surface.format.decode_block != nullptr;
    if (surface.alpha == Alpha::premultiplied) divide_by_alpha(image);
    if (surface.alpha == Alpha::opaque) {
        for (Rgba8& pixel : image.pixels) pixel.a = 255;
    }
    return image;
}

}  // namespace lambent
