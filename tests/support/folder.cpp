#include "support/folder.h"

#include <fstream>
#include <random>

namespace lambent::test {

namespace fs = std::filesystem;

Folder::Folder() {
    do {
        path_ = fs::temp_directory_path() / ("lambent-test-" + std::to_string(std::random_device{}()));
    } while (!fs::create_directory(path_));
}

Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path Folder::write(const fs::path& name, std::string_view contents) const {
    fs::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << contents;
    return path_ / name;
}

std::string Folder::read(const fs::path& name) const {
    std::ifstream stream(path_ / name, std::ios::binary);
    return {std::istreambuf_iterator(stream), {}};
}

}  // namespace lambent::test
