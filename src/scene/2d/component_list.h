// The components of 2D scenes and of the UI.
#pragma once

#include "lambent/scene_2d.h"
#include "lambent/ui.h"

#define LAMBENT_2D_COMPONENTS(EACH)   \
    EACH(Atlas, "atlas")              \
    EACH(Sprite, "sprite")            \
    EACH(Tilemap, "tilemap")          \
    EACH(Polygon, "polygon")          \
    EACH(Lines, "lines")              \
    EACH(Points, "points")            \
    EACH(Light2d, "light_2d")         \
    EACH(Occluder, "occluder")        \
    EACH(SceneLayer, "layer")         \
    EACH(UiCanvas, "canvas")          \
    EACH(Widget, "widget")            \
    EACH(Stack, "stack")              \
    EACH(Panel, "panel")              \
    EACH(UiImage, "image")            \
    EACH(Label, "label")              \
    EACH(Button, "button")            \
    EACH(Checkbox, "checkbox")        \
    EACH(Slider, "slider")            \
    EACH(ProgressBar, "progress_bar") \
    EACH(TextField, "text_field")     \
    EACH(ScrollArea, "scroll_area")

// Those that lie in the world, and not in the UI.
#define LAMBENT_2D_WORLD_TYPES Atlas, Sprite, Tilemap, Polygon, Lines, Points, Label, Light2d, Occluder
