#pragma once

#include "arguments.h"
#include "lambent/game.h"
#include "platform/process.h"

namespace lambent::cli {

// Runs a game with no window, as fast as it goes. It draws only what the output needs: every frame of a video or of a
// numbered sequence, and else the last.
// If signals are held back, one ends the process without leaving a part of a file.
void play_headless(Game& game, const Recording& recording, const Arguments& arguments,
                   const platform::StopSignals* signals);

}  // namespace lambent::cli
