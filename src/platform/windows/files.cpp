#include "platform/files.h"

#include <bit>
#include <fstream>
#include <optional>

#include "platform/windows/win32.h"
// It needs windows.h first.
#include <aclapi.h>

namespace lambent::platform {
namespace {

namespace fs = std::filesystem;

Handle open(const fs::path& path, DWORD access, DWORD disposition, DWORD flags = FILE_FLAG_OPEN_REPARSE_POINT) {
    HANDLE file = CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                              disposition, flags, nullptr);
    return Handle(file == INVALID_HANDLE_VALUE ? nullptr : file);
}

std::optional<std::pair<DWORD, DWORD>> index_of(const Handle& file) {
    BY_HANDLE_FILE_INFORMATION about{};
    if (!file || !GetFileInformationByHandle(file.get(), &about)) return std::nullopt;
    return {{about.nFileIndexHigh, about.nFileIndexLow}};
}

// NTFS keeps these beside a file's bytes.
fs::path stream_of(const fs::path& file, const std::string& name) {
    return absolute(file).native() + L":" + wide(name);
}

}  // namespace

LockedFile::LockedFile(const fs::path& path) : path_(path) {
    Handle file;
    // The writer that this one waited for has moved the file away.
    do {
        file.reset();
        if (!(file = open(path, GENERIC_WRITE | FILE_READ_ATTRIBUTES, OPEN_ALWAYS))) refuse();
        // A lock keeps others from its bytes, so it is on one that no file reaches.
        OVERLAPPED place{};
        place.OffsetHigh = MAXLONG;
        LockFileEx(file.get(), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &place);
    } while (index_of(file) != index_of(open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING)));
    SetEndOfFile(file.get());
    handle_ = std::bit_cast<std::intptr_t>(file.release());
}

LockedFile::~LockedFile() {
    CloseHandle(std::bit_cast<HANDLE>(handle_));
}

std::string LockedFile::name_in_program() const {
    return path_.string();
}

void LockedFile::write(std::span<const std::uint8_t> bytes) const {
    if (!write_all(std::bit_cast<HANDLE>(handle_), bytes.data(), bytes.size())) refuse();
}

void LockedFile::finish_writing() const {
    if (!FlushFileBuffers(std::bit_cast<HANDLE>(handle_))) refuse();
}

void LockedFile::protect_as(const fs::path& other) const {
    PACL list = nullptr;
    PSECURITY_DESCRIPTOR whole = nullptr;
    if (GetNamedSecurityInfoW(other.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr, &list,
                              nullptr, &whole) != ERROR_SUCCESS)
        return;
    SetFileSecurityW(path_.c_str(), DACL_SECURITY_INFORMATION, whole);
    LocalFree(whole);
}

void LockedFile::replace(const fs::path& other) const {
    // The last writer may hold the old file open for a moment more, and Windows replaces no open file.
    for (int tries = 0; !MoveFileExW(path_.c_str(), other.c_str(), MOVEFILE_REPLACE_EXISTING); Sleep(10)) {
        if (GetLastError() != ERROR_ACCESS_DENIED || ++tries == 50) refuse();
    }
}

bool is_writable(const fs::path& path) {
    return open(path, FILE_WRITE_DATA, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS) != nullptr;
}

bool write_attribute(const fs::path& file, const std::string& name, const std::string& value) {
    // Writing a stream counts as writing the file, whose time must stay.
    std::error_code error;
    const fs::file_time_type time = last_write_time(file, error);
    if (error || !(std::ofstream(stream_of(file, name), std::ios::binary) << value << std::flush)) return false;
    last_write_time(file, time, error);
    return true;
}

std::string read_attribute(const fs::path& file, const std::string& name) {
    std::string value;
    std::getline(std::ifstream(stream_of(file, name), std::ios::binary), value, '\0');
    return value;
}

}  // namespace lambent::platform
