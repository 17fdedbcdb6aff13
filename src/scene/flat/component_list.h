// The components of 2D scenes and of the UI.
#pragma once

#define LAMBENT_FLAT_COMPONENTS(EACH)
