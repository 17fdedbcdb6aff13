#pragma once

#include "panels/panes.h"

namespace lambent::editor {

// The panels, as tabs in four parts of the window whose borders can be dragged, over a status bar.
class Layout {
public:
    explicit Layout(Editor& editor);

    void draw();

private:
    // Of the panes from the first to the last. Gives the one in front.
    PaneId draw_part(const Area& area, PaneId first, PaneId last);
    void draw_status(const Area& area);

    Editor& editor_;
    std::vector<std::unique_ptr<Pane>> panes_;
    // Shares of the window.
    float left_ = 0.16f;
    float right_ = 0.25f;
    float bottom_ = 0.24f;
    float bottom_for_code_ = 0.46f;
    bool shows_code_ = false;
};

}  // namespace lambent::editor
