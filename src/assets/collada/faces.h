// The faces of a <mesh>.
#pragma once

#include "assets/collada/document.h"
#include "assets/faces/face_list.h"

namespace lambent::collada {

// The <input>s that feed our two UV sets.
using UvInputs = std::pair<Element, Element>;

// Its <triangles>, <polylist>s and so on.
std::vector<Element> primitives_of(Element mesh);
// Its own, with those of its <vertices>.
std::vector<Element> inputs_of(Element primitive, const char* semantic);

// A face's paint is the number of its primitive. `uv_inputs` has an entry for each of those, or is empty.
// `corners`, if given, gets every corner in the file's order.
FaceList read_faces(const Document& document, Element mesh, std::span<const UvInputs> uv_inputs,
                    std::vector<FaceList::Corner>* corners = nullptr);

}  // namespace lambent::collada
