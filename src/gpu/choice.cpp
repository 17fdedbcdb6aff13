#include "gpu/choice.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "core/text.h"
#include "gpu/vulkan/device.h"
#include "gpu/webgpu/device.h"
#include "platform/system.h"

namespace lambent::gpu {
namespace {

std::string backend_of(const RendererOptions& wanted) {
    const char* variable = std::getenv("LAMBENT_BACKEND");
    const std::string name = !wanted.backend.empty() ? wanted.backend : variable && *variable ? variable : "auto";
    if (std::ranges::contains(backend_names, lowercase(name))) return lowercase(name);
    throw Error(text("{}: \"{}\" is not one of {}", wanted.backend.empty() ? "LAMBENT_BACKEND" : "the back end", name,
                     join(backend_names)),
                Error::Kind::usage);
}

std::unique_ptr<Device> open_on_backend(const DeviceOptions& options) {
    if (options.wanted.backend == "vulkan") return open_vulkan_device(options);
    share_bundled_driver();
    return webgpu::open_device(options);
}

}  // namespace

void Lack::report(std::string_view cause) const {
    throw Error(text("no {} device: {}. {}", api, cause, remedy), Error::Kind::device);
}

std::size_t choose_device(const std::vector<DeviceInfo>& best_first, std::string_view choice, const Lack& lack) {
    if (best_first.empty()) lack.report("the drivers offer none");
    const bool by_kind = choice == "cpu" || choice == "gpu";
    const auto chosen = std::ranges::find_if(best_first, [&](const DeviceInfo& info) {
        return choice == "auto" ||
               (by_kind ? info.is_cpu == (choice == "cpu") : lowercase(info.name).contains(lowercase(choice)));
    });
    if (chosen == best_first.end()) {
        const std::string names = join(std::views::transform(best_first, &DeviceInfo::name), "\", \"");
        Lack{lack.api, choice == "gpu" ? "Install your GPU's driver, or draw on the CPU"
                       : by_kind       ? lack.remedy
                                       : "Give auto, cpu, gpu, or a part of a name"}
            .report(text("none of \"{}\" matches \"{}\"", names, choice));
    }
    if (!chosen->missing.empty()) lack.report(text("{} lacks {}", chosen->name, chosen->missing));
    for (const DeviceInfo& passed : best_first) {
        if (choice == "auto" && chosen->is_cpu && !passed.is_cpu)
            warn(text("drawing on the CPU, because {} lacks {}", passed.name, passed.missing));
    }
    return chosen - best_first.begin();
}

std::vector<RendererOptions> attempts_for(RendererOptions wanted, bool may_have_gpu) {
    wanted.backend = backend_of(wanted);
    wanted.device = lowercase(wanted.device);
    if (wanted.backend != "auto") return {wanted};
    wanted.backend = "vulkan";
    const bool is_any_gpu = wanted.device == "auto" || wanted.device == "gpu";
    if (wanted.device == "cpu" || (is_any_gpu && !may_have_gpu)) return {wanted};
    std::vector attempts(3, wanted);
    if (is_any_gpu) attempts[0].device = attempts[1].device = "gpu";
    attempts[1].backend = "webgpu";
    return attempts;
}

std::unique_ptr<Device> open_device(const DeviceOptions& options) {
    DeviceOptions next = options;
    const std::vector<RendererOptions> attempts = attempts_for(options.wanted, platform::may_have_gpu());
    for (const RendererOptions& attempt : attempts) {
        next.wanted = attempt;
        try {
            return open_on_backend(next);
        } catch (const Error&) {
            if (&attempt == &attempts.back()) throw;
        }
    }
    std::unreachable();
}

}  // namespace lambent::gpu

std::vector<lambent::DeviceInfo> lambent::list_devices() {
    const std::string wanted = gpu::backend_of({});
    std::vector<DeviceInfo> devices;
    const auto add = [&](const auto& list) {
        try {
            devices.append_range(list());
        } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a back end that is not there has none
        }
    };
    add(gpu::list_vulkan_devices);
    gpu::share_bundled_driver();
    add(gpu::webgpu::list_devices);
    std::ranges::stable_sort(devices, std::greater(), [&](const DeviceInfo& info) {
        const bool is_wanted =
            wanted == "auto" || wanted == info.backend || (wanted == "webgpu" && info.backend != "vulkan");
        return std::tuple(is_wanted, info.missing.empty(), !info.is_cpu);
    });
    return devices;
}
