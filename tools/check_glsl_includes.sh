#!/usr/bin/env bash
# Checks that each GLSL include compiles by itself, in some stage, and so does not depend on what came before it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../src"

# A user's shader and the ray back ends are composed at run time, so stand-ins serve here.
stand_ins=$(mktemp -d)
trap 'rm -r "$stand_ins"' EXIT
echo 'void load_yours_parameters() {}' >"$stand_ins/yours.glsl"

compile() {
    local main='void main() {}'
    if grep -q '^void main' "$1"; then main=; fi
    printf '#version 460\n#include "%s"\n%s\n' "$1" "$main" |
        glslang --quiet --stdin -S "$2" --target-env vulkan1.3 -I. -I"$stand_ins" -o /dev/null \
            '-P#extension GL_GOOGLE_include_directive : require'
}

status=0
while read -r file; do
    errors=
    for stage in frag comp vert task rgen; do
        if message=$(compile "$file" $stage 2>&1); then continue 2; fi
        errors+="    $stage: $(grep -m1 ERROR <<<"$message")"$'\n'
    done
    printf 'src/%s does not compile by itself:\n%s' "$file" "$errors" >&2
    status=1
done < <(find render -name '*.glsl' | sort)
exit $status
