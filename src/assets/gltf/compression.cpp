#include "assets/gltf/compression.h"

#include <meshoptimizer.h>

#include "assets/draco_stream.h"

namespace lambent::gltf {

Bytes decode_meshopt(const Json& extension, ByteSpan packed) {
    const std::size_t count = extension["count"].count();
    const std::size_t stride = extension["byteStride"].count();
    const std::string& mode = extension["mode"].string();
    const std::string filter = extension["filter"].string_or("NONE");
    // meshoptimizer asserts these, so they are checked first.
    const auto require = [&](bool valid) {
        if (!valid)
            fail("meshopt mode {} with filter {} cannot have {} elements of {} bytes", mode, filter, count, stride);
    };
    require(count <= max_elements && stride > 0 && stride <= 256 && count * stride / 1024 <= packed.size());
    require(mode == "ATTRIBUTES" || mode == "TRIANGLES" || mode == "INDICES");
    require(mode == "ATTRIBUTES" ? stride % 4 == 0 : (stride == 2 || stride == 4) && filter == "NONE");
    require(mode != "TRIANGLES" || count % 3 == 0);

    Bytes bytes(count * stride);
    int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = meshopt_decodeVertexBuffer;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
    if (decode(bytes.data(), count, stride, packed.data(), packed.size()) != 0) fail("the meshopt data is damaged");

    if (filter == "OCTAHEDRAL" || filter == "COLOR") {
        require(stride == 4 || stride == 8);
        (filter == "COLOR" ? meshopt_decodeFilterColor : meshopt_decodeFilterOct)(bytes.data(), count, stride);
    } else if (filter == "QUATERNION") {
        require(stride == 8);
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else {
        require(filter == "NONE");
    }
    return bytes;
}

DracoPrimitive decode_draco(const Document& document, const Json& primitive, const Json& extension) {
    const std::unique_ptr<draco::PointCloud> points =
        decode_draco_stream(document.view(extension["bufferView"]), document.budget());

    DracoPrimitive result;
    if (const auto* mesh = dynamic_cast<const draco::Mesh*>(points.get())) {
        for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
            for (const draco::PointIndex corner : mesh->face(face)) result.indices.push_back(corner.value());
        }
    }
    for (const auto& [name, id] : extension["attributes"].members()) {
        const int index = points->GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id.count()));
        if (index < 0) fail("the Draco data has no {}", name);
        draco::PointAttribute* attribute = points->attribute(index);
        // The accessor, not the stream, says whether integers stand for fractions.
        attribute->set_normalized(
            document.at("accessors", primitive["attributes"][name])["normalized"].boolean_or(false));
        Elements<float>& elements = result.attributes[name];
        elements.width = attribute->num_components();
        document.account_for(elements.width * points->num_points());  // many names may share one attribute
        elements.numbers.resize(elements.width * points->num_points());
        for (draco::PointIndex point(0); point < points->num_points(); ++point) {
            attribute->ConvertValue(attribute->mapped_index(point), &elements.numbers[point.value() * elements.width]);
        }
    }
    return result;
}

}  // namespace lambent::gltf
