#!/usr/bin/env bash
# Checks that includes point one way, in C++ and in GLSL. docs/architecture.md draws the layers.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../src"

# From the bottom up. A file may include its own layer and those before it.
layers="platform core assets scene gpu graph render/base render/scene render/shading render/csg render/raster render/tracing \
render/features render/frame runtime"

# A line for each include within src: the file, its folder, and the included folder.
includes() {
    grep -rEo --exclude=CMakeLists.txt '^#include "[a-z]+/[^"]+"' . | grep -v '"lambent/' |
        sed -E 's|^\./((.*)/[^/]*):#include "(.*)/[^/]*"|\1 \2 \3|'
}

includes | awk -v layers="$layers" '
    function rank(folder,    i) {
        for (i = count; i > 0; --i) if (index(folder "/", layer[i] "/") == 1) return i
        return 0
    }
    function feature(folder,    parts) {
        split(folder, parts, "/")
        return parts[2] == "features" ? parts[3] : ""
    }
    function refuse(why) {
        print "src/" $1 ": " why
        failed = 1
    }
    BEGIN { count = split(layers, layer, " ") }
    rank($2) == 0 { refuse("it is in no layer") }
    rank($3) > rank($2) { refuse("it includes " $3 ", which is in a higher layer") }
    feature($2) && feature($3) && feature($2) != feature($3) { refuse("it includes another feature, " $3) }
    END { exit failed }' >&2

# Within a layer of the renderer, no two folders may include each other, even by way of others. tsort names any that do.
includes | awk '$2 ~ /^render/ { print $2, $3 }' | tsort >/dev/null
