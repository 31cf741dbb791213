#include "core/structure/environment/triangle_tree.h"

#include <algorithm>

#include "core/base/jobs.h"
#include "core/base/key.h"
#include "core/base/polyline.h"
#include "core/base/selection.h"

namespace tw {
namespace {

// They point well apart, and along no axis or diagonal that a modelled edge might follow.
constexpr std::array<Vec3, 3> kProbeRays{
    {{0.313F, 0.871F, 0.379F}, {-0.277F, -0.913F, 0.299F}, {0.241F, 0.163F, -0.957F}}};

float squared_distance(const Box& box, Vec3 point) {
    const Vec3 gap = point - glm::clamp(point, box.lower, box.upper);
    return glm::dot(gap, gap);
}

float squared_distance(const Triangle& corners, Vec3 point) {
    const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    float least = kHuge;
    for (int edge = 0; edge < 3; ++edge) {
        const Vec3 a = corners[edge];
        const Vec3 b = corners[(edge + 1) % 3];
        if (glm::dot(glm::cross(b - a, point - a), normal) > 0) continue;
        const Vec3 gap = point - mix(a, b, share_nearest(point, a, b));
        least = std::min(least, glm::dot(gap, gap));
    }
    return least < kHuge ? least : square(glm::dot(point - corners[0], normalize_or(normal, kUp)));
}

// 1 or -1 by the side from which the ray passes through it, or else 0.
int crossing(const Triangle& corners, Vec3 point, Vec3 way) {
    const Vec3 a = corners[0] - point;
    const Vec3 b = corners[1] - point;
    const Vec3 c = corners[2] - point;
    const bool side = glm::dot(glm::cross(a, b), way) > 0;
    if ((glm::dot(glm::cross(b, c), way) > 0) != side ||
        (glm::dot(glm::cross(c, a), way) > 0) != side)
        return 0;
    const float ahead = glm::dot(glm::cross(b - a, c - a), a);
    return side ? static_cast<int>(ahead > 0) : -static_cast<int>(ahead < 0);
}

// As a share of all directions, and signed (Van Oosterom and Strackee 1983).
float solid_angle(const Triangle& corners, Vec3 point) {
    const Vec3 a = normalize_or(corners[0] - point, kUp);
    const Vec3 b = normalize_or(corners[1] - point, kUp);
    const Vec3 c = normalize_or(corners[2] - point, kUp);
    return std::atan2(glm::dot(a, glm::cross(b, c)),
                      1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a)) /
           kTau;
}

// On the face, or on its edge.
Vec3 nearest_on(const Triangle& corners, Vec3 point) {
    const Vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const Vec3 unit = normalize_or(normal, kUp);
    Vec3 nearest = point - unit * glm::dot(point - corners[0], unit);
    float least = kHuge;
    for (int edge = 0; edge < 3; ++edge) {
        const Vec3 a = corners[edge];
        const Vec3 b = corners[(edge + 1) % 3];
        const Vec3 own = mix(a, b, share_nearest(point, a, b));
        if (glm::dot(glm::cross(b - a, point - a), normal) > 0 ||
            glm::distance(own, point) >= least)
            continue;
        least = glm::distance(own, point);
        nearest = own;
    }
    return nearest;
}

// How far along the ray the face is, from either side (Möller and Trumbore 1997). Its edges are a
// little generous, so that no ray slips between two.
float distance_along(const Triangle& corners, Vec3 from, Vec3 way) {
    constexpr float kSlack = 1e-4F;
    const Vec3 a = corners[1] - corners[0];
    const Vec3 b = corners[2] - corners[0];
    const Vec3 across = glm::cross(way, b);
    const float scale = 1 / glm::dot(a, across);
    const Vec3 back = glm::cross(from - corners[0], a);
    const float u = glm::dot(from - corners[0], across) * scale;
    const float v = glm::dot(way, back) * scale;
    const float along = glm::dot(b, back) * scale;
    return u >= -kSlack && v >= -kSlack && u + v <= 1 + kSlack && along >= 0 ? along : kHuge;
}

constexpr std::uint32_t kMostInOne = 4;

// Halving gives pieces of at most two sizes at each depth.
std::uint32_t branches_for(std::uint32_t count) {
    std::uint32_t pieces = 1;
    while (count / pieces > kMostInOne) pieces *= 2;
    return 2 * (pieces + (count / pieces == kMostInOne ? count % pieces : 0)) - 1;
}

constexpr int kInsideSamples = 1500;
// Beside a flat sheet it nears a half, and rounding must not carry it over.
constexpr float kLeastWinding = 0.52F;

}  // namespace

