#pragma once

#include "panels/panes.h"

namespace lambent::editor {

// The panels, as tabs in four parts of the window whose borders can be dragged, over a status bar.
class Layout {
public:
    explicit Layout(Editor& editor);

    void draw();

private:
    struct Border {
        float share;  // of the window
        float least;
        float most;

        void move_to(float wanted) { share = std::clamp(wanted, least, most); }
    };

    std::map<std::string, Border*> borders() {
        return {{"left", &left_}, {"right", &right_}, {"bottom", &bottom_}, {"bottom_for_code", &bottom_for_code_}};
    }
    // Saves them for the editor's next start.
    void remember();
    // Gives the pointer's place along the axis while the border is dragged.
    std::optional<float> drag_border(const char* id, const Area& area, int axis);
    // Of the panes from the first to the last. Gives the one in front.
    PaneId draw_part(const Area& area, PaneId first, PaneId last);
    void draw_status(const Area& area);

    Editor& editor_;
    std::vector<std::unique_ptr<Pane>> panes_;
    Border left_{0.16f, 0.08f, 0.35f};
    Border right_{0.25f, 0.15f, 0.45f};
    Border bottom_{0.24f, 0.08f, 0.8f};
    Border bottom_for_code_{0.46f, 0.08f, 0.8f};
    bool shows_code_ = false;
};

}  // namespace lambent::editor
