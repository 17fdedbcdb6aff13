// Draco allocates whatever a stream's counts ask for, so its decoders are stopped after each count to check it.
#include "assets/draco_stream.h"

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/compression/point_cloud/point_cloud_kd_tree_decoder.h>
#include <draco/compression/point_cloud/point_cloud_sequential_decoder.h>
#include <draco/core/varint_decoding.h>

namespace lambent {
namespace {

// Edgebreaker's tables have three numbers for each corner, and more for each attribute that has seams of its own.
std::size_t edgebreaker_numbers(draco::DecoderBuffer ahead) {
    const auto count = [&] {
        std::uint32_t value = 0;
        ahead.bitstream_version() < DRACO_BITSTREAM_VERSION(2, 0) ? ahead.Decode(&value) : DecodeVarint(&value, &ahead);
        return std::size_t{value};
    };
    if (ahead.bitstream_version() < DRACO_BITSTREAM_VERSION(2, 2)) count();
    const std::size_t vertices = count();
    const std::size_t faces = count();
    std::uint8_t seamed_attributes = 0;
    ahead.Decode(&seamed_attributes);
    return (3 * faces + vertices) * (3 + 2 * seamed_attributes);
}

template <class Decoder>
class Checked : public Decoder {
public:
    explicit Checked(const Budget& budget) : budget_(budget) {}

protected:
    // The sequential decoder checks its own count of faces against the stream's length.
    bool DecodeGeometryData() override {
        if (std::is_same_v<Decoder, draco::MeshEdgebreakerDecoder>) spend(edgebreaker_numbers(*this->buffer()));
        // These have further counts, deep in the stream.
        if (is_kd_tree && this->bitstream_version() < DRACO_BITSTREAM_VERSION(2, 3))
            fail("Draco's k-d trees are read from version 2.3 of its bitstream on; encode the points again");
        return Decoder::DecodeGeometryData();
    }

    // By now the attributes are described, but have no values. Each value is held twice: quantised, and as it was.
    bool DecodeAllAttributes() override {
        const draco::PointCloud& points = *this->point_cloud();
        std::size_t width = 0;
        for (int i = 0; i < points.num_attributes(); ++i) width += points.attribute(i)->num_components();
        spend(2 * (width + 1) * points.num_points());
        // The tree's two stacks have a point for each bit of each dimension.
        if (is_kd_tree) spend(2 * 32 * width * width);
        return Decoder::DecodeAllAttributes();
    }

private:
    static constexpr bool is_kd_tree = std::is_same_v<Decoder, draco::PointCloudKdTreeDecoder>;

    void spend(std::size_t numbers) const {
        within("the Draco data", [&] { budget_.spend(numbers); });
    }

    const Budget& budget_;
};

void check(const draco::Status& status) {
    if (!status.ok()) fail("the Draco data is truncated or damaged: {}", status.error_msg_string());
}

template <class Decoder, class Result>
std::unique_ptr<draco::PointCloud> decode(draco::DecoderBuffer& buffer, const Budget& budget) {
    auto result = std::make_unique<Result>();
    check(Checked<Decoder>(budget).Decode(draco::DecoderOptions(), &buffer, result.get()));
    return result;
}

}  // namespace

std::unique_ptr<draco::PointCloud> decode_draco_stream(ByteSpan bytes, const Budget& budget) {
    draco::DecoderBuffer buffer;
    const std::string_view packed = as_text(bytes);
    buffer.Init(packed.data(), packed.size());
    draco::DecoderBuffer ahead = buffer;
    draco::DracoHeader header{};
    check(draco::PointCloudDecoder::DecodeHeader(&ahead, &header));
    if (header.encoder_method > 1) fail("the Draco data is damaged: there is no method {}", header.encoder_method);
    if (header.encoder_type == draco::TRIANGULAR_MESH) {
        return header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING
                   ? decode<draco::MeshSequentialDecoder, draco::Mesh>(buffer, budget)
                   : decode<draco::MeshEdgebreakerDecoder, draco::Mesh>(buffer, budget);
    }
    return header.encoder_method == draco::POINT_CLOUD_SEQUENTIAL_ENCODING
               ? decode<draco::PointCloudSequentialDecoder, draco::PointCloud>(buffer, budget)
               : decode<draco::PointCloudKdTreeDecoder, draco::PointCloud>(buffer, budget);
}

}  // namespace lambent
