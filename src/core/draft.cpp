#include "core/draft.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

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

}  // namespace

Draft::Draft(const std::filesystem::path& file) {
    std::error_code error;
    target_ = weakly_canonical(absolute(file), error);  // write through a link, not over it
    if (error) refuse(error.value());
    if (is_other(target_, error)) fail("cannot write: it is not a regular file");
    path_ = target_.parent_path() / text(".lambent-{:x}", hash_value(target_.filename()));
    // The writer that this one waited for has moved the file away.
    do {
        if (descriptor_ >= 0) close(descriptor_);
        descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        if (descriptor_ < 0) refuse();
        flock(descriptor_, LOCK_EX);
    } while (!is_named(descriptor_, path_));
    resize_file(path_, 0, error);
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
    if (close(dup(descriptor_)) != 0 || std::rename(path_.c_str(), target_.c_str()) != 0) refuse();
    is_committed_ = true;
}

}  // namespace lambent
