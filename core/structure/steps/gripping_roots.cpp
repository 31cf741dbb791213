#include "core/structure/steps/gripping_roots.h"

#include "core/base/jobs.h"

#include "core/document/wood.h"

namespace tw {
namespace {

struct Runner {
    RootStart start;
    Walker walker;
    float longest;
    int order;
    Vec3 foot;
};

// The parent of a fork is its place among these.
struct GrownRoot {
    RootStart start;
    std::vector<Node> line;
};

// A place that it has passed. Its radius is known only once its length is.
struct Footprint {
    Walker walker;
    float run;
};

class Gripper {
public:
    Gripper(float girth, Vec3 axis, const Surfaces& set, std::vector<GrownRoot>& out)
        : girth_(girth), axis_(axis), set_(set), out_(out) {}

    void grow(const Runner& runner) {
        const std::vector<Footprint> trail = trail_of(runner);
        const std::vector<Node> line = line_along(runner, trail);
        out_.push_back({runner.start, line});
        add_forks(runner, trail, line, out_.size() - 1);
    }

private:
    // These are in the first root's radii.
    static constexpr float kClearance = 0.4F;
    static constexpr float kGrip = 2.5F;
    static constexpr float kStep = 0.95F;

    static constexpr float kOverhang = -0.6F;  // The height of a normal.

    float step() const { return kStep * girth_; }

    // Level ground that does not fall away ahead holds soil.
    bool is_on_soil(const Walker& walker) const {
        constexpr float kLevel = 0.8F;
        constexpr float kAhead = 16;
        constexpr float kLeastFall = 2.5F;
        if (walker.is_on_meadow || walker.normal.y < kLevel) return walker.is_on_meadow;
        const Vec3 ahead = walker.position + walker.heading * (kAhead * girth_);
        return ahead.y - set_.height_under(ahead + kUp * (kAhead * girth_)) < kLeastFall * girth_;
    }

    // How much deeper the surface lies to its left than to its right.
    float crack_beside(const Walker& walker) const {
        constexpr float kFeel = 1.3F;
        const Vec3 side = glm::cross(walker.normal, walker.heading);
        const auto depth_at = [&](float aside) {
            const Vec3 probe =
                walker.position +
                (walker.heading + side * aside + walker.normal / 2.F) * (kFeel * girth_);
            return set_.nearest(probe, kGrip * girth_)
                       .value_or(Contact{.distance = kGrip * girth_})
                       .distance /
                   girth_;
        };
        return walker.is_on_meadow ? 0 : std::clamp(depth_at(1) - depth_at(-1), -0.6F, 0.6F);
    }

    // It turns aside, runs downhill, and keeps to its own side of the trunk, or all the roots
    // would gather in one gully.
    void steer(Walker& walker, float aside, float bearing, float freedom) const {
        constexpr float kDownhill = 0.22F;
        constexpr float kToOwnSide = 0.12F;
        const Vec3 out = normalize_or((walker.position - axis_) * Vec3(1, 0, 1), Vec3(0));
        const Vec3 wanted =
            walker.heading +
            freedom * (glm::cross(walker.normal, walker.heading) * aside - kUp * kDownhill +
                       (bearing_of(bearing / kDegree) - out) * kToOwnSide);
        walker.heading =
            normalize_or(wanted - walker.normal * glm::dot(wanted, walker.normal), walker.heading);
    }

    // Level, and away from any obstacle that it would come down into.
    Vec3 shunning(const Walker& walker, Key key) const {
        constexpr float kMargin = 1.6F;
        constexpr float kUrgency = 0.55F;
        for (const Body& barrier : set_.barriers) {
            const Box box = barrier.bounds().grown(kMargin * girth_);
            const Vec3 ahead = walker.position + walker.heading * (kMargin * girth_);
            const Vec3 below(ahead.x, std::min(ahead.y, box.centre().y), ahead.z);
            if (barrier.distance(below) > kMargin * girth_) continue;
            const auto slope = [&](Vec3 way) {
                return barrier.distance(below + way * girth_) -
                       barrier.distance(below - way * girth_);
            };
            return kUrgency * normalize_or({slope({1, 0, 0}), 0, slope({0, 0, 1})},
                                           bearing_of(360 * unit_field(key, 0)));
        }
        return Vec3(0);
    }

