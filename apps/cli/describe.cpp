// The commands that describe Lambent itself.
#include <cstdio>

#include "commands.h"
#include "core/text.h"

namespace lambent::cli {

void print_row(const char* label, const std::string& value) {
    std::printf("%-11s %s\n", label, value.c_str());
}

void print_devices() {
    const std::vector<DeviceInfo> devices = list_devices();
    if (devices.empty()) Renderer().device();  // its error says what to install
    for (const DeviceInfo& device : devices) {
        std::puts(device.name.c_str());
        print_row("  kind", device.is_cpu ? "cpu" : "gpu");
        print_row("  backend", device.backend);
        print_row("  driver", device.driver);
        print_row("  features", device.features.empty() ? "none" : join(device.features));
        if (device.subgroup_size > 0) print_row("  subgroup", text("{} invocations", device.subgroup_size));
        std::vector<std::string> rates;
        rates.reserve(device.shading_rates.size());
        for (const Size rate : device.shading_rates) rates.push_back(text("{}x{}", rate.width, rate.height));
        print_row("  shading", rates.empty() ? "one rate" : "rates of " + join(rates));
        print_row("  matrices",
                  device.cooperative_matrices.empty() ? "none" : "cooperative " + join(device.cooperative_matrices));
        if (!device.missing.empty()) print_row("  lacks", device.missing);
    }
}

void print_settings(const Arguments& arguments) {
    for (const KeyDescription& entry : arguments.components ? describe_components() : describe_settings()) {
        std::printf("%s %s\n", entry.key.c_str(), entry.text.c_str());
    }
}

}  // namespace lambent::cli
