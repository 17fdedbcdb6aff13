#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>

#include "assets/fbx/syntax.h"
#include "core/byte_reader.h"

namespace lambent::fbx {
namespace {

constexpr int oldest_version = 3000;
constexpr int first_wide_version = 7500;     // from which a record's header has 64-bit numbers
constexpr std::size_t max_inflation = 1032;  // DEFLATE cannot pack more tightly

template <class T>
T load(const char* at, Encoding encoding) {
    std::array<char, sizeof(T)> bytes{};
    std::memcpy(bytes.data(), at, sizeof(T));
    if (encoding == Encoding::big_endian) std::ranges::reverse(bytes);
    return std::bit_cast<T>(bytes);
}

std::string_view take_bytes(std::string_view& data, std::size_t count) {
    if (count > data.size()) fail("a value runs past the end of its record");
    return std::exchange(data, data.substr(count)).substr(0, count);
}

template <class T>
T take(std::string_view& data, Encoding encoding) {
    return load<T>(&take_bytes(data, sizeof(T)).front(), encoding);
}

bool is_array(char type) {
    return std::string_view("bcilfd").contains(type);
}

struct Array {
    std::size_t count = 0;
    bool is_deflated = false;
    std::string_view bytes;
};

Array take_array(std::string_view& data, Encoding encoding) {
    const auto count = take<std::uint32_t>(data, encoding);
    const auto compression = take<std::uint32_t>(data, encoding);
    if (compression > 1) fail("an array has the unknown compression {}", compression);
    return {count, compression == 1, take_bytes(data, take<std::uint32_t>(data, encoding))};
}

template <class Stored, class Number>
std::vector<Number> unpack(const Array& array, Encoding encoding) {
    if (array.count == 0) return {};
    const std::size_t size = array.count * sizeof(Stored);
    const auto refuse = [&] { fail("the array claims {} numbers, which its data does not hold", array.count); };
    if (size > array.bytes.size() * (array.is_deflated ? max_inflation : 1)) refuse();

    // Its pages are not touched, and so take no memory, until zlib has something to write there.
    const auto inflated = std::make_unique_for_overwrite<char[]>(array.is_deflated ? size : 0);
    if (array.is_deflated) {
        uLongf written = size;
        const int status = uncompress(reinterpret_cast<Bytef*>(inflated.get()), &written, bytes_of(array.bytes).data(),
                                      array.bytes.size());
        if (status == Z_DATA_ERROR) fail("the array's compressed data is damaged");
        if (status != Z_OK || written != size) refuse();
    }
    const char* const bytes = array.is_deflated ? inflated.get() : array.bytes.data();
    std::vector<Number> numbers(array.count);
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = narrow<Number>(load<Stored>(bytes + i * sizeof(Stored), encoding));
    return numbers;
}

class Parser {
public:
    explicit Parser(ByteSpan bytes) : size_(bytes.size()), reader_(bytes, "FBX") {}

    Tree parse() {
        if (as_text(reader_.take(binary_signature.size())) != binary_signature)
            fail("its signature is damaged, as happens when a binary file is copied as text");
        is_big_endian_ = reader_.number(1) != 0;
        Tree tree{.version = reader_.number<std::uint16_t>(4, is_big_endian_)};
        if (tree.version < oldest_version)
            fail("FBX version {} is not read; the oldest is {}", tree.version, oldest_version);
        width_ = tree.version >= first_wide_version ? 8 : 4;
        while (read_child(tree.root, size_, 0)) {
        }
        return tree;
    }

private:
    std::size_t position() const { return size_ - reader_.rest().size(); }
    std::uint64_t number() { return reader_.number<std::uint64_t>(width_, is_big_endian_); }

    // False at the record of zeros that ends a list.
    bool read_child(Record& parent, std::size_t parent_end, int depth) {
        check_depth(depth);
        const std::size_t start = position();
        const std::uint64_t end = number();
        number();  // how many values it has, which their length tells too
        const std::uint64_t length = number();
        const std::string_view name = as_text(reader_.take(reader_.number(1)));
        if (end == 0) return false;
        if (depth == 0 && end > size_)
            fail("the FBX file is truncated: it has {} bytes, and a section ends at {}", size_, end);
        if (end > parent_end || end < position() || length > end - position())
            fail("the record at byte {} has an impossible length", start);

        Record& record = parent.children.emplace_back(name, as_text(reader_.take(length)),
                                                      is_big_endian_ ? Encoding::big_endian : Encoding::little_endian);
        while (position() < end && read_child(record, end, depth + 1)) {
        }
        if (position() > end) fail("the record at byte {} has an impossible length", start);
        reader_.take(end - position());
        return true;
    }

    std::size_t size_;
    ByteReader reader_;
    bool is_big_endian_ = false;
    std::size_t width_ = 4;
};

}  // namespace

Tree parse_binary(ByteSpan bytes) {
    return Parser(bytes).parse();
}

std::optional<Value> take_binary_value(std::string_view& data, Encoding encoding) {
    if (data.empty()) return std::nullopt;
    const auto of = [](auto number) { return Value{static_cast<double>(number), narrow<std::int64_t>(number)}; };
    const char type = take<char>(data, encoding);
    switch (type) {
        case 'B':
        case 'C':
        case 'Z': return of(take<std::uint8_t>(data, encoding));
        case 'Y': return of(take<std::int16_t>(data, encoding));
        case 'I': return of(take<std::int32_t>(data, encoding));
        case 'L': return of(take<std::int64_t>(data, encoding));
        case 'F': return of(take<float>(data, encoding));
        case 'D': return of(take<double>(data, encoding));
        case 'R':
        case 'S': return Value{.text = take_bytes(data, take<std::uint32_t>(data, encoding)), .is_string = true};
        default: break;
    }
    if (!is_array(type)) fail("a value has the unknown type {}", static_cast<std::uint8_t>(type));
    take_array(data, encoding);
    return Value();
}

template <class Number>
std::vector<Number> binary_numbers(const Record& record) {
    std::string_view data = record.data;
    if (!data.empty() && is_array(data[0])) {
        const char type = take<char>(data, record.encoding);
        const Array array = take_array(data, record.encoding);
        switch (type) {
            case 'i': return unpack<std::int32_t, Number>(array, record.encoding);
            case 'l': return unpack<std::int64_t, Number>(array, record.encoding);
            case 'f': return unpack<float, Number>(array, record.encoding);
            case 'd': return unpack<double, Number>(array, record.encoding);
            default: return unpack<std::uint8_t, Number>(array, record.encoding);
        }
    }
    std::vector<Number> numbers;
    while (const auto value = take_binary_value(data, record.encoding)) {
        if (value->is_string) fail("there is a string among the numbers");
        numbers.push_back(narrow<Number>(value->number));
    }
    return numbers;
}

template std::vector<float> binary_numbers(const Record&);
template std::vector<double> binary_numbers(const Record&);
template std::vector<std::int32_t> binary_numbers(const Record&);

}  // namespace lambent::fbx
