// One image's labels as JSON. A training set keeps these, and makes its lists from them.
#pragma once

#include <ranges>

#include "core/json.h"
#include "lambent/labels.h"

namespace lambent {

Json::Object record_of(const Labels& labels);

// COCO's compressed run lengths, which go down the columns of the whole picture.
std::string run_lengths_of(const Mask& mask, Size size);

inline Json json_number(auto value) {
    return std::isfinite(static_cast<double>(value)) ? Json(static_cast<double>(value)) : Json();
}

}  // namespace lambent
