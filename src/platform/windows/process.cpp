#include "platform/process.h"

#include <array>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "platform/windows/win32.h"
// It needs windows.h first.
#include <psapi.h>

namespace lambent::platform {
namespace {

// A program is given one line, which its C library takes apart. There a backslash is plain unless a quote follows.
std::wstring command_line(const std::vector<std::string>& words) {
    std::wstring line;
    for (const std::string& word : words) {
        line += line.empty() ? L"\"" : L" \"";
        std::size_t slashes = 0;
        for (const wchar_t letter : wide(word)) {
            if (letter == L'"') line.append(slashes + 1, L'\\');
            slashes = letter == L'\\' ? slashes + 1 : 0;
            line += letter;
        }
        line.append(slashes, L'\\') += L'"';
    }
    return line;
}

// On the PATH alone: CreateProcess would also try the current folder, where a stranger's files may lie.
std::filesystem::path find_program(const std::string& name) {
    const wchar_t* folders = _wgetenv(L"PATH");
    std::wstring found(32768, L'\0');
    found.resize(
        SearchPathW(folders ? folders : L";", wide(name).c_str(), L".exe", found.size(), found.data(), nullptr));
    if (found.empty()) throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
    return found;
}

Handle start(const std::filesystem::path& program, std::wstring line, STARTUPINFOW setup = {sizeof(STARTUPINFOW)}) {
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &setup, &started))
        refuse();
    CloseHandle(started.hThread);
    return Handle(started.hProcess);
}

DWORD status_at_end(const Handle& process) {
    DWORD status = 1;
    WaitForSingleObject(process.get(), INFINITE);
    GetExitCodeProcess(process.get(), &status);
    return status;
}

std::atomic<bool> is_asked_to_stop = false;

BOOL WINAPI note_request(DWORD /*kind*/) {
    is_asked_to_stop = true;
    return TRUE;
}

}  // namespace

struct Program::State {
    Handle input;
    Handle output;
    Handle process;
};

// A lock cannot be handed on here, so it lasts as long as this process does.
Program::Program(const std::vector<std::string>& words, const LockedFile* /*held*/)
    : state_(std::make_unique<State>()) {
    const std::filesystem::path program = find_program(words[0]);
    static std::mutex mutex;  // a process inherits every handle that may be inherited, even another's
    const std::scoped_lock lock(mutex);
    std::array<wchar_t, MAX_PATH> name{};
    GetTempFileNameW(std::filesystem::temp_directory_path().c_str(), L"out", 0, name.data());
    state_->output.reset(CreateFileW(name.data(), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_DELETE, nullptr,
                                     CREATE_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    Handle theirs;
    if (!CreatePipe(std::out_ptr(theirs), std::out_ptr(state_->input), nullptr, 1 << 16)) refuse();
    for (HANDLE given : {theirs.get(), state_->output.get()})
        SetHandleInformation(given, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    state_->process = start(program, command_line(words),
                            {.cb = sizeof(STARTUPINFOW),
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = theirs.get(),
                             .hStdOutput = state_->output.get(),
                             .hStdError = state_->output.get()});
    SetHandleInformation(state_->output.get(), HANDLE_FLAG_INHERIT, 0);
}

Program::~Program() {
    if (TerminateProcess(state_->process.get(), 1)) status_at_end(state_->process);
}

bool Program::send(std::span<const std::uint8_t> bytes) {
    return write_all(state_->input.get(), bytes.data(), bytes.size());
}

bool Program::wait() {
    state_->input.reset();
    return status_at_end(state_->process) == 0;
}

std::string Program::output() const {
    std::string said(1000, '\0');
    DWORD count = 0;
    OVERLAPPED from_start{};
    ReadFile(state_->output.get(), said.data(), said.size(), &count, &from_start);
    said.resize(count);
    return said;
}

// The other program shares the console, and answers Ctrl+C for both.
void become(const std::filesystem::path& program, char** /*words*/) {
    const Handle process = start(program.native() + L".exe", GetCommandLineW());
    SetConsoleCtrlHandler(note_request, TRUE);
    std::exit(static_cast<int>(status_at_end(process)));
}

struct Child::State {
    std::mutex mutex;
    std::condition_variable changed;
    std::string unread;
    std::optional<int> status;
    bool is_killed = false;

    bool has_gone() const { return status || is_killed; }
};

Child::Child(std::function<int(const Send&)> work) : state_(std::make_shared<State>()) {
    std::thread([state = state_, work = std::move(work)] mutable {
        const int status = std::exchange(work, {})([&](std::string_view bytes) {
            std::unique_lock lock(state->mutex);
            state->changed.wait(lock, [&] { return !state->is_killed; });
            state->unread += bytes;
            state->changed.notify_all();
        });
        const std::scoped_lock lock(state->mutex);
        state->status = status;
        state->changed.notify_all();
    }).detach();
}

Child::~Child() {
    kill();
}

bool Child::has_news(std::chrono::milliseconds patience) const {
    std::unique_lock lock(state_->mutex);
    return state_->changed.wait_for(lock, patience, [&] { return !state_->unread.empty() || state_->has_gone(); });
}

bool Child::receive(std::span<char> bytes) const {
    std::unique_lock lock(state_->mutex);
    state_->changed.wait(lock, [&] { return state_->unread.size() >= bytes.size() || state_->has_gone(); });
    const std::size_t count = state_->unread.copy(bytes.data(), bytes.size());
    state_->unread.erase(0, count);
    return count == bytes.size();
}

std::size_t Child::resident_bytes() const {
    PROCESS_MEMORY_COUNTERS counters{};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.WorkingSetSize;
}

void Child::kill() const {
    const std::scoped_lock lock(state_->mutex);
    state_->is_killed = true;
    state_->changed.notify_all();
}

std::string Child::wait() {
    std::unique_lock lock(state_->mutex);
    state_->changed.wait(lock, [&] { return state_->has_gone(); });
    if (!state_->status) return "it was killed";
    return state_->status == 0 ? "" : "it crashed, with status " + std::to_string(*state_->status);
}

struct StopSignals::State {};

StopSignals::StopSignals() {
    SetConsoleCtrlHandler(note_request, TRUE);
}

StopSignals::~StopSignals() {
    release();
}

void StopSignals::release() const {
    SetConsoleCtrlHandler(note_request, FALSE);
    if (is_asked_to_stop) ExitProcess(STATUS_CONTROL_C_EXIT);
}

std::string StopSignals::received() const {
    return is_asked_to_stop ? "Ctrl+C" : "";
}

// Such a write merely fails here.
void outlive_readers() {}

}  // namespace lambent::platform
