// Every preset as a picture, the user's own first.
#pragma once

#include "ui/workbench.h"

namespace tw::ui {

class Gallery {
public:
    void draw(Workbench& bench);

private:
    struct Entry {
        std::string id;
        Path path;  // Empty if it is built in.
        ThumbnailPtr thumbnail;
    };

    void list(const Host& host);
    void draw_entries(Workbench& bench, bool own);

    std::vector<Entry> entries_;
    std::string search_;
};

}  // namespace tw::ui
