#include "runtime/project.h"

#include "core/files.h"
#include "core/text.h"

namespace lambent {

std::filesystem::path file_in_project(const std::filesystem::path& project, const std::filesystem::path& name) {
    std::error_code error;
    const std::filesystem::path file = find_file(project, name.string()).value_or(project / name).lexically_normal();
    const std::filesystem::path folder = weakly_canonical(project, error);
    const std::filesystem::path inside = weakly_canonical(file, error).lexically_relative(folder);
    if (inside.empty() || *inside.begin() == ".." || name.native().contains('\0'))
        fail("{} lies outside the project", name.string());
    return file;
}

}  // namespace lambent
