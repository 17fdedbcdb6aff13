// A Draco stream on its own, which most often was a PLY or an OBJ.
#include "assets/draco_stream.h"
#include "assets/faces/face_list.h"
#include "assets/formats.h"

namespace lambent {
namespace {

using Kind = draco::GeometryAttribute;

// Integers are taken as they are, and not as fractions.
template <class Vector>
void read_values(draco::PointCloud& points, Kind::Type kind, std::vector<Vector>& list) {
    const int id = points.GetNamedAttributeId(kind);
    if (id < 0) return;
    draco::PointAttribute& attribute = *points.attribute(id);
    attribute.set_normalized(false);
    for (draco::PointIndex point(0); point < points.num_points(); ++point) {
        if (attribute.mapped_index(point) >= attribute.size()) fail("the Draco data is damaged: a point has no value");
        DVec4 value(0.0, 0.0, 0.0, std::nan(""));
        const auto width = static_cast<std::int8_t>(std::min<int>(attribute.num_components(), 4));
        attribute.ConvertValue(attribute.mapped_index(point), width, &value.x);
        list.emplace_back(value);
    }
}

}  // namespace

Model read_drc(const std::filesystem::path& file) {
    const Bytes bytes = read_file(file);
    Budget budget;
    budget.allow_for(bytes.size());
    const std::unique_ptr<draco::PointCloud> points = decode_draco_stream(bytes, budget);
    budget.spend(16uz * points->num_points());  // for the lists and the geometry

    FaceList faces;
    read_values(*points, Kind::POSITION, faces.positions);
    read_values(*points, Kind::NORMAL, faces.normals);
    read_values(*points, Kind::TEX_COORD, faces.uvs);
    read_values(*points, Kind::COLOR, faces.colors);
    if (const draco::PointAttribute* colors = points->GetNamedAttribute(Kind::COLOR)) {
        if (colors->data_type() == draco::DT_UINT8) faces.full_color = 255.0f;
    }
    const auto* mesh = dynamic_cast<const draco::Mesh*>(points.get());
    for (draco::FaceIndex face(0); mesh && face < mesh->num_faces(); ++face) {
        const auto corner = [&](int which) {
            const std::uint32_t point = mesh->face(face)[which].value();
            return FaceList::Corner{point, point, point, point};
        };
        faces.add(std::array{corner(0), corner(1), corner(2)});
    }
    return std::move(faces).finish(file);
}

}  // namespace lambent
