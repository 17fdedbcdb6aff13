#include "core/root_folder.h"

#include "core/text.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;

fs::path root_folder;

}  // namespace

void set_root_folder(const fs::path& folder) {
    std::error_code error;
    if (!folder.empty() && !is_directory(folder, error)) fail("{}: the root must be a folder", folder.string());
    root_folder = folder.empty() ? folder : canonical(folder);
}

bool is_inside(const fs::path& folder, const fs::path& file) {
    std::error_code error;
    const auto real = [&](const fs::path& path) { return weakly_canonical(absolute("." / path), error); };
    const fs::path way = real(file).lexically_relative(real(folder));
    return !way.empty() && *way.begin() != ".." && !file.native().contains('\0');
}

bool has_root_folder() {
    return !root_folder.empty();
}

bool is_in_root_folder(const fs::path& file) {
    return root_folder.empty() || is_inside(root_folder, file);
}

}  // namespace lambent
