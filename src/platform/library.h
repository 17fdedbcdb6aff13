#pragma once

#include <filesystem>
#include <string>

namespace lambent::platform {

// A shared library that is loaded while the program runs, and then stays.
class Library {
public:
    // A bare name is looked for where the program's own libraries are.
    explicit Library(const std::filesystem::path& file);

    explicit operator bool() const { return handle_ != nullptr; }
    // Null if it has none of that name.
    template <class FunctionPointer>
    FunctionPointer find(const char* name) const {
        return reinterpret_cast<FunctionPointer>(handle_ ? address_of(name) : nullptr);
    }

    // As this system spells it: libNAME.so.VERSION, or NAME.dll.
    static std::filesystem::path file_name(const std::string& name, const std::string& version = "");
    // The file that a loaded function came from.
    static std::filesystem::path holding(const void* function);
    // The system's handle of the program itself.
    static void* program_handle();

private:
    void* address_of(const char* name) const;

    void* handle_ = nullptr;
};

}  // namespace lambent::platform
