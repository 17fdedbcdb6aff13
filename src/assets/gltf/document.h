// A glTF file's JSON and the bytes that it refers to.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>

#include "assets/budget.h"
#include "core/files.h"
#include "core/json.h"

namespace lambent::gltf {

class Document {
public:
    // Reads its buffers, and decompresses meshopt views. Refuses required extensions that are not known.
    Document(std::filesystem::path file, Bytes contents);
    Document(const Document&) = delete;

    const std::filesystem::path& file() const { return file_; }
    const Json& operator[](std::string_view key) const { return root_[key]; }

    // The item of a top-level list that a reference names.
    const Json& at(std::string_view list, const Json& reference) const;
    std::uint32_t index(std::string_view list, const Json& reference) const;
    ByteSpan view(const Json& reference) const { return views_[index("bufferViews", reference)]; }

    // Nothing if the URI names a file that is not there.
    std::optional<Bytes> read_uri(const std::string& uri) const;
    std::string why_missing(const std::string& uri) const;
    // The same for all URIs that lead to one file, so that it is read once.
    std::string identity_of(const std::string& uri) const;
    // An accessor may have no data, and any number of accessors may share theirs.
    void account_for(std::size_t numbers) const { budget_.spend(numbers); }
    const Budget& budget() const { return budget_; }

private:
    std::optional<std::filesystem::path> find_uri(const std::string& uri) const;
    void read_buffers(ByteSpan embedded);
    ByteSpan slice_buffer(const Json& range) const;

    std::filesystem::path file_;
    Bytes contents_;
    Json root_;
    std::map<std::string, Bytes> loaded_;  // by identity
    std::vector<Bytes> decompressed_;
    std::vector<ByteSpan> buffers_;
    std::vector<ByteSpan> views_;
    Budget budget_;
};

// Checks a reference into a list of that length.
std::uint32_t checked_index(std::string_view list, std::size_t length, const Json& reference);

// Calls read(item, index) for each item of a list, and names the item in any error.
void for_each_item(std::string_view list, const Json& items, const std::function<void(const Json&, std::size_t)>& read);

// The value at a path such as "pbrMetallicRoughness/metallicFactor", or null.
const Json& follow(const Json& from, std::string_view path);

}  // namespace lambent::gltf
