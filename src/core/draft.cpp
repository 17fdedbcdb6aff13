#include "core/draft.h"

#include "core/observer.h"
#include "core/text.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(std::error_code error) {
    if (error == std::errc::no_space_on_device) fail("cannot write: the disk is full");
    fail("cannot write: {}", error.message());
}

// Write through a link, not over it.
fs::path target_of(const fs::path& file) {
    const fs::path target = weakly_canonical(absolute(file));
    if (std::error_code missing; is_other(target, missing)) fail("cannot write: it is not a regular file");
    return target;
}

fs::path draft_path(const fs::path& target) {
    return target.parent_path() / text(".lambent-{:x}", hash_value(target.filename()));
}

}  // namespace

Draft::Draft(const fs::path& file) try : named_(file), target_(target_of(file)), file_(draft_path(target_)) {
    file_.protect_as(target_);  // so that a private file is private from its first byte
} catch (const std::system_error& error) {
    refuse(error.code());
}

Draft::~Draft() {
    if (std::error_code missing; !is_committed_) remove(file_.path(), missing);
}

void Draft::write(ByteSpan bytes) const try { file_.write(bytes); } catch (const std::system_error& error) {
    refuse(error.code());
}

void Draft::commit() try {
    file_.finish_writing();
    notify(&Observer::on_write, named_, file_.path());
    file_.replace(target_);
    is_committed_ = true;
} catch (const std::system_error& error) {
    refuse(error.code());
}

void Draft::discard(const fs::path& file) {
    std::error_code missing;
    remove(draft_path(weakly_canonical(absolute(file), missing)), missing);
}

}  // namespace lambent
