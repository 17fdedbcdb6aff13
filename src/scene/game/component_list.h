// The components that only a running game acts on.
#pragma once

#include "lambent/gameplay.h"

#define LAMBENT_GAME_COMPONENTS(EACH) \
    EACH(Body, "body")                \
    EACH(Collider, "collider")        \
    EACH(Character, "character")      \
    EACH(Joint, "joint")              \
    EACH(Sound, "sound")              \
    EACH(Listener, "listener")        \
    EACH(Script, "script")
