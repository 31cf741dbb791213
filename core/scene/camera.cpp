#include "core/scene/camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace tw {
namespace {

constexpr float kHalfFilm = 12;

// X to the right, Y up and Z towards the eye.
Quat orientation(const Camera& camera) {
    return glm::angleAxis(camera.azimuth * kDegree, kUp) *
           glm::angleAxis(-camera.elevation * kDegree, Vec3(1, 0, 0));
}

}  // namespace

float best_elevation(const Box& plant) {
    constexpr float kEyeLevel = 2.2F;
    return plant.upper.y < kEyeLevel ? 14 : Camera().elevation;
}

Camera Camera::of(const Matrices& matrices, float distance) {
    const Mat4 to_world = glm::inverse(matrices.view);
    return {.target = Vec3(to_world[3]) - distance * glm::normalize(Vec3(to_world[2])),
            .distance = distance,
            .field_of_view = 2 * std::atan(1 / std::abs(matrices.projection[1][1])) / kDegree,
            .orthographic = matrices.projection[2][3] == 0,
            .given = matrices};
}

float Camera::lens() const {
    return kHalfFilm / std::tan(field_of_view * kDegree / 2);
}

void Camera::set_lens(float millimetres) {
    field_of_view = 2 * std::atan(kHalfFilm / millimetres) / kDegree;
}

void Camera::look_from(Vec3 eye, Vec3 towards) {
    const Vec3 back = normalize_or(eye - towards, {0, 0, 1});
    target = towards;
    distance = std::max(glm::distance(eye, towards), 1e-3F);
    azimuth = std::atan2(back.x, back.z) / kDegree;
    elevation = std::asin(std::clamp(back.y, -1.F, 1.F)) / kDegree;
}

Vec3 Camera::eye() const {
    if (given) return glm::inverse(given->view)[3];
    return target + orientation(*this) * Vec3(0, 0, distance);
}

Mat4 Camera::view() const {
    if (given) return given->view;
    return glm::translate(glm::mat4_cast(glm::conjugate(orientation(*this))), -eye());
}

Mat4 Camera::projection(float aspect) const {
    if (given) return given->projection;
    if (orthographic) {
        const float half = distance * std::tan(field_of_view * kDegree / 2);
        // Zooming in must not take the camera through the crown.
        const float depth = std::max(20 * distance, 200.F);
        return glm::ortho(-half * aspect, half * aspect, -half, half, -depth, depth);
    }
    return glm::infinitePerspective(field_of_view * kDegree, aspect, distance / 40);
}

void Camera::orbit(Vec2 drag) {
    constexpr float kDegreesAHeight = 220;
    azimuth = std::remainder(azimuth - drag.x * kDegreesAHeight, 360.F);
    elevation = std::clamp(elevation + drag.y * kDegreesAHeight, -89.F, 90.F);
    keep_above_ground();
}

void Camera::orbit_about(Vec3 pivot, Vec2 drag) {
    const Vec3 seen = glm::conjugate(orientation(*this)) * (target - pivot);
    orbit(drag);
    target = pivot + orientation(*this) * seen;
    if (!orthographic) target.y += std::max(ground + 0.025F * distance - eye().y, 0.F);
}

void Camera::pan(Vec2 drag) {
    const float height = 2 * distance * std::tan(field_of_view * kDegree / 2);
    target += orientation(*this) * Vec3(-drag.x, drag.y, 0) * height;
    target.y = std::max(target.y, ground);
    keep_above_ground();
}

void Camera::zoom(float wheel_steps, Vec3 anchor) {
    const float closer = std::clamp(distance * std::pow(0.86F, wheel_steps), 0.02F, 1e5F);
    target = mix(anchor, target, closer / distance);
    target.y = std::max(target.y, ground);
    distance = closer;
    keep_above_ground();
}

void Camera::frame(const Box& box, float aspect) {
    target = box.centre();
    const float reach = std::max(box.size().x, box.size().z) / 2;
    const float lean = std::abs(elevation) * kDegree;
    const float rise = std::hypot(box.size().y / 2 * std::cos(lean), reach * std::sin(lean));
    const float slope = std::tan(field_of_view * kDegree / 2);
    distance = 1.1F * std::max(rise / slope, reach / (slope * aspect)) + 0.35F * reach;
}

void Camera::keep_above_ground() {
    if (orthographic) return;  // There is no ground in that view.

    // Clear of the grass too, unless that is what it looks at.
    const float above = target.y - ground;
    const float height = std::max(0.025F * distance, std::min(above, 0.9F));
    if (height - above > distance && above < 0) return;  // It looks from under the ground.
    const float lowest = std::asin(std::clamp((height - above) / distance, -1.F, 1.F));
    elevation = std::max(elevation, lowest / kDegree);
}

}  // namespace tw
