// Skins and morphs.
#pragma once

#include "assets/collada/nodes.h"
#include "assets/faces/face_list.h"

namespace lambent::collada {

// A geometry, and what deforms it.
struct Subject {
    Element geometry;
    Element morph;
    Element skin;
};

class Controllers {
public:
    Controllers(const Document& document, const Hierarchy& hierarchy);

    // Of an <instance_geometry> or an <instance_controller>. Its geometry is null if that is missing.
    Subject subject_of(Element instance) const;

    // The <node> of each of a skin's joints, or null where the scene has none.
    std::vector<Element> joints_of(Element instance, Element skin) const;

private:
    const Document& document_;
    std::map<Element, Element> morph_of_geometry_;
    // Of the nodes in the scene.
    std::multimap<std::string_view, Element> with_sid_;
    std::map<std::string_view, Element> with_id_;
    std::map<std::string_view, Element> with_name_;
};

// One for each joint, and a last one for the mesh's own node, which holds the vertices that no joint does.
std::vector<Mat4> inverse_binds_of(const Document& document, Element skin);
void add_joint_weights(const Document& document, Element skin, std::span<FaceList::Piece> pieces);

// One for each target.
std::vector<float> weights_of(const Document& document, Element morph);
// `corners` are those of the base mesh, in the file's order.
void add_morph_targets(const Document& document, Element morph, std::span<const FaceList::Corner> corners,
                       std::span<FaceList::Piece> pieces);

}  // namespace lambent::collada
