// A dozen relatives of the tree, of which one can be adopted.
#pragma once

#include "ui/workbench.h"

namespace tw::ui {

class Variations {
public:
    void draw(Workbench& bench);

private:
    void deal(const Document& document);
    bool draw_controls(Workbench& bench);

    bool mutates_ = false;
    float strength_ = 50;  // In percent.
    float dealt_strength_ = 0;
    int dealt_ = 0;
    std::vector<ThumbnailPtr> cards_;
};

}  // namespace tw::ui