    // From an overhang it drops, and swings in to any wall that it can reach.
    void fall(Walker& walker, Vec3 aside) const {
        constexpr float kReach = 11;
        constexpr float kLookDown = 7;
        const Vec3 probe = walker.position - kUp * (kLookDown * girth_);
        Vec3 best(0);
        float nearest = kReach * girth_;
        for (int way = 0; way < 6; ++way) {
            const Vec3 out = bearing_of(60.F * static_cast<float>(way));
            const std::optional<Contact> wall = set_.first_hit(probe, out, nearest);
            if (wall)
                std::tie(best, nearest) = std::pair(-wall->normal * Vec3(1, 0, 1), wall->distance);
        }
        walker.heading = normalize_or(walker.heading + 0.75F * best + aside - 0.7F * kUp, -kUp);
        Walker held = walker;
        if (set_.walk(held, step(), kClearance * girth_, 2 * kClearance * girth_) &&
            held.normal.y > kOverhang) {
            walker = held;
            return;
        }
        set_.walk(walker, step(), kClearance * girth_, kClearance * girth_);
        walker.normal = -kUp;
    }

    std::vector<Footprint> trail_of(const Runner& runner) const {
        constexpr int kMostSteps = 400;
        constexpr int kStepsOnSoil = 5;
        const RootStart& start = runner.start;
        Walker walker = runner.walker;
        std::vector<Footprint> trail;
        constexpr float kIntoCrack = 0.24F;
        float drift = 0;
        float crack = 0;
        int on_soil = 0;
        for (float run = step(); trail.size() < kMostSteps; run += step()) {
            const bool hangs = walker.normal.y < kOverhang;
            drift = 0.68F * drift +
                    0.2F * signed_field(derive(start.key, RootDraw::wander, trail.size()), 0);
            if (trail.size() % 3 == 2 && !hangs) crack = crack_beside(walker);
            const Vec3 shun = shunning(walker, start.key);
            if (hangs) {
                fall(walker, shun + bearing_of(360 * unit_field(start.key, 2)) * drift);
            } else {
                walker.heading = normalize_or(walker.heading + shun, walker.heading);
                steer(walker, drift + kIntoCrack * crack, start.bearing,
                      smoothstep(0.5F * start.descent, 1.2F * start.descent + 1e-9F, run));
                if (!set_.walk(walker, step(), kClearance * girth_, kGrip * girth_))
                    walker.normal = -kUp;
            }
            if (!trail.empty() && std::ranges::any_of(set_.barriers, [&](const Body& barrier) {
                    return barrier.distance(walker.position) < 0;
                }))
                break;
            trail.push_back({walker, run});
            on_soil =
                run > start.length - kStepsOnSoil * step() && is_on_soil(walker) ? on_soil + 1 : 0;
            if (trail.size() > kStepsOnSoil && run > start.length &&
                (on_soil >= kStepsOnSoil || (run > runner.longest && walker.normal != -kUp)))
                break;
        }
        return trail;
    }

    // It comes down from the trunk, lies on stone and half under soil, and at last dives.
    std::vector<Node> line_along(const Runner& runner, std::span<const Footprint> trail) const {
        constexpr float kOnStone = 0.7F;  // These three are heights of its middle, in its radii.
        constexpr float kOnSoil = -0.1F;
        constexpr float kDived = -2.2F;
        constexpr float kAtTip = 0.3F;
        const RootStart& start = runner.start;
        const Vec3 foot = runner.foot;
        const Vec3 raised = foot - runner.walker.position;
        const float length = trail.back().run;
        std::vector<Node> line{{foot, start.radius, 0}};
        for (const auto& [walker, run] : trail) {
            const float radius =
                start.radius * mix(1.F, kAtTip, run / length) *
                (1 + 0.09F * std::sin(run / start.radius * 0.8F + kTau * unit_field(start.key, 3)));
            const float dive = smoothstep(length - 4 * step(), length, run);
            const float height = mix(walker.is_on_meadow ? kOnSoil : kOnStone, kDived, dive * dive);
            const float left = square(saturate(1 - run / (1.5F * start.descent)));
            const Vec3 lift = walker.normal == -kUp
                                  ? Vec3(0)
                                  : walker.normal * (height * radius - kClearance * girth_);
            extend_root(line, walker.position + lift * (1 - left) + raised * left, radius);
        }
        round_corners(line);
        return line;
    }

