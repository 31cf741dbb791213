#include "core/structure/climber/vine_stems.h"

namespace tw {
namespace {

// By shoot and node: the length of all that grows beyond it.
std::vector<std::vector<float>> loads_on_shoots(std::span<const VineShoot> shoots) {
    std::vector<std::vector<float>> loads(shoots.size());
    for (std::size_t index = 0; index < shoots.size(); ++index)
        loads[index].resize(shoots[index].nodes.size());
    for (std::size_t index = shoots.size(); index-- > 0;) {
        const VineShoot& shoot = shoots[index];
        std::vector<float>& own = loads[index];
        for (std::size_t i = own.size() - 1; i-- > 0;)
            own[i] +=
                own[i + 1] + glm::distance(shoot.nodes[i].position, shoot.nodes[i + 1].position);
        if (shoot.parent != kNoStem) loads[shoot.parent][shoot.at] += own[0];
    }
    return loads;
}

// It thickens with its years and with what it bears, away from what it lies on.
std::vector<Node> line_of_shoot(const VineShoot& shoot, std::span<const float> loads,
                                const Climber& climber) {
    constexpr float kYearsToRipen = 1.8F;
    constexpr float kFullLoad = 45;      // These two are in metres.
    constexpr float kMostLift = 0.016F;  // Stems cross at different heights.
    const float lift = kMostLift * unit_field(shoot.key, 1);
    std::vector<Node> line;
    for (std::size_t i = 0; i < shoot.nodes.size(); ++i) {
        const VineNode& node = shoot.nodes[i];
        const float years =
            std::max(climber.age - shoot.nodes[std::max<std::size_t>(i, 1)].born, 0.F);
        const float radius = mix(kVineRadii.x, kVineRadii.y, saturate(years / kYearsToRipen)) +
                             climber.girth * years * std::sqrt(loads[i] / (loads[i] + kFullLoad));
        line.push_back({node.position + node.normal * (0.7F * radius + lift), radius, 0});
    }
    return line;
}

// Thick wood outgrows its sharpest bends, in which its bark would fold. It presses only a little
// into what it lies on.
void ease_bends(const VineShoot& shoot, std::span<Node> line) {
    constexpr float kRadiusAPass = 0.003F;
    constexpr float kPressing = 0.3F;
    constexpr float kFolding = 16;  // At 8, it would turn in its own radius.
    constexpr int kMostPasses = 12;
    for (int pass = 0; pass < kMostPasses; ++pass) {
        for (std::size_t i = 1; i + 1 < line.size(); ++i) {
            const float share =
                pass == 0 ? 1 : saturate(line[i].radius / kRadiusAPass - static_cast<float>(pass));
            if (share == 0) break;
            const Vec3 bend =
                (line[i - 1].position + line[i + 1].position) / 2.F - line[i].position;
            const float chord = glm::distance(line[i - 1].position, line[i + 1].position);
            const bool folds = kFolding * glm::length(bend) * line[i].radius > square(chord);
            const Vec3 normal = folds ? Vec3(0) : normalize_or(shoot.nodes[i].normal, Vec3(0));
            line[i].position +=
                (bend - normal * ((1 - kPressing) * std::min(glm::dot(bend, normal), 0.F))) *
                (0.45F * share);
        }
    }
}

// Along what it lies on, so that it keeps its hold.
void add_kinks(const VineShoot& shoot, float kinks, std::span<Node> line) {
    constexpr float kWidest = 0.05F;  // In metres.
    constexpr float kRadiansANode = 1.1F;
    for (std::size_t i = 1; i + 1 < line.size(); ++i) {
        const Vec3 run = shoot.nodes[i + 1].position - shoot.nodes[i - 1].position;
        const float phase = kRadiansANode * static_cast<float>(i) + kTau * unit_field(shoot.key, 2);
        line[i].position += normalize_or(glm::cross(shoot.nodes[i].normal, run), Vec3(0)) *
                            (kWidest * kinks * std::sin(phase + 1.5F * std::sin(0.37F * phase)));
    }
}

void shorten_free_end(const VineShoot& shoot, const Climber& climber, std::vector<Node>& line) {
    float left = shoot.only_hangs ? kHuge : longest_in_air(climber, shoot.key, climber.hanging);
    for (std::size_t i = std::max<std::size_t>(shoot.held, 1); i + 1 < line.size(); ++i) {
        left -= glm::distance(line[i - 1].position, line[i].position);
        if (left < 0) line.resize(i + 1);
    }
}

// However old it is and wherever it was cut short, it thins to a twig.
void taper_end(const VineShoot& shoot, std::span<Node> line) {
    constexpr float kRadiusALength = 0.004F;
    if (shoot.only_hangs) return;
    float most = kVineRadii.x;
    for (std::size_t i = line.size(); i-- > std::max<std::size_t>(shoot.held, 1);) {
        line[i].radius = std::min(line[i].radius, most);
        most += kRadiusALength * glm::distance(line[i].position, line[i - 1].position);
    }
}

// The shoots that bear least go first.
bool is_thinned_out(const VineShoot& shoot, float load, const Climber& climber) {
    constexpr float kMostLoad = 40;  // In spacings.
    return shoot.parent != kNoStem && load < kMostLoad * climber.spacing *
                                                 square(1 - climber.cover) * 2 *
                                                 square(unit_field(shoot.key, 3));
}

std::uint32_t add_run(Stem stem, std::span<Node> line, Skeleton& out) {
    line[0].arc = 0;
    for (std::size_t i = 1; i < line.size(); ++i)
        line[i].arc = line[i - 1].arc +
                      std::max(glm::distance(line[i - 1].position, line[i].position), 1e-5F);
    stem.span = line.back().arc;
    stem.level = stem.parent == kNoStem ? 0 : std::min(out.stems[stem.parent].level + 1, 255);
    return out.add_stem(stem, line);
}

}  // namespace

void add_vine_stems(std::span<const VineShoot> shoots, const Climber& climber, const VineHost* host,
                    Skeleton& out) {
    constexpr std::size_t kNodesAPiece = 8;  // On a tree, each piece moves as one.
    const std::vector<std::vector<float>> loads = loads_on_shoots(shoots);
    std::vector<std::uint32_t> stems(shoots.size(), kNoStem);  // The one that bears its buds.
    for (std::size_t index = 0; index < shoots.size(); ++index) {
        const VineShoot& shoot = shoots[index];
        if (shoot.nodes.size() < 2 || is_thinned_out(shoot, loads[index][0], climber) ||
            (shoot.parent != kNoStem && stems[shoot.parent] == kNoStem))
            continue;
        std::vector<Node> line = line_of_shoot(shoot, loads[index], climber);
        add_kinks(shoot, climber.kinks, line);
        ease_bends(shoot, line);
        shorten_free_end(shoot, climber, line);
        taper_end(shoot, line);
        Stem stem{.key = shoot.key, .parent = kNoStem};
        if (host != nullptr) {
            stem.vine_layer = static_cast<unsigned>(host->layer + 1) & 63U;
        } else if (shoot.parent != kNoStem) {
            stem.parent = stems[shoot.parent];
            const Node& from = out.nodes_of(out.stems[stem.parent])[shoot.at];
            stem.attachment = from.arc;
            line[0].position = from.position;
        }
        for (std::size_t first = 0; first + 1 < line.size();) {
            stem.clings = first + 1 < shoot.held;
            const std::size_t end = !stem.clings      ? line.size()
                                    : host != nullptr ? std::min(first + kNodesAPiece, shoot.held)
                                                      : shoot.held;
            if (host != nullptr && (stem.clings || first == 0))
                std::tie(stem.parent, stem.attachment) =
                    host->place_near(line[stem.clings ? (first + end) / 2 : 0].position);
            stem.parent = add_run(stem, std::span(line).subspan(first, end - first), out);
            if (first == 0) stems[index] = stem.parent;
            stem.attachment = out.stems.back().span;
            stem.key = derive(stem.key, 0);
            first = end - 1;
        }
    }
}

}  // namespace tw
