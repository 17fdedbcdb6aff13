// Jolt is built for AVX2, and so is all that includes it. This check runs before the first of that code, which may be
// a shared library's initialiser, so it uses nothing but the C library.
#ifdef __x86_64__
#ifdef __clang__
using _Bool = bool;  // NOLINT(bugprone-reserved-identifier): glibc's header takes it for granted
#endif
#include <sys/platform/x86.h>
#include <unistd.h>

namespace {

void require_avx2(int /*count*/, char** /*words*/, char** /*environment*/) {
    if (CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(BMI1) && CPU_FEATURE_ACTIVE(F16C) && CPU_FEATURE_ACTIVE(LZCNT))
        return;
    static constexpr char message[] =
        "lambent: the player and the editor need a processor with AVX2, and this one lacks it; lambent render does "
        "not\n";
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    _exit(3);
}

[[gnu::used, gnu::section(".preinit_array")]] auto* const first_of_all = &require_avx2;

}  // namespace
#endif
