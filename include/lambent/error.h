#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace lambent {

// The one exception. Its message names the file or the field, then the cause.
class Error : public std::runtime_error {
public:
    // The values are the command line's exit statuses.
    enum class Kind { input = 1, usage = 2, device = 3, cancelled = 130 };

    explicit Error(const std::string& message, Kind kind = Kind::input) : runtime_error(message), kind_(kind) {}
    Kind kind() const { return kind_; }

private:
    Kind kind_;
};

// Warnings go to standard error until a handler takes them. It is called from any thread, but never from two at once.
// An empty handler restores the default.
void set_warning_handler(std::function<void(std::string_view)> handler);

}  // namespace lambent
