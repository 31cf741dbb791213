#include "core/structure/steps/format_2/vines.h"

namespace tw {
namespace {

// Saved trees depend on these numbers. They are apart from any generator's.
enum class VineDraw : std::uint8_t { layer = 217, vine = 218, step = 219, side = 220 };

constexpr float kVineRadius = 0.011F;  // In metres, at its foot.

class VineGrower {
public:
    VineGrower(const Skeleton& host, const Layer& layer, int index, Skeleton& out)
        : host_(host),
          layer_(layer),
          number_(index + 1),
          out_(out),
          key_(derive(host.stems[0].key + layer.seed, VineDraw::layer, index)) {
        for (std::uint32_t stem = 0; stem < host.stems.size(); ++stem) {
            const Stem& own = host.stems[stem];
            if (!own.is_root && host.nodes[own.first_node].radius > 3 * kVineRadius)
                limbs_.emplace_back(own.parent, stem);
        }
        std::ranges::sort(limbs_);
    }

    void climb() {
        constexpr std::size_t kMostRunners = 14;  // From one foot.
        const std::vector<std::uint32_t> trunks = children_of(kNoStem);
        for (int vine = 0; vine < layer_.wood.vines && !trunks.empty(); ++vine) {
            const Key key = derive(key_, VineDraw::vine, vine);
            // They crowd on one side at first, and spread as there are more.
            const float bearing = kTau * unit_field(key_, 0) +
                                  0.55F * static_cast<float>(vine * (vine % 2 * 2 - 1)) / 2;
            runners_ = {
                {key, trunks[vine % trunks.size()], 0,
                 Vec3(std::sin(bearing), 0, std::cos(bearing)), kVineRadius,
                 host_.bounds.upper.y * layer_.wood.highest * mix(0.5F, 1.F, unit_field(key, 0))}};
            for (std::size_t next = 0; next < std::min(runners_.size(), kMostRunners); ++next)
                run(Runner(runners_[next]));
        }
    }

    void hang() {
        constexpr int kSteps = 10;
        constexpr int kTriesEach = 20;
        int left = layer_.wood.vines;
        for (int tries = 0; left > 0 && tries < kTriesEach * layer_.wood.vines; ++tries) {
            const Key key = derive(key_, VineDraw::vine, tries);
            const auto index =
                static_cast<std::uint32_t>(limbs_.empty() ? 0 : limbs_[key % limbs_.size()].second);
            const Stem& limb = host_.stems[index];
            const std::span<const Node> nodes = host_.nodes_of(limb);
            const Node top = node_at(
                nodes, mix(nodes[0].arc, nodes.back().arc, mix(0.25F, 0.85F, unit_field(key, 1))));
            const float height = top.position.y / host_.bounds.upper.y;
            if (std::isnan(height) || height <= layer_.wood.lowest ||
                height >= layer_.wood.highest || std::abs(direction_at(nodes, top.arc).y) > 0.85F)
                continue;
            const float length = top.position.y * mix(0.45F, 0.95F, unit_field(key, 2));
            std::vector<Node> line{{top.position, 0.6F * kVineRadius, 0}};
            for (int step = 1; step <= kSteps; ++step) {
                const Key draws = derive(key, VineDraw::step, step);
                const Vec3 way =
                    glm::normalize(Vec3(signed_field(draws, 0), -6, signed_field(draws, 1)));
                line.push_back({line.back().position + way * (length / kSteps),
                                0.9F * line.back().radius, line.back().arc + length / kSteps});
            }
            add({.key = key,
                 .parent = index,
                 .attachment = top.arc,
                 .span = line.back().arc,
                 .level = static_cast<std::uint8_t>(limb.level + 1)},
                line);
            --left;
        }
    }

private:
    struct Runner {
        Key key;
        std::uint32_t stem;
        float arc;
        Vec3 side;
        float radius;
        float ceiling;
    };

