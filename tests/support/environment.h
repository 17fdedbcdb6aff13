#pragma once

#include <cstdlib>
#include <map>
#include <optional>
#include <string>

namespace lambent::test {

// Sets variables while it lives. A null value removes one.
class Environment {
public:
    Environment(std::initializer_list<std::pair<const char*, const char*>> values) {
        for (const auto& [name, value] : values) {
            const char* old = std::getenv(name);
            before_[name] = old ? std::optional<std::string>(old) : std::nullopt;
            set(name, value);
        }
    }
    Environment(const Environment&) = delete;
    ~Environment() {
        for (const auto& [name, value] : before_) set(name.c_str(), value ? value->c_str() : nullptr);
    }

private:
    static void set(const char* name, const char* value) { value ? setenv(name, value, 1) : unsetenv(name); }

    std::map<std::string, std::optional<std::string>> before_;
};

}  // namespace lambent::test