    // Its bark would fold in a turn that is tighter than its radius.
    static void round_corners(std::vector<Node>& line) {
        constexpr int kPasses = 5;
        for (int pass = 0; pass < kPasses; ++pass) {
            for (std::size_t i = 1; i < line.size(); ++i) {
                if (i + 1 < line.size())
                    line[i].position =
                        mix(line[i].position, (line[i - 1].position + line[i + 1].position) / 2.F,
                            0.5F);
                line[i].arc =
                    line[i - 1].arc + glm::distance(line[i - 1].position, line[i].position);
            }
        }
    }

    void add_forks(const Runner& runner, std::span<const Footprint> trail,
                   std::span<const Node> line, std::uint32_t stem) {
        constexpr int kMostOrders = 2;
        constexpr int kMostForks = 4;
        constexpr float kSpacing = 9;  // In the first root's radii.
        constexpr std::size_t kLastSteps = 6;
        constexpr float kForkBearing = 0.4F;
        float run = runner.start.descent;
        for (int fork = 0; fork < kMostForks / (1 + runner.order) && runner.order < kMostOrders;
             ++fork) {
            const Key key = derive(runner.start.key, RootDraw::fork, fork);
            run += kSpacing * girth_ * (fork == 0 && runner.order == 0 ? 0.35F : 1) *
                   mix(0.5F, 1.4F, unit_field(key, 0));
            const auto at = static_cast<std::size_t>(run / step());
            if (at + kLastSteps >= trail.size()) return;
            Walker walker = trail[at].walker;
            const float side = (fork + runner.start.key % 2) % 2 == 0 ? 1 : -1;
            walker.heading =
                glm::angleAxis(side * mix(0.55F, 1.F, unit_field(key, 1)), walker.normal) *
                walker.heading;
            const float radius = line[at + 1].radius * mix(0.55F, 0.8F, unit_field(key, 2));
            grow({{key, stem, line[at + 1].arc, runner.start.bearing + side * kForkBearing, radius,
                   7 * radius, 2 * step()},
                  walker,
                  (runner.longest - run) * mix(0.25F, 0.9F, unit_field(key, 3)),
                  runner.order + 1,
                  line[at + 1].position});
        }
    }

    float girth_;
    Vec3 axis_;
    const Surfaces& set_;
    std::vector<GrownRoot>& out_;
};

// To the nearest third of an octave.
float in_steps(float size) {
    return std::exp2(std::round(3 * std::log2(std::max(size, 1e-9F))) / 3);
}

std::vector<GrownRoot> grow_gripping_root(RootStart start, const Surfaces& set,
                                          const Skeleton& tree) {
    constexpr float kOfHeight = 1.7F;  // It goes the long way down.
    constexpr float kAcrossTop = 22;   // These two are in its radii.
    constexpr float kLongest = 90;
    const Vec3 foot = node_at(tree.nodes_of(tree.stems[start.parent]), 0).position;
    const float height = std::max(foot.y - set.meadow_at(foot), 0.F);
    // Any change would send it another way, so a small one in the trunk's girth makes none.
    const float girth = in_steps(start.radius);
    start.length = girth * in_steps(start.length / start.radius);
    start.descent = girth * in_steps(start.descent / start.radius);
    const Walker walker{{foot.x, set.height_under(foot + kUp * girth) + 0.4F * girth, foot.z},
                        bearing_of(start.bearing / kDegree)};
    std::vector<GrownRoot> roots;
    Gripper(girth, foot, set, roots)
        .grow({start, walker,
               start.length + std::min(kOfHeight * height + kAcrossTop * girth, kLongest * girth),
               0, start.foot_in(tree)});
    return roots;
}

}  // namespace

void add_gripping_roots(std::span<const RootStart> starts, const Surfaces& set, Skeleton& tree) {
    std::vector<std::vector<GrownRoot>> grown(starts.size());
    for_each_chunk(starts.size(), 1, [&](Chunk one) {
        grown[one.index] = grow_gripping_root(starts[one.index], set, tree);
    });
    for (std::vector<GrownRoot>& family : grown) {
        const std::size_t first = tree.stems.size();
        for (GrownRoot& root : family) {
            if (tree.stems.size() > first) root.start.parent += first;
            tree.stems[add_root(root.start, root.line, tree)].clings = true;
        }
    }
}

}  // namespace tw
