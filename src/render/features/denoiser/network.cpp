#include <OpenImageDenoise/oidn.h>

#include <memory>

#include "core/text.h"
#include "platform/library.h"
#include "render/features/denoiser/filters.h"

// A function of the library, by its name in the header.
#define OIDN(name) library().find<decltype(&oidn##name)>("oidn" #name)

namespace lambent {
namespace {

constexpr int most_megabytes = 1024;  // past this it works in tiles of its own, which give the same result

const platform::Library& library() {
    static const platform::Library loaded(platform::Library::file_name("OpenImageDenoise", "2"));
    return loaded;
}

}  // namespace

bool filter_by_network(std::span<HdrImage> images, std::span<const shader::Guide> guides, bool is_exposed) {
    if (!library()) return false;
    const std::unique_ptr<OIDNDeviceImpl, void (*)(OIDNDevice)> device(OIDN(NewDevice)(OIDN_DEVICE_TYPE_CPU),
                                                                       OIDN(ReleaseDevice));
    if (!device) return false;  // the processor is too old for it
    OIDN(SetDeviceBool)(device.get(), "setAffinity", false);
    OIDN(CommitDevice)(device.get());

    const std::unique_ptr<OIDNFilterImpl, void (*)(OIDNFilter)> filter(OIDN(NewFilter)(device.get(), "RT"),
                                                                       OIDN(ReleaseFilter));
    OIDN(SetFilterBool)(filter.get(), "hdr", true);
    OIDN(SetFilterBool)(filter.get(), "cleanAux", true);
    OIDN(SetFilterInt)(filter.get(), "maxMemoryMB", most_megabytes);
    if (is_exposed) OIDN(SetFilterFloat)(filter.get(), "inputScale", 1.0f);
    for (HdrImage& image : images) {
        const auto set = [&](const char* name, const void* first, std::size_t stride) {
            // It only reads the guides.
            OIDN(SetSharedFilterImage)(filter.get(), name, const_cast<void*>(first), OIDN_FORMAT_FLOAT3,
                                       image.size.width, image.size.height, 0, stride, 0);
        };
        set("color", image.pixels.data(), sizeof(Vec4));
        set("output", image.pixels.data(), sizeof(Vec4));
        set("albedo", &guides[0].albedo, sizeof(shader::Guide));
        set("normal", &guides[0].normal, sizeof(shader::Guide));
        OIDN(CommitFilter)(filter.get());
        OIDN(ExecuteFilter)(filter.get());
    }
    if (const char* cause = nullptr; OIDN(GetDeviceError)(device.get(), &cause) != OIDN_ERROR_NONE)
        fail("Open Image Denoise: {}", cause ? cause : "it failed");
    return true;
}

}  // namespace lambent
