#include "core/foliage/shoots_apart.h"

#include "core/base/buffer.h"
#include "core/base/jobs.h"
#include "core/base/lanes.h"

namespace tw {
namespace {

constexpr std::size_t kNeighbours = 4;  // Of a shoot, on either side in their order.
constexpr float kMiddleOfShoot = 0.6F;  // These two are in its lengths.
constexpr float kRoomOfShoot = 0.55F;

// By axis, and then by shoot after kNeighbours. In units of the room that a shoot needs.
using Middles = std::array<Buffer<float>, 3>;

// Up to kLanes of them, with their rotations as x, y, z and w.
struct ShootLanes {
    ShootLanes(std::span<const Placement> shoots, std::size_t first)
        : count(std::min(kLanes, shoots.size() - first)) {
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
            const Placement& own = shoots[first + std::min(lane, count - 1)];
            seats.set(lane, {own.position, own.size});
            rotations.set(lane, {own.orientation[0], own.orientation[1], own.orientation[2],
                                 own.orientation[3]});
        }
    }

    Quat rotation(std::size_t lane) const {
        const Vec4 own = rotations[lane];
        return Quat(own.w, own.x, own.y, own.z) * (1 / std::sqrt(glm::dot(own, own)));
    }
    // From its foot to its middle, in its layer's lengths.
    Vec3 arm(std::size_t lane) const {
        return rotation(lane) * Vec3(0, 0, kMiddleOfShoot * seats[lane].w);
    }

    std::size_t count;
    Lanes<Vec4> seats;
    Lanes<Vec4> rotations;
};

void find_middles(float length, std::span<const Placement> shoots, std::size_t first,
                  Middles& middles) {
    const ShootLanes own(shoots, first);
    std::array<std::array<float, kLanes>, 3> found;
    for_each_lane([&](std::size_t lane) {
        const Vec3 middle = (Vec3(own.seats[lane]) / length + own.arm(lane)) / kRoomOfShoot;
        found[0][lane] = middle.x;
        found[1][lane] = middle.y;
        found[2][lane] = middle.z;
    });
    for (std::size_t axis = 0; axis < middles.size(); ++axis)
        std::copy_n(found[axis].begin(), own.count, &middles[axis][first + kNeighbours]);
}

void turn_from_neighbours(std::span<Placement> shoots, std::size_t first, const Middles& middles) {
    constexpr float kMostTurn = 0.45F;  // In radians.
    const ShootLanes own(shoots, first);
    const auto middle_at = [x = &middles[0][first], y = &middles[1][first], z = &middles[2][first]](
                               std::size_t i) { return Vec3(x[i], y[i], z[i]); };
    Lanes<Vec3> pushes{};
    for (std::size_t other = 0; other <= 2 * kNeighbours; ++other) {
        if (other == kNeighbours) continue;
        for_each_lane([&](std::size_t lane) {
            const Vec3 way = middle_at(lane + kNeighbours) - middle_at(lane + other);
            pushes.set(
                lane,
                pushes[lane] + way * std::max(1 / std::sqrt(glm::dot(way, way) + 1e-6F) - 1, 0.F));
        });
    }
    Lanes<Vec4> turned;
    for_each_lane([&](std::size_t lane) {
        const Vec3 axis = glm::cross(own.arm(lane), pushes[lane]) / kMiddleOfShoot;
        const Vec3 half = axis * (kMostTurn / 2 / std::max(glm::length(axis), 0.6F));
        const Quat whole = Quat(1, half) * own.rotation(lane);
        turned.set(lane,
                   Vec4(whole.w, whole.x, whole.y, whole.z) / std::sqrt(1 + glm::dot(half, half)));
    });
    for (std::size_t lane = 0; lane < own.count; ++lane) {
        const Vec4 parts = turned[lane];
        shoots[first + lane].orientation = pack(Quat(parts.x, parts.y, parts.z, parts.w));
    }
}

}  // namespace

void turn_shoots_apart(float length, std::span<Placement> shoots) {
    constexpr std::size_t kShootsAChunk = 1024;
    const std::size_t padded = shoots.size() + 2 * kNeighbours + kLanes;
    Middles middles{Buffer<float>(padded), Buffer<float>(padded), Buffer<float>(padded)};
    // Those past either end are far from all.
    for (Buffer<float>& axis : middles) {
        std::fill_n(axis.begin(), kNeighbours, 1e9F);
        std::fill_n(axis.rbegin(), kNeighbours + kLanes, 1e9F);
    }
    for_each_chunk(shoots.size(), kShootsAChunk, [&](Chunk chunk) {
        for (std::size_t first = chunk.begin; first < chunk.end; first += kLanes)
            vectorised<find_middles>(length, shoots, first, middles);
    });
    for_each_chunk(shoots.size(), kShootsAChunk, [&](Chunk chunk) {
        for (std::size_t first = chunk.begin; first < chunk.end; first += kLanes)
            vectorised<turn_from_neighbours>(shoots, first, middles);
    });
}

}  // namespace tw
