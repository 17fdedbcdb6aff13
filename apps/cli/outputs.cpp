#include "outputs.h"

#include <fstream>
#include <mutex>
#include <set>
#include <sstream>

#include "core/stamp.h"
#include "platform/files.h"

namespace lambent::cli {
namespace {

namespace fs = std::filesystem;

std::mutex inputs_mutex;
std::set<fs::path> inputs;

fs::path real_path(const fs::path& file) {
    std::error_code missing;
    return weakly_canonical(absolute(file), missing);
}

bool is_input(const fs::path& file) {
    const fs::path real = real_path(file);
    const std::scoped_lock lock(inputs_mutex);
    return inputs.contains(real);
}

std::size_t hash_contents(const fs::path& file) {
    std::ifstream stream(file, std::ios::binary);
    std::string block(1 << 16, '\0');
    std::size_t hash = 0;
    while (stream.read(block.data(), std::ssize(block)).gcount() > 0)
        hash = 31 * hash + std::hash<std::string_view>()({block.data(), static_cast<std::size_t>(stream.gcount())});
    return hash;
}

std::int64_t time_of(const fs::path& file) {
    std::error_code missing;
    return last_write_time(file, missing).time_since_epoch().count();
}

}  // namespace

void protect_input(const fs::path& file) {
    fs::path real = real_path(file);
    const std::scoped_lock lock(inputs_mutex);
    inputs.insert(std::move(real));
}

bool has_contents(const fs::path& file) {
    std::error_code missing;
    return is_regular_file(file, missing) && file_size(file, missing) > 0;
}

void check_output(const fs::path& file, Foreign foreign) {
    constexpr std::uintmax_t least_room = 1 << 16;
    const auto refuse_for = [&](const std::string& cause) { throw Error(file.string() + cause); };
    if (has_contents(file)) {
        if (is_input(file)) refuse_for(" is part of an input, and would be overwritten; choose another output");
        if (foreign == Foreign::keep && !stamped_recipe(file))
            refuse_for(
                " would be overwritten, and Lambent did not write it, or it has changed since; move it away, or give "
                "--overwrite");
        if (!platform::is_writable(file)) refuse_for(": it is read-only");
    }
    const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
    std::error_code error;
    create_directories(folder, error);
    if (error) refuse_for(": its folder cannot be made: " + error.message());
    if (is_directory(file, error)) refuse_for(": it is a folder");
    if (!platform::is_writable(folder)) refuse_for(": its folder cannot be written to");
    if (const auto disk = space(folder, error); disk.capacity > 0 && disk.free < least_room)
        refuse_for(": the disk is full");
}

Observer stamping(std::function<Recipe(const fs::path&)> recipe_of, std::function<bool(const fs::path&)> is_cleared) {
    return {.on_write = [recipe_of = std::move(recipe_of), is_cleared = std::move(is_cleared)](const fs::path& file,
                                                                                               const fs::path& draft) {
        if (is_cleared && !is_cleared(file)) check_output(file, Foreign::keep);
        const std::string stamp = std::to_string(recipe_of(file)) + " " + std::to_string(time_of(draft)) + " " +
                                  std::to_string(hash_contents(draft));
        write_stamp(file, draft, stamp);
    }};
}

std::optional<Recipe> stamped_recipe(const fs::path& file) {
    if (!has_contents(file)) return std::nullopt;
    Recipe recipe = 0;
    std::int64_t time = 0;
    std::size_t hash = 0;
    if (!(std::istringstream(read_stamp(file)) >> recipe >> time >> hash)) return std::nullopt;
    return time == time_of(file) || hash == hash_contents(file) ? std::optional(recipe) : std::nullopt;
}

}  // namespace lambent::cli
