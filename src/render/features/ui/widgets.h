#pragma once

#include "render/features/ui/painter.h"
#include "render/features/ui/widget_assets.h"

namespace lambent {

// The painter has begun on it.
void paint_widget(Painter& painter, const Scene& scene, const PlacedWidget& placed, const WidgetAssets& assets);

}  // namespace lambent
