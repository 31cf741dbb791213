#include "ui/panels/dialogs/variations.h"

#include "core/document/explore/variations.h"
#include "ui/panels/dialogs/cards.h"
#include "ui/widgets/controls.h"

namespace tw::ui {

using theme::em;

void Variations::deal(const Document& document) {
    constexpr int kCards = 12;
    constexpr int kSeeds = 100000;
    cards_.clear();
    dealt_strength_ = strength_;
    for (int card = 0; card < kCards; ++card) {
        Document other =
            mutates_ ? mutated(document, strength_ / 100, dealt_ + document.seed * 977U) : document;
        ++dealt_;
        if (!mutates_) other.seed = document.seed % kSeeds + dealt_;
        cards_.push_back(std::make_shared<Thumbnail>(Thumbnail{other}));
    }
}

// Returns whether new cards are wanted.
bool Variations::draw_controls() {
    const bool mutated_before = mutates_;
    if (button("variations.seeds", "Other seeds", mutates_ ? Look::plain : Look::chosen))
        mutates_ = false;
    tooltip("Other individuals of the same species");
    ImGui::SameLine(0, em(0.2F));
    if (button("variations.mutations", "Mutations", mutates_ ? Look::chosen : Look::plain))
        mutates_ = true;
    tooltip("The same seed, with its angles and proportions changed");
    if (mutates_) {
        const ParamSpec strength{.key = "variations.strength",
                                 .label = "Strength",
                                 .unit = Unit::percent,
                                 .type = Type::integer,
                                 .range = {1, 100},
                                 .slider = {1, 100}};
        ImGui::SameLine(0, em());
        if (const auto value = rows_.draw_loose(strength, strength_, em(9), "Strength "))
            strength_ = static_cast<float>(*value);
    }
    ImGui::SameLine(ImGui::GetContentRegionMax().x - em(6));
    if (mutates_ != mutated_before) dealt_ = 0;
    return button("variations.more", fmt::format("{}  More", icon::kShuffle), Look::plain, em(6)) ||
           mutates_ != mutated_before ||
           (strength_ != dealt_strength_ && !ImGui::IsAnyItemActive());
}

void Variations::draw(Sheet& open, std::vector<ThumbnailPtr>& wanted) {
    const Vec2 display = to_vec(ImGui::GetIO().DisplaySize);
    // Whichever of four or six across gives the larger pictures.
    const float gap = em(0.5F);
    const auto side_for = [&](float across) {
        return std::floor(std::min({em(14), (display.x - em(5)) / across - gap,
                                    (display.y - em(8.5F)) * across / 12 - em(2.1F)}));
    };
    const int columns = side_for(6) > side_for(4) ? 6 : 4;
    const float side = side_for(static_cast<float>(columns));
    const float width =
        static_cast<float>(columns) * (side + gap) - gap + 2 * ImGui::GetStyle().WindowPadding.x;
    if (!begin_sheet(open, Sheet::variations, "Variations", width)) {
        cards_.clear();
        dealt_ = 0;
        return;
    }
    if (draw_controls() || cards_.empty()) deal(session_.document());
    ImGui::Spacing();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    for (int index = 0; const ThumbnailPtr& card : cards_) {
        if (index % columns != 0) ImGui::SameLine();
        const std::string caption = mutates_ ? fmt::format("Mutation {}", dealt_ - 11 + index)
                                             : fmt::format("Seed {}", card->document.seed);
        if (tree_card(wanted, fmt::format("variation:{}", index++), card, caption, side)) {
            session_.change(card->document, caption);
            open = Sheet::none;
        }
    }
    ImGui::PopStyleVar();
    ImGui::EndPopup();
}

}  // namespace tw::ui
