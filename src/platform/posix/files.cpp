#include "platform/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <tuple>

namespace lambent::platform {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse() {
    throw std::system_error(errno, std::generic_category());
}

bool is_named(int descriptor, const fs::path& file) {
    struct stat opened{};
    struct stat named{};
    return fstat(descriptor, &opened) == 0 && lstat(file.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

void copy_permissions(const fs::path& file, int descriptor, mode_t more) {
    struct stat old{};
    if (stat(file.c_str(), &old) != 0) return;
    if (fchown(descriptor, old.st_uid, old.st_gid) != 0) std::ignore = fchown(descriptor, -1, old.st_gid);
    constexpr const char* access_list = "system.posix_acl_access";
    std::array<char, 4096> list{};
    if (const ssize_t size = getxattr(file.c_str(), access_list, list.data(), list.size()); size > 0)
        fsetxattr(descriptor, access_list, list.data(), size, 0);
    fchmod(descriptor, (old.st_mode & 0777) | more);
}

}  // namespace

LockedFile::LockedFile(const fs::path& path) : path_(path) {
    // The writer that this one waited for has moved the file away.
    do {
        if (handle_ >= 0) close(handle_);
        handle_ = open(path.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (handle_ < 0) refuse();
        flock(handle_, LOCK_EX);
    } while (!is_named(handle_, path));
    std::ignore = ftruncate(handle_, 0);
}

LockedFile::~LockedFile() {
    close(handle_);
}

std::string LockedFile::name_in_program() const {
    return "/proc/self/fd/" + std::to_string(handle_);
}

void LockedFile::write(std::span<const std::uint8_t> bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(handle_, bytes.data(), bytes.size());
        if (written < 0) refuse();
        bytes = bytes.subspan(written);
    }
}

void LockedFile::finish_writing() const {
    if (close(dup(handle_)) != 0) refuse();
}

void LockedFile::protect_as(const fs::path& other) const {
    copy_permissions(other, handle_, S_IRUSR | S_IWUSR);
}

void LockedFile::replace(const fs::path& other) const {
    copy_permissions(other, handle_, 0);
    if (std::rename(path_.c_str(), other.c_str()) != 0) refuse();
}

bool is_writable(const fs::path& path) {
    return access(path.c_str(), W_OK) == 0;
}

bool write_attribute(const fs::path& file, const std::string& name, const std::string& value) {
    return setxattr(file.c_str(), ("user." + name).c_str(), value.data(), value.size(), 0) == 0;
}

std::string read_attribute(const fs::path& file, const std::string& name) {
    std::string value(256, '\0');
    value.resize(std::max<ssize_t>(getxattr(file.c_str(), ("user." + name).c_str(), value.data(), value.size()), 0));
    return value;
}

}  // namespace lambent::platform
