// The mark on a file that the command line has drawn. It stays out of the file's bytes, which depend on the picture
// alone: it is an extended attribute, or a hidden file beside it where the file system has none of those.
#pragma once

#include <filesystem>
#include <string>

namespace lambent {

// One short line, put on the draft that is about to become the file.
void write_stamp(const std::filesystem::path& file, const std::filesystem::path& draft, const std::string& stamp);
// Empty if it has none.
std::string read_stamp(const std::filesystem::path& file);

}  // namespace lambent
