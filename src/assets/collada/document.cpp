#include "assets/collada/document.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "assets/uri.h"

namespace lambent::collada {
namespace {

// How many numbers a <param> of a type such as "float", "float3" or "float4x4" takes.
std::size_t width_of(std::string_view type) {
    std::size_t width = 1;
    for (const char letter : type.substr(0, 12)) {
        if (letter >= '2' && letter <= '4') width *= letter - '0';
    }
    return std::min(width, 16uz);
}

Element array_in(Element source) {
    return source.find_child([](Element child) { return std::string_view(child.name()).ends_with("_array"); });
}

}  // namespace

std::optional<double> number_in(Element element) {
    const std::vector<double> numbers = numbers_in(element);
    if (numbers.empty() || !std::isfinite(static_cast<float>(numbers[0]))) return std::nullopt;
    return numbers[0];
}

DMat4 matrix_from(std::span<const double> rows) {
    if (rows.size() < 16) fail("a matrix has 16 numbers, not {}", rows.size());
    DMat4 matrix(1.0);
    for (int i = 0; i < 12; ++i) {
        if (!std::isfinite(rows[i])) fail("a matrix has a number that is not finite");
        matrix[i % 4][i / 4] = rows[i];
    }
    return matrix;
}

DVec4 Table::vector(std::size_t row, DVec4 missing) const {
    std::ranges::copy((*this)[row].first(std::min(width, 4uz)), &missing.x);
    return missing;
}

Document::Document(std::filesystem::path file) : file_(std::move(file)) {
    const Bytes bytes = read_file(file_);
    budget_.allow_for(bytes.size(), 64);
    xml_ = parse_xml(bytes, "COLLADA");
    for (Element element = root(); element; element = next_element(element, root())) {
        of_kind_[element.name()].push_back(element);
        const std::string_view id = attribute(element, "id");
        if (id.empty()) continue;
        with_id_.try_emplace({nullptr, element.name(), id}, element);
        with_id_.try_emplace({element.parent().internal_object(), element.name(), id}, element);
    }
    for (const Element contributor : root().child("asset").children("contributor"))
        tool_ += lowercase(contributor.child_value("authoring_tool"));
}

std::span<const Element> Document::all(std::string_view kind) const {
    const auto found = of_kind_.find(kind);
    return found == of_kind_.end() ? std::span<const Element>() : found->second;
}

Element Document::find(std::string_view kind, std::string_view url, Element near) const {
    const auto look_up = [&](std::string_view id) {
        Element above = near;
        for (int level = 0; level < 2 && above; ++level) {
            above = above.parent();
            if (const auto found = with_id_.find({above.internal_object(), kind, id}); found != with_id_.end())
                return found->second;
        }
        const auto found = with_id_.find({nullptr, kind, id});
        return found == with_id_.end() ? Element() : found->second;
    };
    if (url.starts_with('#')) url.remove_prefix(1);
    if (const Element found = look_up(url)) return found;
    if (url.contains('%')) return look_up(decode_percents(url));
    const std::string own_name = file_.filename().string() + '#';
    return url.starts_with(own_name) ? look_up(url.substr(own_name.size())) : Element();
}

Element Document::follow(std::string_view kind, Element from, const char* name) const {
    const std::string_view url = attribute(from, name);
    const Element found = find(kind, url, from);
    if (!found && !url.empty()) {
        const bool is_elsewhere = !url.starts_with('#') && url.contains('#');
        warn_once(text("<{}> \"{}\" is {}, and is left out", kind, url, is_elsewhere ? "in another file" : "missing"));
    }
    return found;
}

Element Document::source_of(Element input) const {
    const Element source = find("source", attribute(input, "source"), input);
    if (!source) fail("the source \"{}\" of {} is missing", attribute(input, "source"), attribute(input, "semantic"));
    return source;
}

Table Document::table(Element input, std::size_t width) const {
    const Element source = source_of(input);
    const Element accessor = source.child("technique_common").child("accessor");
    Element array = find("float_array", attribute(accessor, "source"), accessor);
    if (!array) array = array_in(source);
    if (!array) array = find("int_array", attribute(accessor, "source"));
    const std::vector<double> numbers = numbers_in(array);
    account_for(numbers.size());

    // A <param> without a name is stepped over, unless none has one.
    std::vector<std::size_t> columns;
    std::size_t listed = 0;
    for (const Element param : accessor.children("param")) {
        for (std::size_t left = width_of(attribute(param, "type")); left > 0; --left, ++listed) {
            if (!attribute(param, "name").empty()) columns.push_back(listed);
        }
    }
    const std::size_t stride = std::max(accessor.attribute("stride").as_uint(listed > 0 ? listed : width), 1u);
    std::erase_if(columns, [&](std::size_t column) { return column >= stride; });
    if (columns.size() < width) {
        columns.resize(std::min(std::max(width, listed), stride));
        std::ranges::iota(columns, 0uz);
    }

    // Exporters miscount, so the numbers that are there decide. An index that needs more is refused where it is used.
    const std::size_t offset = accessor.attribute("offset").as_uint();
    Table table{.width = columns.size()};
    for (std::size_t first = offset; first + columns.back() < numbers.size(); first += stride) {
        for (const std::size_t column : columns) table.numbers.push_back(numbers[first + column]);
    }
    // The rest of a shared array belongs to other sources.
    if (const std::size_t count = accessor.attribute("count").as_uint(); count > 0 && count < table.size())
        table.numbers.resize(count * table.width);
    return table;
}

std::vector<std::string_view> Document::names(Element input) const {
    std::vector<std::string_view> words = words_in(array_in(source_of(input)));
    account_for(words.size());
    return words;
}

void Document::warn_once(const std::string& message) const {
    constexpr std::size_t most_warnings = 20;
    const std::scoped_lock lock(mutex_);
    if (warnings_.size() < most_warnings && warnings_.insert(message).second)
        warn(text("{}: {}", file_.string(), message));
}

}  // namespace lambent::collada
