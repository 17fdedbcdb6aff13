#include "core/draft.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "core/observer.h"
#include "core/text.h"

namespace lambent {
namespace {

[[noreturn]] void refuse(int error = errno) {
    if (error == ENOSPC) fail("cannot write: the disk is full");
    fail("cannot write: {}", std::generic_category().message(error));
}

bool is_named(int descriptor, const std::filesystem::path& file) {
    struct stat opened{};
    struct stat named{};
    return fstat(descriptor, &opened) == 0 && lstat(file.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

std::filesystem::path draft_path(const std::filesystem::path& target) {
    return target.parent_path() / text(".lambent-{:x}", hash_value(target.filename()));
}

// As far as this user and this file system allow.
void copy_permissions(const std::filesystem::path& file, int descriptor, mode_t more = 0) {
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

Draft::Draft(const std::filesystem::path& file) : file_(file) {
    std::error_code error;
    target_ = weakly_canonical(absolute(file), error);  // write through a link, not over it
    if (error) refuse(error.value());
    if (is_other(target_, error)) fail("cannot write: it is not a regular file");
    path_ = draft_path(target_);
    // The writer that this one waited for has moved the file away.
    do {
        if (descriptor_ >= 0) close(descriptor_);
        descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (descriptor_ < 0) refuse();
        flock(descriptor_, LOCK_EX);
    } while (!is_named(descriptor_, path_));
    resize_file(path_, 0, error);
    copy_permissions(target_, descriptor_, S_IRUSR | S_IWUSR);  // so that a private file is private from its first byte
}

Draft::~Draft() {
    if (!is_committed_) unlink(path_.c_str());
    close(descriptor_);
}

void Draft::write(ByteSpan bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0) refuse();
        bytes = bytes.subspan(written);
    }
}

void Draft::commit() {
    // A network's file system reports a failed write only at a close.
    if (close(dup(descriptor_)) != 0) refuse();
    notify(&Observer::on_write, file_, path_);
    copy_permissions(target_, descriptor_);
    if (std::rename(path_.c_str(), target_.c_str()) != 0) refuse();
    is_committed_ = true;
}

void Draft::discard(const std::filesystem::path& file) {
    std::error_code missing;
    remove(draft_path(weakly_canonical(absolute(file), missing)), missing);
}

}  // namespace lambent
