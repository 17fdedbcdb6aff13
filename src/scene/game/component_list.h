// The components that only a running game acts on.
#pragma once

#define LAMBENT_GAME_COMPONENTS(EACH)
