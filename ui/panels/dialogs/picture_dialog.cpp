#include "ui/panels/dialogs/picture_dialog.h"

#include "core/base/limits.h"
#include "ui/state/tree_files.h"
#include "ui/widgets/controls.h"

namespace tw::ui {
namespace {

using theme::em;

void labelled_toggle(const char* name, std::string_view label, bool& value) {
    ImGui::SameLine(0, em(1.2F));
    ImGui::PushID(name);
    toggle(value);
    ImGui::PopID();
    mark(name);
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    text(label);
}

}  // namespace

void PictureDialog::draw_options(glm::ivec2& size, glm::ivec2 natural) {
    for (int axis = 0; axis < 2; ++axis) {
        const ParamSpec side{.key = axis == 0 ? "width" : "height",
                             .unit = Unit::pixels,
                             .type = Type::integer,
                             .range = {1, kMostImageSide},
                             .slider = {64, kMostImageSide}};
        if (const auto value = rows_.draw_loose(side, size[axis], em(5)))
            size[axis] = static_cast<int>(*value);
        ImGui::SameLine();
        ImGui::AlignTextToFramePadding();
        if (axis == 0) text("×", theme::kDim);
        ImGui::SameLine();
    }
    for (const int scale : {1, 2, 4, 8}) {
        const Vec2 wanted = natural * scale;
        const glm::ivec2 fitted =
            glm::round(wanted * std::min(1.F, kMostImageSide / std::max(wanted.x, wanted.y)));
        ImGui::SameLine();
        if (button(fmt::format("screenshot.{}x", scale), fmt::format("{}×", scale),
                   size == fitted ? Look::chosen : Look::plain))
            size = fitted;
    }
    labelled_toggle("screenshot.transparent", "Transparent background", transparent_);
}

void PictureDialog::ask(bool is_sheet) {
    constexpr glm::ivec2 kSheet(1200, 800);
    if (size_ == std::exchange(view_size_, view_.size())) size_ = view_.size();
    glm::ivec2& size = is_sheet ? sheet_size_ : size_;
    browser_.ask(
        {.title = is_sheet ? "Save a sheet of every LOD" : "Save a picture",
         .verb = "Save",
         .extensions = {".png"},
         .start = suggested_name(session_, is_sheet ? "_lods.png" : ".png"),
         .writing = true,
         .draw_options =
             [=, this, &size](std::string&) {
                 draw_options(size, is_sheet ? kSheet : view_.size());
             },
         .accept = [=, this,
                    &size](const Path& path) { request = {path, size, transparent_, is_sheet}; }});
}

}  // namespace tw::ui