float height_of(const Triangle& corners, float x, float z) {
    const auto plan = [&](int corner) {
        return glm::dvec2(corners[corner].x, corners[corner].z) - glm::dvec2(x, z);
    };
    glm::dvec3 weights;
    for (int corner = 0; corner < 3; ++corner) {
        const glm::dvec2 next = plan((corner + 1) % 3);
        const glm::dvec2 last = plan((corner + 2) % 3);
        weights[corner] = next.x * last.y - next.y * last.x;
    }
    const double whole = weights.x + weights.y + weights.z;
    if (whole == 0 || glm::any(glm::lessThan(weights / whole, glm::dvec3(0)))) return -kHuge;
    return static_cast<float>(
        glm::dot(weights / whole, glm::dvec3(corners[0].y, corners[1].y, corners[2].y)));
}

TriangleTree::TriangleTree(std::vector<Triangle> triangles, bool is_sheet)
    : triangles_(std::move(triangles)), branches_(branches_for(triangles_.size())) {
    assert(!triangles_.empty());
    split(0, 0, triangles_.size());
    if (!is_sheet && rays_agree()) return;
    rule_ = Rule::parity;
    if (is_sheet || !rays_agree()) rule_ = Rule::open;
}

void TriangleTree::split(std::uint32_t index, std::uint32_t first, std::uint32_t count) {
    constexpr std::uint32_t kLeastForThreads = 8192;
    const std::span<Triangle> own(&triangles_[first], count);
    Box box;
    for (const Triangle& triangle : own) {
        for (const Vec3 corner : triangle) box.add(corner);
    }
    Branch& branch = branches_[index] = {box, first, count};
    if (count <= kMostInOne) {
        for (const Triangle& face : own)
            branch.area += glm::cross(face[1] - face[0], face[2] - face[0]) / 2.F;
        return;
    }
    const Vec3 size = box.size();
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    const std::uint32_t half = count / 2;
    select_nth(own, half, [&](const Triangle& corners) {
        return corners[0][axis] + corners[1][axis] + corners[2][axis];
    });
    branch.count = 0;
    branch.first = index + 1 + branches_for(half);
    const auto lower = [&] { split(index + 1, first, half); };
    const auto upper = [&] { split(branch.first, first + half, count - half); };
    if (count < kLeastForThreads) {
        lower();
        upper();
    } else {
        side_by_side(lower, upper);
    }
    branch.area = branches_[index + 1].area + branches_[branch.first].area;
}

Vec3 TriangleTree::sample(int index) const {
    const Key draws = derive(0, 0, index);
    return mix(bounds().lower, bounds().upper,
               Vec3(unit_field(draws, 0), unit_field(draws, 1), unit_field(draws, 2)));
}

// The generalised winding number. A distant branch counts as one face (Barill and others 2018).
float TriangleTree::winding_number(std::uint32_t index, Vec3 point) const {
    constexpr float kDistant = 3;  // In its radii.
    const Branch& branch = branches_[index];
    const Vec3 way = branch.box.centre() - point;
    if (const float apart = glm::length(way); apart > kDistant * branch.box.radius())
        return glm::dot(branch.area, way) / (2 * kTau * apart * apart * apart);
    if (branch.count == 0)
        return winding_number(index + 1, point) + winding_number(branch.first, point);
    float sum = 0;
    for (const Triangle& triangle : std::span(&triangles_[branch.first], branch.count))
        sum += solid_angle(triangle, point);
    return sum;
}

bool TriangleTree::surrounds(Vec3 point) const {
    if (squared_distance(bounds(), point) > 0) return false;
    if (rule_ == Rule::open) return std::abs(winding_number(0, point)) > kLeastWinding;
    // The best of three, as one ray may slip through a crack.
    const bool first = is_inside_by_ray(point, 0);
    return first == is_inside_by_ray(point, 1) ? first : is_inside_by_ray(point, 2);
}

bool TriangleTree::has_inside() const {
    constexpr int kLeastInside = 5;
    int inside = rule_ == Rule::open ? 0 : kLeastInside;
    for (int index = 0; index < kInsideSamples && inside < kLeastInside; ++index)
        inside += surrounds(sample(index)) ? 1 : 0;
    return inside == kLeastInside;
}

float TriangleTree::top_at(float x, float z, std::uint32_t branch) const {
    const Branch& own = branches_[branch];
    if (squared_distance(own.box, {x, own.box.lower.y, z}) > 0) return -kHuge;
    if (own.count == 0) return std::max(top_at(x, z, branch + 1), top_at(x, z, own.first));
    float top = -kHuge;
    for (const Triangle& triangle : std::span(&triangles_[own.first], own.count))
        top = std::max(top, height_of(triangle, x, z));
    return top;
}

// From inside a closed surface, every ray says so.
bool TriangleTree::rays_agree() const {
    int by_any = 0;
    int by_all = 0;
    for (int index = 0; index < kInsideSamples; ++index) {
        const Vec3 point = sample(index);
        int votes = 0;
        for (int ray = 0; ray < 3; ++ray) votes += is_inside_by_ray(point, ray) ? 1 : 0;
        by_any += votes > 0 ? 1 : 0;
        by_all += votes == 3 ? 1 : 0;
    }
    return by_all > 0 && 10 * by_all >= 9 * by_any;
}

