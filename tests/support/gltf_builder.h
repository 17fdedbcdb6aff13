#pragma once

#include <map>
#include <sstream>

#include "lambent/scene.h"
#include "support/folder.h"

namespace lambent::test {

// The pattern with each $ replaced by the next value. Unlike std::format, it leaves JSON's braces alone.
template <class... Values>
std::string compose(std::string_view pattern, const Values&... values) {
    std::ostringstream out;
    out.precision(17);
    ((out << pattern.substr(0, pattern.find('$')) << values, pattern.remove_prefix(pattern.find('$') + 1)), ...);
    out << pattern;
    return out.str();
}

// Writes a glTF file from pieces of JSON. Whatever adds to a list returns the new item's index.
class GltfBuilder {
public:
    template <class... Values>
    int add(const std::string& list, std::string_view item, const Values&... values) {
        lists_[list].push_back(compose(item, values...));
        return static_cast<int>(lists_[list].size()) - 1;
    }
    // A top-level member that is not built item by item.
    void set(const std::string& key, std::string value) { members_[key] = std::move(value); }

    // Appends to the one buffer, and returns the offset there.
    std::size_t store(ByteSpan bytes);
    // `more` is further members of the JSON object, each after a comma.
    int view(ByteSpan bytes, std::string_view more = "");
    template <class T = float>
    int accessor(std::string_view type, const std::vector<T>& numbers, std::string_view more = "") {
        constexpr int integer_type = sizeof(T) == 4 ? 5125 : 5118 + 2 * sizeof(T) + std::is_unsigned_v<T>;
        return add_accessor(type, std::is_integral_v<T> ? integer_type : 5126, bytes_of(numbers), numbers.size(), more);
    }
    // A texture with that image file's bytes, which magnifies without blending.
    int texture(ByteSpan image);

    // A mesh of one square, from -1 to 1 in x and y. It faces +Z, and shows a texture upright. Its vertices run
    // counter-clockwise from the bottom left.
    int square(std::string_view more_attributes = "", std::string_view more = "");
    // Such a square, with a new material.
    int square_of(std::string_view material, std::string_view more_attributes = "");
    // An animation's "samplers" and "channels", with one of each.
    std::string channel(std::string_view target, std::string_view interpolation, const std::vector<float>& times,
                        std::string_view type, const std::vector<float>& values);

    const Bytes& buffer() const { return buffer_; }
    // With no URI, the buffer is a .glb's.
    std::string json(std::string_view buffer_uri = "") const;
    Bytes glb() const;
    // Saves it as model.glb in a folder of its own, and opens that.
    Scene load() const;

private:
    int add_accessor(std::string_view type, int component_type, ByteSpan bytes, std::size_t numbers,
                     std::string_view more);

    std::map<std::string, std::vector<std::string>> lists_;
    std::map<std::string, std::string> members_{{"asset", R"({"version": "2.0"})"}};
    Bytes buffer_;
};

// The first part of the scene's first mesh.
const Geometry& first_geometry(const Scene& scene);
// In a slot of the scene's first mesh.
const Material& first_material(const Scene& scene, std::size_t slot = 0);

}  // namespace lambent::test
