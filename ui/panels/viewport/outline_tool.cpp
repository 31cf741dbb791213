#include "ui/panels/viewport/outline_tool.h"

#include "core/base/limits.h"
#include "core/document/explore/drawing.h"
#include "core/document/table/table.h"
#include "core/files/images/codec.h"
#include "core/files/images/image_file.h"
#include "ui/panels/viewport/tool_card.h"
#include "ui/widgets/controls.h"

namespace tw::ui {
namespace {

using theme::em;

// A line around the shape, and a faint tint within it.
Image edge_of(const Mask& mask) {
    const Grid<float> distances = signed_distances(mask);
    Image image(mask.width, mask.height);
    std::ranges::transform(distances.cells, image.cells.begin(), [](float apart) {
        return Pixel{rgb(0xff9628), to_byte(apart > 0 ? 0 : apart > -1 ? 0.9F : 0.12F)};
    });
    return image;
}

}  // namespace

bool OutlineTool::is_side() const {
    return std::abs(std::sin(view_.camera.azimuth * kDegree)) >
           std::abs(std::cos(view_.camera.azimuth * kDegree));
}

Vec3 OutlineTool::to_scene(Vec2 place) const {
    return live_.tree()->environment->height *
           (is_side() ? Vec3(0, place.y, -place.x) : Vec3(place, 0));
}

void OutlineTool::upload(const std::shared_ptr<const OutlineView>& outline,
                         const std::string& file) {
    constexpr int kMostSide = 1024;
    if (std::exchange(uploaded_, outline) == outline) return;
    edge_ = services_.upload(edge_of(outline->shape().mask));
    original_.reset();
    const Result<Image> image = file.empty() ? Error{} : load_image(file);
    if (!image) return;
    const int longest = std::max({image->width, image->height, kMostSide});
    original_ = services_.upload(resized(*image, std::max(image->width * kMostSide / longest, 1),
                                         std::max(image->height * kMostSide / longest, 1)));
}

// In strips, as ImGui knows no perspective.
void OutlineTool::draw_picture(const Screen& screen, const Picture& picture, Vec2 lower,
                               Vec2 upper) const {
    constexpr int kStrips = 12;
    for (int strip = 0; strip < kStrips; ++strip) {
        const Vec2 across = Vec2(strip, strip + 1) / float{kStrips};
        const std::array<Vec2, 4> uvs{{{across.x, 0}, {across.y, 0}, {across.y, 1}, {across.x, 1}}};
        std::vector<ImVec2> corners;
        for (const Vec2 uv : uvs) {
            if (const std::optional<Vec2> place = screen.place_of(to_scene(mix(lower, upper, uv))))
                corners.push_back(to_im(*place));
        }
        if (corners.size() == 4)
            ImGui::GetWindowDrawList()->AddImageQuad(picture.texture, corners[0], corners[1],
                                                     corners[2], corners[3], to_im(uvs[0]),
                                                     to_im(uvs[1]), to_im(uvs[2]), to_im(uvs[3]));
    }
}

void OutlineTool::draw_behind(const Screen& screen) {
    const Environment& around = *live_.tree()->environment;
    const std::shared_ptr<const OutlineView>& outline = is_side() ? around.side : around.front;
    if (!outline) return;
    upload(outline, is_side() ? around.outline.side : around.outline.front);
    view_.display.is_transparent = true;
    const Rect area = last_item();
    ImGui::GetWindowDrawList()->AddRectFilled(to_im(area.lower), to_im(area.upper),
                                              IM_COL32(214, 220, 224, 255));
    if (original_)
        draw_picture(screen, *original_, outline->shape().picture_lower,
                     outline->shape().picture_upper);
}

void OutlineTool::add_loop(const Screen& screen) {
    const float height = live_.tree()->environment->height;
    OutlineLoop loop{.is_side = is_side(), .erases = tools_.erases_outline};
    for (const Vec2 place : trail_) {
        if (const std::optional<Vec3> point =
                screen.point_at(place, Vec3(0), is_side() ? Vec3(1, 0, 0) : Vec3(0, 0, 1)))
            loop.path.push_back(as_stored(glm::clamp(
                Vec3(is_side() ? -point->z : point->x, point->y, 0) / height, -10.F, 10.F)));
    }
    loop.path = with_fewer_points(loop.path, 0.003F, kMostLinePoints);
    Document document = session_.document();
    if (loop.path.size() < 3 || length_of(loop.path) < 0.05F ||
        document.loops.size() == kMostStrokes)
        return;
    document.loops.push_back(loop);
    session_.change(document, loop.erases ? "Erase from the outline" : "Add to the outline");
    session_.end_gesture();
}

void OutlineTool::draw_edge(const Screen& screen) const {
    const Tracing& shape = uploaded_->shape();
    draw_picture(screen, edge_, shape.corner,
                 shape.corner + Vec2(shape.mask.width, shape.mask.height) * shape.cell);
}

void OutlineTool::follow(const Screen& screen, const Pointer& pointer) {
    if (pointer.starts || (!trail_.empty() && glm::distance(trail_.back(), pointer.place) > 2))
        trail_.push_back(pointer.place);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    for (const Vec2 place : trail_) draw.PathLineTo(to_im(place));
    draw.PathStroke(tools_.erases_outline ? theme::kError : theme::kMarker, ImDrawFlags_Closed,
                    em(0.16F));
    if (pointer.ends && !trail_.empty()) add_loop(screen);
    if (!pointer.drags) trail_.clear();
}

void OutlineTool::draw_settings() {
    const auto choose = [](const char* name, const char* label, bool is_chosen) {
        return button(name, label, is_chosen ? Look::chosen : Look::plain, card_column(2));
    };
    if (choose("outline.view=front", "Front", !is_side())) view_.face_squarely(0);
    ImGui::SameLine();
    if (choose("outline.view=side", "Side", is_side())) view_.face_squarely(90);
    Param picture = param_at(is_side() ? "outline.side" : "outline.front");
    picture.label = "Picture";
    rows_.draw_row(picture, nullptr);
    const bool is_empty =
        std::get<std::string>(picture.get(session_.document())).empty() &&
        std::ranges::count(session_.document().loops, is_side(), &OutlineLoop::is_side) == 0;
    if (is_empty) {
        tools_.erases_outline = false;
        card_hint(
            "Drop a sketch or a cut-out photograph here, or drag a loop around the crown that you "
            "want from this side.");
        return;
    }
    if (choose("outline.paint", "Paint", !tools_.erases_outline)) tools_.erases_outline = false;
    ImGui::SameLine();
    if (choose("outline.erase", "Erase", tools_.erases_outline)) tools_.erases_outline = true;
    for (const char* key : {"outline.depth", "outline.looseness", "direction.fullness"})
        rows_.draw_row(param_at(key), nullptr);
    if (button("outline.clear", is_side() ? "Clear the side" : "Clear the front", Look::plain,
               card_column(1))) {
        Document document = session_.document();
        picture.set(document, std::string());
        std::erase_if(document.loops,
                      [&](const OutlineLoop& loop) { return loop.is_side == is_side(); });
        session_.change(document, "Clear the outline");
    }
    card_hint("Drag a loop to add to it, or to erase from it.");
}

}  // namespace tw::ui
