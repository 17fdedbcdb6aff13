#include "core/archive.h"

#include <zip.h>

#include <algorithm>

#include "core/text.h"

namespace lambent {
namespace {

namespace fs = std::filesystem;

// Deflate packs a thousand bytes into one. Models come to a twentieth at best, but a blank image does go that far.
constexpr std::uint64_t free_bytes = 256 << 20;
constexpr std::uint64_t bytes_per_byte = 100;
constexpr std::uint64_t max_bytes = std::uint64_t{8} << 30;

std::mutex open_mutex;
std::vector<std::weak_ptr<const Archive>> open_archives;

std::string normal_name(std::string_view given) {
    std::string name(given);
    std::ranges::replace(name, '\\', '/');
    return fs::path(name).relative_path().lexically_normal().string();
}

// Assimp exports a zip_strerror of its own, which would be called in place of libzip's.
const char* last_error(zip_t* zip) {
    return zip_error_strerror(zip_get_error(zip));
}

zip_t* open_zip(const Bytes& contents) {
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t* source = zip_source_buffer_create(contents.data(), contents.size(), 0, &error);
    zip_t* opened = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr;
    const std::string cause = zip_error_strerror(&error);
    const int code = zip_error_code_zip(&error);
    zip_error_fini(&error);
    if (opened) return opened;
    zip_source_free(source);
    if (!is_zip(contents)) fail("it is not a ZIP archive");
    if (code == ZIP_ER_NOZIP || code == ZIP_ER_TRUNCATED_ZIP)
        fail("the archive is truncated: its list of files is missing");
    fail("the archive is damaged: {}", cause);
}

}  // namespace

bool is_zip(ByteSpan bytes) {
    return as_text(bytes).starts_with("PK");
}

Archive::Archive(fs::path file, Bytes contents)
    : file_(std::move(file)), contents_(std::move(contents)), zip_(open_zip(contents_), zip_discard) {
    for (zip_int64_t index = 0; index < zip_get_num_entries(zip_.get(), 0); ++index) {
        zip_stat_t status;
        if (zip_stat_index(zip_.get(), index, 0, &status) != 0)
            fail("the archive is damaged: {}", last_error(zip_.get()));
        const std::string name = normal_name(status.name);
        if (name.empty() || name.ends_with('/') || name == "." || *fs::path(name).begin() == "..") continue;
        entries_.try_emplace(name, status.index, status.size);
        in_lower_case_.try_emplace(lowercase(name), name);
    }
    const std::shared_ptr<const Archive> outer = holding(file_);
    allowance_ = outer
                     ? outer->allowance_
                     : std::make_shared<Allowance>(std::min(free_bytes + bytes_per_byte * contents_.size(), max_bytes));
}

std::shared_ptr<const Archive> Archive::open(const fs::path& file, Bytes contents) {
    std::shared_ptr<const Archive> archive(new Archive(file, std::move(contents)));
    const std::scoped_lock lock(open_mutex);
    std::erase_if(open_archives, [](const std::weak_ptr<const Archive>& other) { return other.expired(); });
    open_archives.push_back(archive);
    return archive;
}

// Of two threads' copies of one file, the later serves, since it has spent less.
std::shared_ptr<const Archive> Archive::holding(const fs::path& file) {
    const std::scoped_lock lock(open_mutex);
    std::shared_ptr<const Archive> innermost;
    for (const std::weak_ptr<const Archive>& entry : open_archives) {
        const std::shared_ptr<const Archive> archive = entry.lock();
        if (!archive || !file.generic_string().starts_with(archive->file_.generic_string() + '/')) continue;
        if (!innermost || archive->file_.native().size() >= innermost->file_.native().size()) innermost = archive;
    }
    return innermost;
}

std::vector<fs::path> Archive::members() const {
    std::vector<fs::path> paths;
    paths.reserve(entries_.size());
    for (const auto& [name, entry] : entries_) paths.push_back(file_ / name);
    return paths;
}

std::optional<fs::path> Archive::find(std::string_view name) const {
    const std::string normal = normal_name(name);
    if (entries_.contains(normal)) return file_ / normal;
    const auto other = in_lower_case_.find(lowercase(normal));
    return other == in_lower_case_.end() ? std::nullopt : std::optional(file_ / other->second);
}

std::string Archive::name_of(const fs::path& member) const {
    return member.generic_string().substr(file_.generic_string().size() + 1);
}

const Archive::Entry& Archive::entry_of(const fs::path& member) const {
    const auto found = entries_.find(name_of(member));
    if (found == entries_.end()) fail("not found in the archive");
    return found->second;
}

Bytes Archive::read(const fs::path& member) const {
    const auto [index, size] = entry_of(member);
    const std::uint64_t total = allowance_->spent += std::min(size, allowance_->limit + 1);
    if (total > allowance_->limit)
        fail("its {} bytes take the archive past the limit of {} bytes that one of its size may unpack to", size,
             allowance_->limit);
    const std::scoped_lock lock(mutex_);
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> stream(zip_fopen_index(zip_.get(), index, 0), zip_fclose);
    if (!stream) fail("{}; unpack the archive with another program first", last_error(zip_.get()));
    // The size is only a claim, so memory is taken as the bytes come. Reading past the end checks the checksum.
    Bytes bytes;
    std::size_t filled = 0;
    for (zip_int64_t count = 1; count > 0 && filled <= size; filled += count) {
        if (filled == bytes.size()) bytes.resize(std::min<std::size_t>(size + 1, 4 * filled + (1 << 20)));
        count = zip_fread(stream.get(), &bytes[filled], bytes.size() - filled);
        if (count < 0) fail("the archive is damaged: {}", zip_file_strerror(stream.get()));
    }
    if (filled != size) fail("the archive is damaged: this file does not have the {} bytes that are listed", size);
    bytes.resize(size);
    return bytes;
}

}  // namespace lambent
