#!/usr/bin/env bash
# Compiles the library and the command line for Windows, and runs the platform's tests under wine. Nothing else is
# linked, since the libraries that Lambent needs are those of this machine.
#   windows.sh BUILD_FOLDER CROSS_COMPILER INCLUDE_FOLDER [FILE...]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

out=$1 compiler=$2 libraries=$3
shift 3
gtest=/usr/src/googletest/googletest
if ! hash wine 2>/dev/null || [[ ! -d $gtest ]]; then
    echo "Install wine, wine64 and googletest from Debian first" >&2
    exit 3
fi
mkdir -p "$out"

warnings=(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -Werror)
flags=(-std=c++23 '-Wa,-mbig-obj' "${warnings[@]}" -Iinclude -Isrc -DLAMBENT_VERSION='""')
for folder in "" /vma /freetype2 /harfbuzz /Imath /OpenEXR; do flags+=(-idirafter "$libraries$folder"); done

# Every file is compiled after windows.h, so that a name which it takes as a macro shows.
printf '#include <%s>\n' algorithm filesystem format functional map memory ranges variant windows.h glm/glm.hpp >"$out/first.h"
"$compiler" "${flags[@]}" "$out/first.h" -o "$out/first.h.gch"
if (($#)); then printf '%s\n' "$@"; else
    find src apps/cli -name '*.cpp' -not -path 'src/platform/*' \( -not -path 'src/runtime/*' -o -path 'src/runtime/ui/*' \)
fi | xargs -P "$(nproc)" -n 1 "$compiler" "${flags[@]}" -include "$out/first.h" -o /dev/null -c

[[ -f $out/gtest.o ]] || "$compiler" -std=c++23 -I"$gtest" -I"$gtest/include" -c "$gtest/src/gtest-all.cc" -o "$out/gtest.o"
"$compiler" "${flags[@]}" -static tests/platform/echo.cpp -o "$out/lambent_echo.exe"
"$compiler" -isystem "$gtest/include" "${flags[@]}" -static src/platform/windows/*.cpp tests/platform/platform_test.cpp \
    "$gtest/src/gtest_main.cc" "$out/gtest.o" -o "$out/lambent_platform_tests.exe"
LC_ALL=C.UTF-8 WINEDEBUG=-all WINEPREFIX=$out/wine wine "$out/lambent_platform_tests.exe"