int TriangleTree::winding_under(std::uint32_t index, Vec3 point, Vec3 way) const {
    const Branch& branch = branches_[index];
    const Vec3 to_lower = (branch.box.lower - point) / way;
    const Vec3 to_upper = (branch.box.upper - point) / way;
    const Vec3 enters = glm::min(to_lower, to_upper);
    const Vec3 leaves = glm::max(to_lower, to_upper);
    if (std::max({enters.x, enters.y, enters.z, 0.F}) >
        1.0001F * std::min({leaves.x, leaves.y, leaves.z}))
        return 0;
    if (branch.count == 0)
        return winding_under(index + 1, point, way) + winding_under(branch.first, point, way);
    int winding = 0;
    for (const Triangle& triangle : std::span(&triangles_[branch.first], branch.count))
        winding += crossing(triangle, point, way);
    return winding;
}

bool TriangleTree::is_inside_by_ray(Vec3 point, int ray) const {
    const int winding = winding_under(0, point, kProbeRays[ray]);
    return (rule_ == Rule::parity ? winding % 2 : winding) != 0;
}

void TriangleTree::approach(std::uint32_t index, Vec3 point, Nearest& best) const {
    const Branch& branch = branches_[index];
    if (branch.count > 0) {
        for (const Triangle& triangle : std::span(&triangles_[branch.first], branch.count)) {
            if (const float squared = squared_distance(triangle, point); squared < best.squared)
                best = {squared, best.worthwhile, &triangle};
        }
        return;
    }
    std::array<std::pair<float, std::uint32_t>, 2> children{
        {{squared_distance(branches_[index + 1].box, point), index + 1},
         {squared_distance(branches_[branch.first].box, point), branch.first}}};
    if (children[1] < children[0]) std::swap(children[0], children[1]);
    for (const auto& [squared, child] : children) {
        if (squared < best.worthwhile * best.squared) approach(child, point, best);
    }
}

std::optional<Contact> TriangleTree::nearest(Vec3 point, float reach) const {
    constexpr float kWorthwhile = 0.94F;
    Nearest best{square(std::min(reach, 1e18F)), kWorthwhile};
    approach(0, point, best);
    if (best.face == nullptr) return std::nullopt;
    const Vec3 own = nearest_on(*best.face, point);
    return Contact{own, normalize_or(point - own, kUp), std::sqrt(best.squared)};
}

std::optional<Contact> TriangleTree::first_hit(Vec3 from, Vec3 way, float reach) const {
    const Vec3 per_step = 1.F / (way + Vec3(1e-20F));
    const Triangle* face = nullptr;
    std::array<std::uint32_t, 64> waiting{};
    for (std::size_t count = 1; count > 0;) {
        const std::uint32_t index = waiting[--count];
        const Branch& branch = branches_[index];
        const Box box = branch.box.grown(1e-5F);
        const Vec3 enters = glm::min((box.lower - from) * per_step, (box.upper - from) * per_step);
        const Vec3 leaves = glm::max((box.lower - from) * per_step, (box.upper - from) * per_step);
        if (std::max(std::max(enters.x, enters.y), std::max(enters.z, 0.F)) >
            1.0001F * std::min(std::min(leaves.x, leaves.y), std::min(leaves.z, reach)))
            continue;
        if (branch.count == 0) {
            waiting[count++] = index + 1;
            waiting[count++] = branch.first;
            continue;
        }
        for (const Triangle& triangle : std::span(&triangles_[branch.first], branch.count)) {
            if (const float along = distance_along(triangle, from, way); along < reach)
                std::tie(reach, face) = std::pair(along, &triangle);
        }
    }
    if (face == nullptr) return std::nullopt;
    const Vec3 normal =
        normalize_or(glm::cross((*face)[1] - (*face)[0], (*face)[2] - (*face)[0]), -way);
    return Contact{from + way * reach, glm::dot(normal, way) > 0 ? -normal : normal, reach};
}

float TriangleTree::distance(Vec3 point, Holes holes) const {
    constexpr float kWorthwhile = 0.85F;
    Nearest best{kHuge, kWorthwhile};
    approach(0, point, best);
    const float apart = std::sqrt(best.squared);
    if (rule_ != Rule::open) return surrounds(point) ? -apart : apart;
    if (holes == Holes::open) return apart;
    // It also falls to zero across each hole, where no face is near.
    constexpr float kSteepness = 3;
    return apart *
           std::clamp(kSteepness * (kLeastWinding - std::abs(winding_number(0, point))), -1.F, 1.F);
}

}  // namespace tw
