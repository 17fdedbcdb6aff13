#include "core/files.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "core/archive.h"
#include "core/draft.h"
#include "core/observer.h"
#include "core/root_folder.h"
#include "core/text.h"

namespace lambent {

namespace fs = std::filesystem;

namespace {

constexpr std::uintmax_t max_file_gib = 8;

std::optional<fs::path> search(const fs::path& folder, std::string reference) {
    std::error_code error;
    if (fs::is_regular_file(folder / reference, error)) return folder / reference;

    std::ranges::replace(reference, '\\', '/');
    fs::path found = folder.empty() ? "." : folder;
    for (const fs::path& step : fs::path(reference)) {
        if (fs::exists(found / step, error)) {
            found /= step;
            continue;
        }
        std::vector<fs::path> matches;
        for (const fs::directory_entry& entry : fs::directory_iterator(found, error)) {
            if (lowercase(entry.path().filename().string()) == lowercase(step.string())) matches.push_back(entry);
        }
        if (matches.empty()) return std::nullopt;
        if (matches.size() > 1) fail("several files differ from \"{}\" only in letter case", reference);
        found = matches.front();
    }
    return fs::is_regular_file(found, error) ? std::optional(found) : std::nullopt;
}

Bytes read_from_disk(const fs::path& file) {
    std::error_code error;
    if (fs::is_other(file, error)) fail("it is a device, a pipe or a socket, and only regular files are read");
    const std::uintmax_t size = fs::file_size(file, error);
    if (error) fail("{}", error.message());
    if (size > max_file_gib << 30) fail("{} bytes are more than the limit of {} GiB for a file", size, max_file_gib);
    Bytes bytes(size);
    std::ifstream stream(file, std::ios::binary);
    if (!stream.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
        fail("{}", std::generic_category().message(errno));
    }
    return bytes;
}

}  // namespace

Bytes read_file(const fs::path& file) {
    const std::shared_ptr<const Archive> archive = Archive::holding(file);
    Bytes bytes = archive ? archive->read(file) : read_from_disk(file);
    if (bytes.empty()) fail("the file is empty");
    if (as_text(bytes).starts_with("version https://git-lfs")) {
        fail("this is a Git LFS pointer, not the file itself; run `git lfs pull`");
    }
    if (!archive) notify(&Observer::on_read, file, bytes);
    return bytes;
}

void write_file(const fs::path& file, ByteSpan bytes) {
    Draft draft(file);
    draft.write(bytes);
    draft.commit();
}

std::string_view without_byte_order_mark(std::string_view contents) {
    if (contents.starts_with("\xFF\xFE") || contents.starts_with("\xFE\xFF"))
        fail("the file is UTF-16; save it as UTF-8");
    return contents.substr(contents.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::optional<fs::path> find_file(const fs::path& folder, std::string reference) {
    const auto confine = [name = reference](const fs::path& file) {
        if (!is_in_root_folder(file)) fail("\"{}\" lies outside the root folder", name);
        return file;
    };
    confine(folder / reference);  // before the search, so that the error does not tell what exists out there
    return search(folder, std::move(reference)).transform(confine);
}

std::string extension_of(const fs::path& file) {
    return lowercase(file.extension().string());
}

}  // namespace lambent
