// Buffers, images and pipelines, as any back end has them. Whatever still uses one keeps it alive.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "gpu/types.h"
#include "lambent/error.h"
#include "lambent/texture.h"

namespace lambent::gpu {

struct Object {
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object() = default;
};

enum class Heap {
    device,
    stream,  // the host writes it for one frame, in order, and never reads it; on the device if the host can reach that
    upload,  // in the host's memory, to be copied from
    readback,  // likewise, to be copied to
};

struct Buffer : Object {
    std::uint64_t size = 0;
    std::uint64_t address = 0;       // 0 unless the device has addresses
    std::uint8_t* mapped = nullptr;  // null on the device's heap
};

struct BufferRange {
    std::shared_ptr<Buffer> buffer;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;

    BufferRange() = default;
    BufferRange(std::shared_ptr<Buffer> whole) : buffer(std::move(whole)), size(buffer->size) {}
    BufferRange(std::shared_ptr<Buffer> owner, std::uint64_t start, std::uint64_t bytes)
        : buffer(std::move(owner)), offset(start), size(bytes) {}

    template <class T>
    std::span<T> mapped() const {
        return {reinterpret_cast<T*>(buffer->mapped + offset), size / sizeof(T)};
    }
};

enum class Format {
    r8,
    rgba8,
    rgba8_srgb,
    rgb9e5,
    rgba16,
    rg16f,
    rgba16f,
    r32f,
    rg32f,
    rgba32f,
    r32u,
    rg32u,
    rgba32u,
    depth32,
    bc7,
    bc7_srgb
};

constexpr bool is_float32(Format format) {
    return format == Format::r32f || format == Format::rg32f || format == Format::rgba32f;
}

// Tightly packed.
constexpr std::uint64_t bytes_in(Size size, Format format) {
    const std::uint64_t texels = std::uint64_t{size.width} * size.height;
    switch (format) {
        case Format::r8: return texels;
        case Format::rgba16:
        case Format::rgba16f:
        case Format::rg32u:
        case Format::rg32f: return 8 * texels;
        case Format::rgba32f:
        case Format::rgba32u: return 16 * texels;
        case Format::bc7:
        case Format::bc7_srgb: return std::uint64_t{16} * ((size.width + 3) / 4) * ((size.height + 3) / 4);
        default: return 4 * texels;
    }
}

constexpr std::uint32_t bit_of(Layout layout) {
    return 1u << std::to_underlying(layout);
}

struct ImageDesc {
    Size size;
    Format format = Format::rgba8;
    std::uint32_t levels = 1;
    std::uint32_t layouts = 0;  // bit_of each that it will be used in

    Size size_of(std::uint32_t level) const {
        return {std::max(size.width >> level, 1u), std::max(size.height >> level, 1u)};
    }
    // Of the levels before that one.
    std::uint64_t bytes_before(std::uint32_t level) const {
        return level == 0 ? 0 : bytes_before(level - 1) + bytes_in(size_of(level - 1), format);
    }
    bool operator==(const ImageDesc&) const = default;
};

struct Image : Object {
    ImageDesc desc;
};

struct Sampler {
    Filter magnify = Filter::linear;
    Filter minify = Filter::linear;
    MipFilter mipmaps = MipFilter::none;
    Wrap wrap_u = Wrap::clamp;
    Wrap wrap_v = Wrap::clamp;
    int anisotropy = 1;
    bool compares = false;  // gives 1 where the reference is at least as near as the texel, in reversed depth

    auto operator<=>(const Sampler&) const = default;
};

inline constexpr Sampler nearest_sampler{Filter::nearest, Filter::nearest, MipFilter::nearest};

struct ImageView {
    std::shared_ptr<Image> image;
    Sampler sampler;
    Layout layout = Layout::sampled;
    std::optional<std::uint32_t> level;  // the default is all of them
};

// The images of descriptor set 1.
struct TextureTable : Object {};

// Memory that several resources may be created in, to use in turn.
struct Memory : Object {};

struct MemoryNeeds {
    std::uint64_t bytes = 0;
    std::uint32_t kind = 0;
};

enum class Primitive { triangles, lines, points };

enum class Blend {
    none,
    over,  // premultiplied
    add,
    add_color,  // adds colour, and lays alpha over
    max,        // keeps the greatest of each colour, and lays alpha over
    screen,     // lays each channel over, as if it were an alpha
};

class ShaderSet;

// A value for the specialisation constant of that name. One that is given none keeps its default.
struct Constant {
    std::string_view name;
    std::uint32_t value = 0;
    bool is_shared = false;  // it is given to many pipelines, so it is no error if this one lacks it

    auto operator<=>(const Constant&) const = default;
};
using Constants = std::vector<Constant>;

inline Constants operator+(Constants constants, const Constants& more) {
    constants.append_range(more);
    return constants;
}

struct PipelineDesc {
    std::array<std::string_view, 3> shaders;  // by name: a compute shader, or the stages of a draw or a trace
    Constants constants;
    std::vector<Format> colors;
    std::optional<Format> depth;
    Primitive primitive = Primitive::triangles;
    Blend blend = Blend::none;
    bool clamps_depth = false;  // draws what is before the near plane as if it lay in it
    bool wireframe = false;     // draws the triangles' edges, a little nearer than their faces
    bool as_compute = false;    // its one shader is a screen pass's, and is dispatched: see spirv/screen_compute.h

    std::shared_ptr<ShaderSet> code;  // where its shaders are looked for before the built-in ones

    auto operator<=>(const PipelineDesc&) const = default;
};

// Shaders that are compiled when they are first asked for, and the pipelines made of them. Any one thread may use it.
class ShaderSet : public Object {
public:
    struct Source {
        // Gives no words for a shader that the set leaves to the built-in one.
        std::function<std::vector<std::uint32_t>(std::string_view name)> compile;
        // For a pipeline that fails as it is bound. If this returns, the built-in shaders stand in for the set from
        // then on.
        std::function<void(const Error&)> on_failure;
    };

    // Does the work that the first use of these pipelines would.
    virtual void prepare(std::span<const PipelineDesc> pipelines) = 0;
    virtual std::vector<PipelineDesc> pipelines() const = 0;
};

}  // namespace lambent::gpu
