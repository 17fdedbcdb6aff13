// The scene's nodes, and their transforms.
#pragma once

#include "assets/collada/document.h"
#include "assets/model.h"

namespace lambent::collada {

// Which of the model's nodes each element became. An <instance_node> makes another copy.
struct Hierarchy {
    std::map<Element, std::vector<std::uint32_t>> copies;
    std::vector<Element> elements;                          // those keys, in the order of their first copies
    std::map<Element, std::vector<std::uint32_t>> morphed;  // by <morph>
};

// One of the transforms whose product places a node.
struct Step {
    Element element;
    std::vector<double> numbers;
};

std::vector<Step> steps_of(Element node);
Transform transform_of(std::span<const Step> steps);

// The first node is the root, which turns the rest into metres with +Y up.
Hierarchy read_nodes(const Document& document, Model& model);

// These fill the nodes, in this order.
void read_meshes(const Document& document, Hierarchy& hierarchy, Model& model);
void read_cameras_and_lights(const Document& document, const Hierarchy& hierarchy, Model& model);
void read_animations(const Document& document, const Hierarchy& hierarchy, Model& model);

// A child of that node in the same place, for what the node has no room for.
std::uint32_t add_child(Model& model, std::uint32_t parent, std::string_view name);

}  // namespace lambent::collada
