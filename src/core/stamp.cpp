#include "core/stamp.h"

#include <fstream>

#include "platform/files.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;

constexpr const char* attribute = "lambent";

fs::path file_beside(const fs::path& file) {
    std::error_code error;
    const fs::path real = weakly_canonical(absolute(file), error);
    return real.parent_path() / ("." + real.filename().string() + ".lambent");
}

}  // namespace

void write_stamp(const fs::path& file, const fs::path& draft, const std::string& stamp) {
    if (!platform::write_attribute(draft, attribute, stamp)) std::ofstream(file_beside(file)) << stamp << '\n';
}

std::string read_stamp(const fs::path& file) {
    std::string stamp = platform::read_attribute(file, attribute);
    std::error_code missing;
    if (stamp.empty() && is_regular_file(file_beside(file), missing))
        std::getline(std::ifstream(file_beside(file)), stamp);
    return stamp;
}

}  // namespace lambent
