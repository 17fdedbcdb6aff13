// Each reads one section of a document into the model, in this order.
#pragma once

#include "assets/gltf/document.h"
#include "assets/model.h"

namespace lambent::gltf {

void read_materials(const Document& document, Model& model);
Model read_model(const Document& document);

void read_meshes(const Document& document, Model& model);
void read_nodes(const Document& document, Model& model);
void read_animations(const Document& document, Model& model);

}  // namespace lambent::gltf
