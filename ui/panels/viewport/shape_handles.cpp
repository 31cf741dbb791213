#include "ui/panels/viewport/shape_handles.h"

#include "core/document/explore/drawing.h"
#include "core/document/explore/ready_shapes.h"
#include "ui/widgets/handles.h"

namespace tw::ui {
namespace {

using theme::em;

// In a cube from -1 to 1. A mesh is shown by its box.
std::vector<Polyline> cage_of(ShapeForm form) {
    const auto ring = [](Vec3 middle, Vec3 x, Vec3 y) {
        constexpr int kSides = 48;
        Polyline points(kSides + 1);
        for (int step = 0; step <= kSides; ++step) {
            const float angle = kTau * static_cast<float>(step) / kSides;
            points[step] = middle + x * std::cos(angle) + y * std::sin(angle);
        }
        return points;
    };
    const Vec3 x(1, 0, 0);
    const Vec3 z(0, 0, 1);
    if (form == ShapeForm::sphere)
        return {ring(Vec3(0), x, z), ring(Vec3(0), x, kUp), ring(Vec3(0), z, kUp)};
    const std::array feet =
        form == ShapeForm::box ? std::array{x + z, z - x, -x - z, x - z} : std::array{x, z, -x, -z};
    std::vector<Polyline> lines;
    lines.reserve(feet.size() + 2);
    for (const Vec3 foot : feet)
        lines.push_back({foot - kUp, form == ShapeForm::cone ? kUp : foot + kUp});
    for (const Vec3 end : {-kUp, kUp}) {
        if (form == ShapeForm::box)
            lines.push_back(
                {feet[0] + end, feet[1] + end, feet[2] + end, feet[3] + end, feet[0] + end});
        if (form == ShapeForm::cylinder || (form == ShapeForm::cone && end.y < 0))
            lines.push_back(ring(end, x, z));
    }
    return lines;
}

ShapeForm cage_form_of(const Body& body) {
    return body.mesh() != nullptr || body.shape().form > ShapeForm::cylinder ? ShapeForm::box
                                                                             : body.shape().form;
}

Vec3 point_of(const Body& body, Vec3 in_cube) {
    return body.to_scene(body.own_bounds().centre() + in_cube * body.own_bounds().size() / 2.F);
}

Vec3 to_centimetres(Vec3 place) {
    return as_stored(glm::round(place * 100.F) / 100.F);
}

}  // namespace

Vec3 ShapeHandles::origin_of(const SceneShape& shape) const {
    return shape.is_of_set() ? live_.tree()->environment->origin : Vec3(0);
}

Vec3 ShapeHandles::grabbed_point() const {
    return grabbed_at_ - origin_of(grabbed_);
}

std::optional<Body> ShapeHandles::body_of(std::size_t index) const {
    SceneShape shape = session_.document().shapes[index];
    const std::shared_ptr<const Environment>& around = live_.tree()->environment;
    shape.position -= origin_of(shape);
    if (!shape.is_mesh()) return Body(shape, nullptr);
    for (const Body& built : around->bodies) {
        if (built.mesh() != nullptr && built.shape().mesh == shape.mesh &&
            built.shape().up == shape.up && built.shape().unit == shape.unit)
            return Body(shape, {around, built.mesh()});
    }
    return std::nullopt;
}

bool ShapeHandles::drags(std::string_view name, const Screen& screen, Vec3 point,
                         std::string_view help, const SceneShape& shape, ImU32 colour) {
    const std::optional<Vec2> place = screen.place_of(point);
    if (!place) return false;
    const bool is_dragged =
        grip(name, *place, help, colour == theme::kMarker ? 1.1F : 0.8F, colour);
    if (ImGui::IsItemActivated())
        std::tie(grabbed_, grabbed_at_) = std::pair(shape, point + origin_of(shape));
    return is_dragged;
}

void ShapeHandles::drag_middle(const Screen& screen, const Body& body, std::size_t index,
                               SceneShape& shape) {
    const bool is_dragged =
        drags(fmt::format("shape:{}.middle", index), screen, point_of(body, Vec3(0)),
              "Drag to move it", shape, picking_.shape == index ? theme::kMarker : theme::kDim);
    if (ImGui::IsItemActivated()) picking_.shape = index;
    if (!is_dragged) return;
    // Seen from the side it keeps its depth, and from above its height.
    const Vec3 facing =
        std::abs(screen.to_eye().y) > 0.6F ? kUp : glm::normalize(screen.to_eye() * Vec3(1, 0, 1));
    const Vec3 target = screen.point_at(to_vec(ImGui::GetIO().MousePos), grabbed_point(), facing)
                            .value_or(grabbed_point());
    shape.position = to_centimetres(grabbed_.position + target - grabbed_point());
    // Near the ground, it stands on it.
    const float clearance = shape.position.y + body.bounds().lower.y - body.shape().position.y;
    if (!shape.is_force() && std::abs(clearance) * screen.pixels_a_metre(target) < em(0.7F))
        shape.position = as_stored(shape.position - kUp * clearance);
}

// The opposite face stays where it is. A mesh is scaled as a whole.
void ShapeHandles::drag_faces(const Screen& screen, const Body& body, SceneShape& shape) {
    constexpr std::array kNames{"left", "right", "bottom", "top", "back", "front"};
    for (int face = 0; face < 6; ++face) {
        Vec3 own(0);
        own[face / 2] = face % 2 == 0 ? -1 : 1;
        const Vec3 outward = shape.rotation() * own;
        // A face that looks at the eye could not follow the pointer.
        if (std::abs(glm::dot(outward, screen.to_eye())) > 0.93F ||
            !drags(fmt::format("shape.{}", kNames[face]), screen, point_of(body, own),
                   "Drag to move this side", shape, theme::kFill))
            continue;
        const Vec3 facing =
            glm::normalize(screen.to_eye() - outward * glm::dot(outward, screen.to_eye()));
        const std::optional<Vec3> target =
            screen.point_at(to_vec(ImGui::GetIO().MousePos), grabbed_point(), facing);
        if (!target) continue;
        const float moved = glm::dot(*target - grabbed_point(), outward);
        if (shape.is_mesh()) {
            const float arm = std::max(glm::dot(grabbed_at_ - grabbed_.position, outward),
                                       body.own_bounds().radius() * grabbed_.scale / 4);
            shape.scale =
                std::clamp(grabbed_.scale * std::max(1 + moved / arm, 0.02F), 1e-4F, 1e3F);
            continue;
        }
        shape.size = glm::max(to_centimetres(grabbed_.size + glm::abs(own) * moved), 0.02F);
        shape.position =
            as_stored(grabbed_.position + outward * ((shape.size - grabbed_.size)[face / 2] / 2));
    }
}

void ShapeHandles::drag_turn(const Screen& screen, const Body& body, SceneShape& shape) {
    constexpr float kDegreesAnEm = 6;
    const ShapeForm form = cage_form_of(body);
    const float out = form == ShapeForm::box ? 1 : std::sqrt(0.5F);
    const Vec3 rim(out, form == ShapeForm::sphere ? 0 : -1, out);
    if (drags("shape.turn", screen, point_of(body, rim), "Drag sideways to turn it", shape,
              IM_COL32(90, 150, 255, 255)))
        shape.turn = std::remainder(
            std::round(grabbed_.turn + kDegreesAnEm * ImGui::GetMouseDragDelta().x / em()), 360.F);
}

// An arrow from its middle, whose head is dragged.
void ShapeHandles::drag_direction(const Screen& screen, const Body& body, SceneShape& shape) {
    constexpr float kLength = 0.3F;  // Of its size.
    const Vec3 middle = body.shape().position;
    const Vec3 head =
        middle + shape.rotation() * normalize_or(shape.direction, kUp) * (kLength * body.girth());
    draw_path(screen, std::array{middle, head}, theme::kMarker, em(0.16F));
    if (const std::optional<Vec3> to =
            handle("shape.direction", screen, head, screen.to_eye(), "Drag to aim it"))
        shape.direction =
            to_centimetres(glm::conjugate(shape.rotation()) * normalize_or(*to - middle, kUp));
}

void ShapeHandles::draw(const Screen& screen) {
    for (std::size_t index = 0; index < session_.document().shapes.size(); ++index) {
        const std::optional<Body> body = body_of(index);
        if (!body) continue;
        const bool is_picked = picking_.shape == index;
        for (Polyline line : cage_of(cage_form_of(*body))) {
            for (Vec3& point : line) point = point_of(*body, point);
            draw_path(screen, line, is_picked ? theme::kMarker : IM_COL32(255, 255, 255, 170),
                      is_picked ? em(0.11F) : 1);
        }
        SceneShape shape = session_.document().shapes[index];
        drag_middle(screen, *body, index, shape);
        if (is_picked) {
            drag_faces(screen, *body, shape);
            if (!shape.is_force()) drag_turn(screen, *body, shape);
            if (shape.is_force() && shape.role != ShapeRole::attractor)
                drag_direction(screen, *body, shape);
        }
        if (shape == session_.document().shapes[index]) continue;
        Document document = session_.document();
        document.shapes[index] = shape;
        session_.change(document, "Move " + name_of(shape));
    }
}

}  // namespace tw::ui
