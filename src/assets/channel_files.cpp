#include "assets/images/codecs.h"
#include "core/fields.h"
#include "core/math.h"
#include "core/text.h"
#include "lambent/channels.h"

namespace lambent {
namespace {

// How a channel fits the 16 bits of a PNG.
struct Packing {
    float scale = 1.0f;
    float offset = 0.0f;
};

constexpr Packing millimetres{1000.0f};
constexpr Packing signed_millimetres{1000.0f, 32768.0f};
constexpr Packing unit{65535.0f};
constexpr Packing signed_unit{32767.0f, 32768.0f};
constexpr Packing kitti_flow{64.0f, 32768.0f};

template <class Pixel>
auto samples_of(const Pixels<Pixel>& image) {
    using Number = std::conditional_t<std::is_integral_v<Pixel>, Pixel, float>;
    return Samples<Number>{image.size,
                           {reinterpret_cast<const Number*>(image.pixels.data()), bytes_of(image.pixels).size() / 4}};
}

// Two numbers get a third, of 1, as KITTI's flow has.
template <class Number>
Bytes pack(const Samples<Number>& samples, const Packing& packing, const std::filesystem::path& file) {
    std::vector<std::uint16_t> packed;
    const bool adds_third = samples.depth() == 2;
    bool is_clipped = false;
    for (const Number number : samples.numbers) {
        const float value = std::round(packing.scale * static_cast<float>(number) + packing.offset);
        const bool fits = value >= 0.0f && value <= 65535.0f;
        is_clipped |= !fits;
        packed.push_back(fits ? static_cast<std::uint16_t>(value) : value > 0.0f ? 65535 : 0);
        if (adds_third && packed.size() % 3 == 2) packed.push_back(1);
    }
    if (is_clipped && std::is_integral_v<Number>) fail("a PNG holds numbers up to 65535; use .npy or .exr");
    if (is_clipped) warn(text("{}: some values are past a PNG's range; .npy and .exr keep them", file.string()));
    return encode_png({samples.size, packed});
}

template <class Pixel>
void save(const Pixels<Pixel>& image, const std::filesystem::path& file, const Packing& packing) {
    if (image.pixels.empty()) fail("the channel was not rendered");
    const std::string extension = extension_of(file);
    if (extension == ".exr") return write_file(file, encode_exr(samples_of(image)));
    if (extension == ".npy") return write_file(file, encode_npy(samples_of(image)));
    if (extension == ".png") return write_file(file, pack(samples_of(image), packing, file));
    fail("a channel is saved as .exr, .npy or .png");
}

Pixels<Vec3> encoded(Pixels<Vec3> colors) {
    for (Vec3& color : colors.pixels) {
        for (int i = 0; i < 3; ++i) color[i] = srgb_from_linear(std::clamp(color[i], 0.0f, 1.0f));
    }
    return colors;
}

Json describe(const SeenObject& object, std::size_t id) {
    const auto number = [](std::size_t count) { return Json(static_cast<double>(count)); };
    return Json::Object{
        {"id", number(id)},
        {"name", object.name},
        {"instance", number(object.copy)},
        {"class", object.category},
        {"pose", rows_of(object.world_from_object)},
        {"pixels", number(object.pixels)},
        {"box", object.pixels == 0 ? Json()
                                   : Json::Array{number(object.corner.x), number(object.corner.y),
                                                 number(object.size.width), number(object.size.height)}}};
}

Json numbered(std::span<const std::string> names) {
    Json::Array list;
    for (const std::string& name : names)
        list.emplace_back(Json::Object{{"id", static_cast<double>(list.size() + 1)}, {"name", name}});
    return list;
}

}  // namespace

void save_channel(const Channels& channels, Channel channel, const std::filesystem::path& file) {
    within(file.string(), [&] {
        const bool is_png = extension_of(file) == ".png";
        switch (channel) {
            case Channel::depth: return save(channels.depth, file, millimetres);
            case Channel::normal: return save(channels.normal, file, signed_unit);
            case Channel::position: return save(channels.position, file, signed_millimetres);
            case Channel::albedo: return save(is_png ? encoded(channels.albedo) : channels.albedo, file, unit);
            case Channel::id: return save(channels.id, file, {});
            case Channel::material: return save(channels.material, file, {});
            case Channel::uv: return save(channels.uv, file, unit);
            case Channel::motion: return save(channels.motion, file, kitti_flow);
            case Channel::category: return save(channels.category, file, {});
        }
    });
}

void save_objects(const Channels& channels, const std::filesystem::path& file) {
    Json::Array objects;
    for (const SeenObject& object : channels.objects) objects.push_back(describe(object, objects.size() + 1));
    Json::Object root{{"objects", std::move(objects)}, {"materials", numbered(channels.materials)}};
    if (!channels.classes.empty()) root.emplace_back("classes", numbered(channels.classes));
    save_json(root, file);
}

}  // namespace lambent
