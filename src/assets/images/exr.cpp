#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include <Iex.h>

#include "assets/images/codecs.h"
#include "core/text.h"

namespace lambent {
namespace {

constexpr const char* channel_names[] = {"R", "G", "B", "A"};

Imf::Slice slice_of(const HdrImage& image, int channel, const Imath::Box2i& window) {
    return Imf::Slice::Make(Imf::FLOAT, &image.pixels[0][channel], window, sizeof(Vec4),
                            sizeof(Vec4) * image.size.width);
}

}  // namespace

HdrImage decode_exr(ByteSpan bytes) try {
    Imf::StdISStream stream;
    stream.str(std::string(as_text(bytes)));
    Imf::InputFile file(stream);
    const Imath::Box2i window = file.header().dataWindow();
    const Imf::ChannelList& channels = file.header().channels();
    HdrImage image;
    image.size = checked_image_size(std::int64_t{window.max.x} - window.min.x + 1,
                                    std::int64_t{window.max.y} - window.min.y + 1);
    image.pixels.reserve(image.size.area());
    image.pixels.resize(1, Vec4(0, 0, 0, 1));

    // A renderer's layered file has its picture under a prefix, such as "ViewLayer.Combined.R".
    std::string layer;
    for (auto channel = channels.begin(); channel != channels.end() && !channels.findChannel(layer + "R"); ++channel) {
        const std::string_view name = channel.name();
        if (name.ends_with(".R")) layer = name.substr(0, name.size() - 1);
    }
    const bool grey = !channels.findChannel(layer + "R");
    if (grey && !channels.findChannel("Y")) fail("the EXR has no R, G, B or Y channel");
    Imf::FrameBuffer frame;
    for (int channel = 0; channel < 4; ++channel) {
        const std::string name = grey && channel == 0 ? "Y" : layer + channel_names[channel];
        if (channels.findChannel(name)) frame.insert(name, slice_of(image, channel, window));
    }
    file.setFrameBuffer(frame);
    // It grows by bands, so that a file which only claims to be large fails before it costs much.
    constexpr std::uint32_t band = 256;
    for (std::uint32_t top = 0; top < image.size.height; top += band) {
        const std::uint32_t bottom = std::min(top + band, image.size.height);
        image.pixels.resize(std::size_t{bottom} * image.size.width, Vec4(0, 0, 0, 1));
        file.readPixels(window.min.y + static_cast<int>(top), window.min.y + static_cast<int>(bottom - 1));
    }
    if (grey) {
        for (Vec4& pixel : image.pixels) pixel.g = pixel.b = pixel.r;
    }
    return image;
} catch (const Iex::BaseExc& error) {
    fail("the EXR is truncated or damaged: {}", error.what());
}

template <class Number>
Bytes encode_exr(const Samples<Number>& samples) {
    constexpr Imf::PixelType type = std::is_integral_v<Number> ? Imf::UINT : Imf::FLOAT;
    const std::size_t depth = samples.depth();
    Imf::Header header(static_cast<int>(samples.size.width), static_cast<int>(samples.size.height));
    Imf::FrameBuffer frame;
    for (std::size_t channel = 0; channel < depth; ++channel) {
        const char* name = depth == 1 ? "Y" : channel_names[channel];
        header.channels().insert(name, Imf::Channel(type));
        frame.insert(name, Imf::Slice::Make(type, &samples.numbers[channel], header.dataWindow(),
                                            depth * sizeof(Number), depth * sizeof(Number) * samples.size.width));
    }
    if (depth == 2) header.channels().insert("B", Imf::Channel(type));  // with no slice, it is written as zeros
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(frame);
        file.writePixels(static_cast<int>(samples.size.height));
    }
    return {std::from_range, stream.str()};
}

template Bytes encode_exr(const Samples<float>&);
template Bytes encode_exr(const Samples<std::uint32_t>&);

Bytes encode_exr(const HdrImage& image) {
    return encode_exr(Samples<float>{image.size, {&image.pixels[0].r, 4 * image.pixels.size()}});
}

}  // namespace lambent
