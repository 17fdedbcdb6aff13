#include <tiffio.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

#include "assets/images/codecs.h"
#include "core/text.h"

namespace lambent {
namespace {

// The bytes as a file, and the first thing that libtiff has found wrong with them.
struct Source {
    static Source& of(void* handle) { return *static_cast<Source*>(handle); }

    static tmsize_t read(thandle_t handle, void* out, tmsize_t wanted) {
        Source& self = of(handle);
        const ByteSpan rest = self.bytes.subspan(std::min<std::size_t>(self.at, self.bytes.size()));
        const std::size_t count = std::min<std::size_t>(wanted, rest.size());
        std::copy_n(rest.begin(), count, static_cast<std::uint8_t*>(out));
        self.at += count;
        self.has_ended |= std::cmp_less(count, wanted);
        return static_cast<tmsize_t>(count);
    }
    static toff_t seek(thandle_t handle, toff_t offset, int from) {
        Source& self = of(handle);
        return self.at = offset + (from == SEEK_CUR ? self.at : from == SEEK_END ? self.bytes.size() : 0);
    }
    static int note_error(TIFF* /*file*/, void* handle, const char* /*part*/, const char* form, va_list arguments) {
        std::array<char, 256> message{};
        std::vsnprintf(message.data(), message.size(), form, arguments);
        if (of(handle).error.empty()) of(handle).error = message.data();
        return 1;
    }

    [[noreturn]] void refuse() const { has_ended ? fail("the TIFF is truncated") : fail("bad TIFF: {}", error); }

    ByteSpan bytes;
    toff_t at = 0;
    bool has_ended = false;
    std::string error;
};

std::unique_ptr<TIFF, void (*)(TIFF*)> open(Source& source) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), Source::note_error, &source);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    // No coding packs a strip or a tile tighter than this, but for a blank one.
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), (1 << 26) + 4096 * std::ssize(source.bytes));
    TIFF* file = TIFFClientOpenExt(
        "", "rm", &source, Source::read, [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; }, Source::seek,
        [](thandle_t) { return 0; }, [](thandle_t handle) -> toff_t { return Source::of(handle).bytes.size(); },
        nullptr, nullptr, options.get());
    if (!file) source.refuse();
    return {file, TIFFClose};
}

}  // namespace

Image decode_tiff(ByteSpan bytes) {
    Source source{bytes};
    const auto file = open(source);
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    TIFFGetField(file.get(), TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(file.get(), TIFFTAG_IMAGELENGTH, &height);
    const Size size = checked_image_size(width, height);
    if (size.area() > 1 << 24 && bytes.size() < size.area() / 1024)
        fail("the TIFF is truncated: it is too short for {}x{} pixels", width, height);
    if (std::array<char, 1024> cause{}; !TIFFRGBAImageOK(file.get(), cause.data()))
        fail("this kind of TIFF is not read: {}", cause.data());

    // libtiff multiplies by alpha unless it is told that the file already has.
    std::uint16_t extras = 0;
    std::uint16_t* kinds = nullptr;
    TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    const bool is_premultiplied = extras > 0 && kinds[0] == EXTRASAMPLE_ASSOCALPHA;
    if (extras > 0 && kinds[0] == EXTRASAMPLE_UNASSALPHA) {
        std::vector<std::uint16_t> told(kinds, kinds + extras);
        told[0] = EXTRASAMPLE_ASSOCALPHA;
        TIFFSetField(file.get(), TIFFTAG_EXTRASAMPLES, extras, told.data());
    }
    Image image(size);
    static_assert(std::endian::native == std::endian::little);  // libtiff has red in a word's low byte
    if (!TIFFReadRGBAImageOriented(file.get(), width, height, reinterpret_cast<std::uint32_t*>(image.pixels.data()),
                                   ORIENTATION_TOPLEFT, /*stop_on_error=*/1))
        source.refuse();
    if (is_premultiplied) divide_by_alpha(image);
    return image;
}

}  // namespace lambent
