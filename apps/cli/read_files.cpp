#include "read_files.h"

#include "core/files.h"
#include "lambent/error.h"

namespace lambent::cli {

ReadFiles::ReadFiles() {
    observer.on_read = [this](const std::filesystem::path& file, ByteSpan) {
        const std::scoped_lock lock(mutex_);
        files_.insert(canonical(file));
    };
}

void ReadFiles::protect(const std::filesystem::path& output) const {
    std::error_code missing;
    const std::scoped_lock lock(mutex_);
    if (files_.contains(canonical(output, missing)))
        throw Error(output.string() + " is part of an input, and would be overwritten");
}

}  // namespace lambent::cli
