// docs/reference.md is made here, from the field tables.
#include <gtest/gtest.h>

#include <regex>

#include "core/files.h"
#include "core/text.h"
#include "lambent/settings.h"

namespace lambent::test {
namespace {

std::string row_of(std::string_view key, std::string_view description) {
    const std::size_t close = description.find(") ");
    std::string values(description.substr(1, close - 1));
    values = std::regex_replace(values, std::regex(R"(\|)"), " / ");
    return text("| `{}` | {} | {} |\n", key, values, description.substr(close + 2));
}

std::string reference_page() {
    constexpr std::string_view heads = "\n\n| Key | Values | Meaning |\n| - | - | - |\n";
    std::string page = text(
        "# Reference\n\nThis page is generated. A key is the same in a [scene file](scenes.md), in `--set` and in "
        "Lua.\n"
        "\n## Settings{}",
        heads);
    for (const auto& [key, description] : describe_settings()) page += row_of(key, description);

    std::string component;
    std::string texture_rows;
    for (const auto& [key, description] : describe_components()) {
        const std::size_t dot = key.find('.');
        if (key.substr(0, dot) != component) page += text("\n## {}{}", component = key.substr(0, dot), heads);
        const std::string field = key.substr(dot + 1);
        const std::size_t inner = field.find("texture.");
        if (inner == std::string::npos) {
            page += row_of(field, description);
        } else if (field.ends_with(".file")) {
            page += text("| `{}` | [texture](#textures) | |\n", field.substr(0, field.rfind('.')));
        }
        if (inner == 0) texture_rows += row_of(field.substr(field.rfind('.') + 1), description);
    }
    return text("{}\n## Textures{}{}", page, heads, texture_rows);
}

TEST(Manual, TheReferenceIsCurrent) {
    const std::string page = reference_page();
    if (as_text(read_file(LAMBENT_SOURCE "/docs/reference.md")) == page) return;
    const std::filesystem::path fresh = std::filesystem::absolute("reference.md");
    write_file(fresh, Bytes(std::from_range, page));
    FAIL() << "copy " << fresh << " to docs/reference.md";
}

}  // namespace
}  // namespace lambent::test
