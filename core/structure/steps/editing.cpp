#include "core/structure/steps/editing.h"

#include <unordered_map>

#include "core/structure/steps/hand_edits.h"
#include "core/structure/steps/reshape.h"

namespace tw {
namespace {

StemPlace place_of(const Stem& stem, const Skeleton& tree, int seed) {
    const auto share = [&](const Node& node) {
        return glm::round(glm::clamp(node.position / tree.scale, -1e3F, 1e3F) * 1000.F) / 1000.F;
    };
    return {stem.level, seed, stem.is_added || stem.is_root, share(tree.nodes_of(stem)[0]),
            share(tree.nodes_of(stem).back())};
}

// kNoStem if none is near enough to be taken for it.
std::uint32_t nearest_like(const StemPlace& place, const Skeleton& tree,
                           const std::vector<bool>& taken) {
    constexpr float kOtherLevel = 0.3F;
    const float length = glm::distance(place.foot, place.tip);
    std::pair<float, std::uint32_t> best{2.5F * length + 0.8F, kNoStem};
    for (std::uint32_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& stem = tree.stems[index];
        // A fork of the trunk and a main limb look alike, but the trunk itself is like neither.
        const bool is_alike = stem.level == place.level || stem.level + place.level == 1;
        if (taken[index] || stem.is_drawn || !is_alike ||
            (stem.parent == kNoStem && place.foot.y > 0.02F))
            continue;
        const StemPlace own = place_of(stem, tree, place.seed);
        const float own_length = glm::distance(own.foot, own.tip);
        if (own.is_added != place.is_added || own_length > 3 * length || 3 * own_length < length)
            continue;
        best = std::min(best,
                        {glm::distance(own.foot, place.foot) + glm::distance(own.tip, place.tip) +
                             (own.level == place.level ? 0 : kOtherLevel * length),
                         index});
    }
    return best.second;
}

void move_points(const Stem& stem, const Polyline& moves, Course& course) {
    Polyline offsets{Vec3(0)};
    offsets.insert(offsets.end(), moves.begin(), moves.end());
    offsets.emplace_back(0);
    subdivide(course, 0.25F / static_cast<float>(moves.size() + 1));
    const float length = std::max(stem.span - course[0].arc, 1e-9F);
    const auto last = static_cast<int>(offsets.size()) - 1;
    for (Node& node : course) {
        // Catmull and Rom's spline, as offsets have no direction of travel.
        const float along =
            saturate((node.arc - course[0].arc) / length) * static_cast<float>(last);
        const int i = std::min(static_cast<int>(along), last - 1);
        const float t = along - static_cast<float>(i);
        const Vec3 leaving = i == 0 && stem.level == 0
                                 ? Vec3(0)
                                 : (offsets[i + 1] - offsets[std::max(i - 1, 0)]) / 2.F;
        const Vec3 arriving = (offsets[std::min(i + 2, last)] - offsets[i]) / 2.F;
        node.position += length * (mix(offsets[i], offsets[i + 1], smoothstep(0, 1, t)) +
                                   (leaving * (1 - t) - arriving * t) * (t * (1 - t)));
    }
}

void follow_profile(const Curve& profile, Course& course) {
    constexpr float kLongestPiece = 1.F / 32;
    subdivide(course, kLongestPiece);
    const float length = std::max(course.back().arc - course[0].arc, 1e-9F);
    for (Node& node : course) node.radius *= profile.at((node.arc - course[0].arc) / length);
}

}  // namespace

std::vector<StemEdit> claim_stems(std::vector<StemEdit>& waiting, const Document& document,
                                  bool is_whole, Skeleton& tree) {
    const int seed = document.seed;
    std::unordered_map<Key, std::uint32_t> stems;
    for (const StemEdit& edit : document.edits) stems[edit.stem] = kNoStem;
    std::vector<bool> taken(tree.stems.size());
    for (std::uint32_t index = 0; index < tree.stems.size(); ++index) {
        const auto named = stems.find(tree.stems[index].key);
        taken[index] = named != stems.end();
        if (taken[index]) named->second = index;
    }
    std::vector<StemEdit> found;
    std::erase_if(waiting, [&](const StemEdit& edit) {
        std::uint32_t index = stems[edit.stem];
        if (index == kNoStem && edit.place.level >= 0 && edit.place.seed == seed &&
            !waits_for_its_age(edit, document) && (is_whole || !edit.place.is_added))
            index = nearest_like(edit.place, tree, taken);
        if (index == kNoStem) return false;
        taken[index] = true;
        tree.stems[index].key = edit.stem;
        found.emplace_back(edit).place = place_of(tree.stems[index], tree, seed);
        found.back().place.age = age_of(document);
        return true;
    });
    return found;
}

void edit_stems(const Skeleton& in, std::span<const StemEdit> edits, Skeleton& out) {
    apply_edits(in, edits, out);
    std::unordered_map<Key, const StemEdit*> reshaped;
    for (const StemEdit& edit : edits) {
        if (edit.thickness != 1 || !edit.moves.empty() || edit.profile != Curve())
            reshaped[edit.stem] = &edit;
    }
    if (reshaped.empty()) return;
    const Skeleton edited = out;
    const auto change = [&](std::uint32_t index, Course& course) {
        const auto own = reshaped.find(edited.stems[index].key);
        if (own == reshaped.end()) return false;
        if (!own->second->moves.empty())
            move_points(edited.stems[index], own->second->moves, course);
        thicken(course, own->second->thickness);
        if (own->second->profile != Curve()) follow_profile(own->second->profile, course);
        return true;
    };
    reshape(edited, Following::turned, change, out);
}

float arc_of_move(const Skeleton& tree, const Stem& stem, std::size_t move, std::size_t moves) {
    return mix(tree.nodes[stem.first_node].arc, stem.span,
               static_cast<float>(move + 1) / static_cast<float>(moves + 1));
}

bool waits_for_its_age(const StemEdit& edit, const Document& document) {
    return (answers(document, edit.when) && edit.keep < 1) ||
           (edit.place.age > 0 && age_of(document) > 0 && edit.place.age != age_of(document));
}

}  // namespace tw
