// The large dialogs that offer trees as pictures, and the cards in them.
#pragma once

#include "ui/state/navigation.h"
#include "ui/state/thumbnail.h"
#include "ui/widgets/items.h"

namespace tw::ui {

// With a title and a button that closes it. If it is shown, close it with ImGui::EndPopup().
bool begin_sheet(Sheet& open, Sheet sheet, std::string_view title, float width);

// As many columns as fit across the window.
struct CardGrid {
    explicit CardGrid(float least_side);
    // Call it before each card, which are counted from 0 under each heading.
    void place(int index) const;

    float gap;
    int columns = 1;
    float side = 0;
};

struct CardFace {
    Picture picture;
    std::string_view fault;
    std::string_view caption;
};

// Returns whether it was clicked.
bool picture_card(const void* identity, std::string_view name, const CardFace& face, float side,
                  bool is_open);

// Likewise. If its picture is not drawn yet, it joins those `wanted`.
bool tree_card(std::vector<ThumbnailPtr>& wanted, std::string_view name,
               const ThumbnailPtr& thumbnail, std::string_view caption, float side,
               bool is_open = false);

}  // namespace tw::ui
