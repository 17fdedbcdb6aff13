#include <tiffio.h>

#include <memory>

#include "assets/images/codecs.h"
#include "assets/images/icc.h"
#include "core/text.h"

namespace lambent {
namespace {

// The bytes as a file.
struct Sink {
    static Sink& of(void* handle) { return *static_cast<Sink*>(handle); }

    static tmsize_t write(thandle_t handle, void* data, tmsize_t count) {
        Sink& self = of(handle);
        self.bytes.resize(std::max<std::size_t>(self.bytes.size(), self.at + count));
        std::copy_n(static_cast<const std::uint8_t*>(data), count, &self.bytes[self.at]);
        self.at += count;
        return count;
    }
    static toff_t seek(thandle_t handle, toff_t offset, int from) {
        Sink& self = of(handle);
        return self.at = offset + (from == SEEK_CUR ? self.at : from == SEEK_END ? self.bytes.size() : 0);
    }

    Bytes bytes;
    toff_t at = 0;
};

template <class Number>
Bytes encode(const Samples<Number>& samples, Encoding encoding, double dpi) {
    Sink sink;
    const bool needs_big_tiff = samples.numbers.size_bytes() > 3uz << 30;
    std::unique_ptr<TIFF, void (*)(TIFF*)> file(
        TIFFClientOpen(
            "", needs_big_tiff ? "w8" : "w", &sink, [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; },
            Sink::write, Sink::seek, [](thandle_t) { return 0; },
            [](thandle_t handle) -> toff_t { return Sink::of(handle).bytes.size(); }, nullptr, nullptr),
        TIFFClose);
    if (!file) throw std::bad_alloc();
    const auto set = [&](ttag_t tag, auto... values) { TIFFSetField(file.get(), tag, values...); };
    const auto [width, height] = samples.size;
    const std::size_t kept = samples.has_idle_alpha() ? 3 : 4;
    set(TIFFTAG_IMAGEWIDTH, width);
    set(TIFFTAG_IMAGELENGTH, height);
    set(TIFFTAG_BITSPERSAMPLE, std::numeric_limits<Number>::digits);
    set(TIFFTAG_SAMPLESPERPIXEL, static_cast<int>(kept));
    set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    set(TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
    set(TIFFTAG_ROWSPERSTRIP, 64u);
    constexpr std::uint16_t straight_alpha = EXTRASAMPLE_UNASSALPHA;
    if (kept == 4) set(TIFFTAG_EXTRASAMPLES, 1, &straight_alpha);
    // The format demands a resolution. With no unit it only says that pixels are square.
    set(TIFFTAG_RESOLUTIONUNIT, dpi > 0.0 ? RESUNIT_INCH : RESUNIT_NONE);
    for (const ttag_t axis : {TIFFTAG_XRESOLUTION, TIFFTAG_YRESOLUTION}) set(axis, dpi > 0.0 ? dpi : 1.0);
    const Bytes profile = icc_profile(encoding);
    set(TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(profile.size()), profile.data());

    std::vector<Number> row(kept * width);
    for (std::uint32_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x)
            std::copy_n(&samples.numbers[4 * (std::size_t{y} * width + x)], kept, &row[kept * x]);
        if (TIFFWriteScanline(file.get(), row.data(), y, 0) < 0) fail("the TIFF could not be encoded");
    }
    file.reset();
    return std::move(sink.bytes);
}

}  // namespace

Bytes encode_tiff(const Image& image, const SaveOptions& options) {
    return encode(samples_of(image), image.encoding, options.dpi);
}

Bytes encode_tiff(const Image16& image, const SaveOptions& options) {
    return encode(samples_of(image), image.encoding, options.dpi);
}

}  // namespace lambent
