// What std::filesystem lacks.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

namespace lambent::platform {

// A file that is open for writing, and emptied. Its writers take turns. Failures throw std::system_error.
class LockedFile {
public:
    // It waits for any other that has that path.
    explicit LockedFile(const std::filesystem::path& path);
    LockedFile(const LockedFile&) = delete;
    ~LockedFile();

    const std::filesystem::path& path() const { return path_; }
    std::intptr_t handle() const { return handle_; }
    // The name by which a Program that holds it can write it. On Linux that never makes a removed file again.
    std::string name_in_program() const;

    void write(std::span<const std::uint8_t> bytes) const;
    // A network's file system may report a failed write only now.
    void finish_writing() const;
    // Takes another's owner and permissions, as far as this user and this file system allow. Its owner can still write
    // it.
    void protect_as(const std::filesystem::path& other) const;
    // Takes another's place in one step, and exactly its permissions.
    void replace(const std::filesystem::path& other) const;

private:
    std::filesystem::path path_;
    std::intptr_t handle_ = -1;
};

// Of a file or a folder.
bool is_writable(const std::filesystem::path& path);

// A short text that goes with a file, outside its bytes. False if the file system keeps none.
bool write_attribute(const std::filesystem::path& file, const std::string& name, const std::string& value);
// Empty if it has none.
std::string read_attribute(const std::filesystem::path& file, const std::string& name);

}  // namespace lambent::platform
