#pragma once

#include "core/files.h"

namespace lambent::test {

// A new, empty folder that goes when the object does.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    ~Folder();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

    // Makes the folders on the way, and returns the file's path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view contents) const;
    std::filesystem::path write(const std::filesystem::path& name, const Bytes& contents) const {
        return write(name, as_text(contents));
    }
    std::string read(const std::filesystem::path& name) const;

private:
    std::filesystem::path path_;
};

}  // namespace lambent::test
