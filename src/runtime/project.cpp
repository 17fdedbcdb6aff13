#include "runtime/project.h"

#include "core/files.h"
#include "core/root_folder.h"
#include "core/text.h"

namespace lambent {

std::filesystem::path file_in_project(const std::filesystem::path& project, const std::filesystem::path& name) {
    const std::filesystem::path file = find_file(project, name.string()).value_or(project / name).lexically_normal();
    if (!is_inside(project, file)) fail("{} lies outside the project", name.string());
    return file;
}

}  // namespace lambent
