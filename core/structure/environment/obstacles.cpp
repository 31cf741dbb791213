// How near the obstacles of an environment are, and what light they leave.
#include "core/structure/environment/environment.h"

namespace tw {
namespace {

// By sphere tracing (Hart 1996).
bool meets(const Body& body, Vec3 from, Vec3 way) {
    const float end = glm::distance(from, body.bounds().centre()) + body.bounds().radius();
    float along = 0;
    for (int step = 0; step < 24 && along < end; ++step) {
        const float free = body.distance(from + way * along);
        if (free <= 0.03F * std::min(along, body.bounds().radius())) return true;
        along += free;
    }
    return false;
}

}  // namespace

float Environment::obstacle_distance(Vec3 point, float far) const {
    constexpr float kLeastFar = 1e-3F;
    float least = kHuge;
    for (const Body& body : bodies) {
        if (!body.is_in_the_way()) continue;
        const float from_box = body.bounds().distance_to(point);
        if (from_box > std::max(least, 0.F)) continue;
        least = std::min(
            least, from_box > far ? from_box : body.distance(point, std::max(far, kLeastFar)));
    }
    return least;
}

SkyLight Environment::light_at(Vec3 point) const {
    constexpr int kRays = 20;
    constexpr float kThroughFoliage = 0.25F;
    SkyLight light;
    for (int ray = 0; ray < kRays; ++ray) {
        const float up = (static_cast<float>(ray) + 0.5F) / kRays;
        const float angle = kGoldenAngle * static_cast<float>(ray);
        const Vec3 way =
            Vec3(std::cos(angle), 0, std::sin(angle)) * std::sqrt(1 - up * up) + kUp * up;
        float passed = 1;
        for (const Body& body : bodies) {
            if (passed > 0 && body.is_in_the_way() && meets(body, point, way))
                passed *= body.shape().role == ShapeRole::neighbour ? kThroughFoliage : 0;
        }
        light.share -= (1 - passed) / kRays;
        light.brighter -= way * Vec3(1, 0, 1) * ((1 - passed) / kRays);
    }
    light.share = saturate(light.share);
    return light;
}

}  // namespace tw
