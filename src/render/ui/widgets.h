#pragma once

#include "render/ui/painter.h"
#include "render/ui/widget_assets.h"

namespace lambent {

// The painter has begun on it.
void paint_widget(Painter& painter, const Scene& scene, const PlacedWidget& placed, const WidgetAssets& assets);

}  // namespace lambent
