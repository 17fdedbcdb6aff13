#include "assets/fbx/record.h"

#include <algorithm>
#include <cmath>

#include "assets/fbx/syntax.h"
#include "assets/uri.h"

namespace lambent::fbx {

const Record& Record::operator[](std::string_view child) const {
    static const Record nothing;
    const auto found = std::ranges::find(children, child, &Record::name);
    return found == children.end() ? nothing : *found;
}

std::vector<Value> Record::values(std::size_t most) const {
    std::vector<Value> list;
    for (std::string_view rest = data; list.size() < most;) {
        const auto value = encoding == Encoding::text ? take_text_value(rest) : take_binary_value(rest, encoding);
        if (!value) break;
        list.push_back(*value);
    }
    return list;
}

std::string_view Record::string() const {
    const std::vector<Value> first = values(1);
    return first.empty() ? "" : first[0].text;
}

double Record::number_or(double fallback) const {
    const std::vector<Value> first = values(1);
    return first.empty() || first[0].is_string || !std::isfinite(first[0].number) ? fallback : first[0].number;
}

template <class Number>
std::vector<Number> Record::numbers() const {
    return within(
        name, [&] { return encoding == Encoding::text ? text_numbers<Number>(*this) : binary_numbers<Number>(*this); });
}

template std::vector<float> Record::numbers() const;
template std::vector<double> Record::numbers() const;
template std::vector<std::int32_t> Record::numbers() const;

Bytes Record::content() const {
    Bytes bytes;
    for (const Value& piece : values()) bytes.append_range(bytes_of(piece.text));
    return encoding == Encoding::text ? decode_base64(as_text(bytes)) : bytes;
}

Tree parse(ByteSpan bytes) {
    if (bytes.empty()) fail("the file is empty");
    if (binary_signature.starts_with(as_text(bytes).substr(0, 18))) return parse_binary(bytes);
    return parse_text(without_byte_order_mark(as_text(bytes)));
}

}  // namespace lambent::fbx
