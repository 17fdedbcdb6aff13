// ZIP archives, read in memory.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include "core/files.h"

struct zip;

namespace lambent {

bool is_zip(ByteSpan bytes);

// While it lives, read_file takes its path for a folder: "chair.zip/maps/wood.png". Threads may share one.
class Archive {
public:
    static std::shared_ptr<const Archive> open(const std::filesystem::path& file, Bytes contents);
    // The innermost open archive that a path leads into, or null.
    static std::shared_ptr<const Archive> holding(const std::filesystem::path& file);

    const std::filesystem::path& file() const { return file_; }
    // The paths of its files, in order. A name that leads out of the archive is not among them.
    std::vector<std::filesystem::path> members() const;
    // By a name from the archive's top, with either kind of slash, in any letter case.
    std::optional<std::filesystem::path> find(std::string_view name) const;

    // These take one of those paths.
    std::string name_of(const std::filesystem::path& member) const;
    std::uint64_t size_of(const std::filesystem::path& member) const { return entry_of(member).size; }
    Bytes read(const std::filesystem::path& member) const;

private:
    struct Entry {
        std::uint64_t index = 0;
        std::uint64_t size = 0;
    };
    struct Allowance {
        std::uint64_t limit = 0;  // bytes
        std::atomic<std::uint64_t> spent = 0;
    };

    Archive(std::filesystem::path file, Bytes contents);
    const Entry& entry_of(const std::filesystem::path& member) const;

    std::filesystem::path file_;
    Bytes contents_;
    std::unique_ptr<zip, void (*)(zip*)> zip_;
    std::map<std::string, Entry> entries_;
    std::map<std::string, std::string> in_lower_case_;
    std::shared_ptr<Allowance> allowance_;  // an archive in an archive shares it
    mutable std::mutex mutex_;
};

}  // namespace lambent