    std::vector<std::uint32_t> children_of(std::uint32_t parent) const {
        std::vector<std::uint32_t> children;
        for (auto at = std::ranges::lower_bound(limbs_, std::pair(parent, 0U));
             at != limbs_.end() && at->first == parent; ++at)
            children.push_back(at->second);
        return children;
    }

    // Along one stem. It leaves more runners where it branches, and where it meets a limb.
    void run(Runner runner) {
        constexpr int kMostSteps = 200;
        constexpr float kStep = 0.09F;
        constexpr float kClearance = 1.07F;  // Of the host's radius, for its ridges.
        const Stem& stem = host_.stems[runner.stem];
        const std::span<const Node> nodes = host_.nodes_of(stem);
        const std::vector<std::uint32_t> children = children_of(runner.stem);
        std::vector<Node> line;
        float drift = signed_field(runner.key, 1);
        for (int step = 0; step < kMostSteps && runner.arc <= nodes.back().arc;
             ++step, runner.arc += kStep) {
            const Key draws = derive(runner.key, VineDraw::step, step);
            const Node under = node_at(nodes, runner.arc);
            const Vec3 along = direction_at(nodes, runner.arc);
            if (under.position.y > runner.ceiling || under.radius < 2 * runner.radius) break;
            drift = 0.8F * drift + 0.4F * signed_field(draws, 0);
            runner.side = normalize_or(runner.side - along * glm::dot(runner.side, along),
                                       perpendicular(along));
            line.push_back(
                {under.position + runner.side * (under.radius * (kClearance + stem.lobe_depth / 2) +
                                                 runner.radius),
                 runner.radius, runner.arc});
            if (unit_field(draws, 1) < 0.06F)
                branch(runner, derive(draws, VineDraw::side), runner.stem, runner.arc);
            for (const std::uint32_t child : children) {
                const Stem& limb = host_.stems[child];
                const bool is_reached =
                    limb.attachment >= runner.arc && limb.attachment < runner.arc + kStep;
                const float start = host_.nodes[limb.first_node].arc;
                if (is_reached &&
                    (limb.is_fork ||
                     glm::dot(direction_at(host_.nodes_of(limb), start), runner.side) > 0.3F))
                    branch(runner, derive(draws ^ limb.key, VineDraw::side), child,
                           start + (limb.is_fork ? 0 : under.radius));
            }
            runner.side += glm::cross(along, runner.side) *
                           std::clamp(drift * kStep / under.radius, -0.5F, 0.5F);
            runner.radius = std::max(0.985F * runner.radius, kVineRadius / 4);
        }
        if (line.size() > 1)
            add({.key = runner.key,
                 .parent = runner.stem,
                 .attachment = line[0].arc,
                 .span = stem.span,
                 .level = stem.level,
                 .is_fork = true},
                line);
    }

    void branch(const Runner& from, Key key, std::uint32_t stem, float arc) {
        runners_.push_back({key, stem, arc, from.side, 0.75F * from.radius, from.ceiling});
    }

    void add(Stem stem, std::span<const Node> line) {
        stem.vine_layer = number_ & 63U;
        out_.add_stem(stem, line);
    }

    const Skeleton& host_;
    const Layer& layer_;
    unsigned number_;
    Skeleton& out_;
    Key key_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> limbs_;  // Parent and stem, sorted.
    std::vector<Runner> runners_;
};

}  // namespace

void add_format_2_vines(const Skeleton& in, std::span<const Layer> layers, Skeleton& out) {
    assert(&in != &out);
    out = in;
    for (int index = 0; index < std::ssize(layers); ++index) {
        const Layer& layer = layers[index];
        if (!layer.grows_vines() || layer.wood.grips) continue;
        VineGrower grower(in, layer, index, out);
        layer.wood.bearer == Bearer::ivy ? grower.climb() : grower.hang();
    }
}

}  // namespace tw
