#pragma once

#include "render/frame_context.h"
#include "render/surfels/records.h"
#include "render/view/view.h"

namespace lambent {

// The surfels in one frame's graph, for any view to read.
struct SurfelField {
    Slots buffers;  // none if light does not bounce
    shader::FieldShape shape{};
    DVec3 origin{0.0};

    bool exists() const { return !buffers.empty(); }

    // What field.glsl reads.
    Slots slots_in(const FrameContext& frame, const View& view) const {
        shader::FieldShape own = shape;
        own.field_from_relative = view.origin - origin;
        const Slot record{"field", frame.graph.upload_value(own)};
        if (exists()) return buffers + Slots{record};
        return {record, {"buckets", record.resource}, {"surfels", record.resource}};
    }
};

}  // namespace lambent
