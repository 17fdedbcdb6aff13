#version 460
// Fills in one level of some trees, whose deeper levels are done. A build and a refit are alike here.
#define CELL_ACCESS
#include "render/base/compute.glsl"
#include "render/base/math.glsl"
#include "render/tracing/backends/cells.glsl"
#include "render/tracing/backends/words.glsl"

layout(local_size_x = fit_group_size) in;

layout(set = 2, binding = 0) readonly buffer ChunkBlock {
    FitChunk chunks[];
};

// As gpu::AccelerationInstance.
struct Placement {
    mat3x4 rows;
    uint slot_and_kinds;
    uint options;
    uvec2 root;
};

layout(set = 2, binding = 1) readonly buffer PlacementBlock {
    Placement placements[];
};

struct Box {
    vec3 low;
    vec3 high;
};

const Box no_box = Box(vec3(3e38), vec3(-3e38));
const uint all_kinds = 255u << cell_kinds_shift;

Box joined(Box a, Box b) {
    return Box(min(a.low, b.low), max(a.high, b.high));
}

void put(inout Cell cell, uint word, vec3 value) {
    for (uint i = 0; i < 3; ++i) cell.words[word + i] = floatBitsToUint(value[i]);
}

Box own_box(Cell cell) {
    if (type_of(cell) == cell_node) return Box(vec3_in(cell, 0), vec3_in(cell, 0) + 255.0 * vec3_in(cell, 3));
    Box box = no_box;
    for (uint i = 0; i < 6; ++i) box = joined(box, Box(vec3_in(cell, 3 * i), vec3_in(cell, 3 * i)));
    return box;
}

Box box_of(Cell cell) {
    if (type_of(cell) != cell_instance) return own_box(cell);
    const mat4x3 transform = transpose(placements[cell.words[cell_link]].rows);
    const Box inner = own_box(cell_at(cell.words[instance_root]));
    const vec3 center = transform * vec4(0.5 * (inner.low + inner.high), 1.0);
    const vec3 reach =
        mat3(abs(transform[0]), abs(transform[1]), abs(transform[2])) * (0.5 * (inner.high - inner.low)) +
        1e-6 * (abs(center) + abs(transform[3]));
    return Box(center - reach, center + reach);
}

void fit_triangles(inout Cell cell, FitChunk chunk) {
    for (uint i = 0; i < 2; ++i) {
        for (uint k = 0; k < 3; ++k) {
            const uint at = chunk.positions + 3 * ray_word(chunk.indices + 3 * triangles_in(cell)[i] + k);
            put(cell, 9 * i + 3 * k, chunk.is_displaced != 0 ? ray_vec3(at) : pool_vec3(at));
        }
    }
}

void fit_instance(inout Cell cell) {
    const Placement placement = placements[cell.words[cell_link]];
    const mat4x3 transform = transpose(placement.rows);
    const mat3 undone = inverse(mat3(transform));
    for (uint i = 0; i < 3; ++i) put(cell, 3 * i, undone[i]);
    put(cell, 9, transform[3]);
    cell.words[instance_slot] = placement.slot_and_kinds & 0xffffff;
    cell.words[instance_root] = placement.root.x;
    cell.words[instance_options] = placement.options;
    cell.words[cell_tag] = cell_instance << cell_type_shift | placement.slot_and_kinds >> 24 << cell_kinds_shift;
}

void fit_node(inout Cell cell) {
    const uint taken = cell.words[cell_tag] & 255;
    Box boxes[8];
    Box whole = no_box;
    uint kinds = 0;
    for (uint place = 0, next = cell.words[cell_link]; place < 8; ++place) {
        boxes[place] = no_box;
        if (!has(taken, 1u << place)) continue;
        const Cell child = cell_at(next++);
        boxes[place] = box_of(child);
        whole = joined(whole, boxes[place]);
        kinds |= type_of(child) == cell_triangles ? all_kinds : child.words[cell_tag] & all_kinds;
    }

    // A little long, so that 255 of them reach the far side however they round.
    const vec3 step = max((whole.high - whole.low) / 254.99, 1e-30);
    put(cell, 0, whole.low);
    put(cell, 3, step);
    for (uint word = node_boxes; word < cell_link; ++word) cell.words[word] = 0;
    for (uint place = 0; place < 8; ++place) {
        const uvec3 low = uvec3(clamp(floor((boxes[place].low - whole.low) / step), 0.0, 255.0));
        const uvec3 high = uvec3(clamp(ceil((boxes[place].high - whole.low) / step), 0.0, 255.0));
        for (uint axis = 0; axis < 3; ++axis) {
            cell.words[node_boxes + 2 * axis + place / 4] |= low[axis] << 8 * (place % 4);
            cell.words[node_boxes + 6 + 2 * axis + place / 4] |= high[axis] << 8 * (place % 4);
        }
    }
    cell.words[cell_tag] = kinds | taken;
}

void main() {
    if (group_index() >= chunks.length()) return;
    const FitChunk chunk = chunks[group_index()];
    if (index_in_group() >= chunk.count) return;
    const uint index = chunk.first + index_in_group();
    Cell cell = cell_at(index);
    if (type_of(cell) == cell_node) {
        fit_node(cell);
    } else if (type_of(cell) == cell_triangles) {
        fit_triangles(cell, chunk);
    } else {
        fit_instance(cell);
    }
    for (uint i = 0; i < cell_words / 2; ++i)
        cell_pairs(index)[i] = pack_pair(uvec2(cell.words[2 * i], cell.words[2 * i + 1]));
}
