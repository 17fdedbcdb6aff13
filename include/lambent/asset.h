#pragma once

#include <filesystem>
#include <memory>

namespace lambent {

// Shared, immutable data, and the file that it came from. A scene file can refer only to assets that have a file.
template <class T>
struct Asset {
    std::shared_ptr<const T> data;
    std::filesystem::path file;

    explicit operator bool() const { return data != nullptr; }
    const T* operator->() const { return data.get(); }
    const T& operator*() const { return *data; }
    bool operator==(const Asset& other) const { return data == other.data; }
};

// Shares data that was made in memory.
template <class T>
Asset<T> make_asset(T data) {
    return {.data = std::make_shared<const T>(std::move(data))};
}

}  // namespace lambent
