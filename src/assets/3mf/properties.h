// The colours, materials and textures that a 3MF triangle picks from.
#pragma once

#include "assets/faces/face_list.h"
#include "assets/xml.h"

namespace lambent::three_mf {

// Throws unless the attribute is an id or an index.
std::uint32_t index_of(pugi::xml_node element, const char* attribute);

// The property groups of one model part.
class Properties {
public:
    struct Property {
        std::uint32_t paint = FaceList::none;
        std::optional<Vec4> color;  // sRGB
        std::optional<Vec2> uv;
    };

    Properties() = default;
    // Adds the groups' paints to those of the other parts.
    Properties(pugi::xml_node resources, std::vector<Paint>& paints);

    // Throws if there is none.
    const Property& at(std::uint32_t group, std::uint32_t index) const;

private:
    void read_bases(pugi::xml_node group, std::vector<Paint>& paints);
    void read_coordinates(pugi::xml_node group, pugi::xml_node texture, std::vector<Paint>& paints);
    void read_composites(pugi::xml_node group);
    void read_layers(pugi::xml_node group);

    std::map<std::uint32_t, std::vector<Property>> groups_;
    std::map<std::uint32_t, Vec4> color_of_paint_;
};

}  // namespace lambent::three_mf
