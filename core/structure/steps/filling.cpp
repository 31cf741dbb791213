#include "core/structure/steps/filling.h"

#include "core/base/jobs.h"
#include "core/base/limits.h"
#include "core/base/trig.h"
#include "core/structure/steps/fitting.h"
#include "core/structure/steps/foliage_cover.h"
#include "core/structure/steps/reshape.h"

namespace tw {
namespace {

// Saved trees depend on these numbers. They are apart from any generator's.
enum class FillDraw : std::uint8_t { seed = 226, thinned = 227, round = 228, spray = 229 };

// What the foliage in a cell of the shell hides, in the cell's faces. A hedge is denser than a
// tree.
constexpr float kOutlineCover = 1;
constexpr float kVolumeCover = 1.2F;

// One of the species' twigs, with all that it bears.
struct Spray {
    std::uint32_t stem;
    float scale;
    float area;
};

class Filler {
public:
    Filler(const Skeleton& tree, const Document& document, const Environment& around,
           const Donor& species)
        : document_(document),
          around_(around),
          species_(species),
          inset_(crown_inset(document, around, species.tree())),
          grid_(around, tree.bounds, 1.6F * inset_, inset_,
                derive(0, FillDraw::seed, document.seed)),
          full_(document.direction.fullness * square(grid_.side()) *
                (document.shapes.empty() ? kOutlineCover : kVolumeCover)) {}

    // Those nearest in size to a cell, among the twigs that bear foliage.
    void choose_sprays() {
        constexpr std::ptrdiff_t kChoice = 48;
        const Skeleton& tree = species_.tree();
        std::vector<float> areas(tree.stems.size());
        Buffer<Cover> covers = foliage_cover(tree, document_, around_, grid_, 0);
        if (covers.empty()) covers = twig_cover(tree, grid_);
        for (const Cover& cover : covers) areas[cover.stem] += cover.area;
        std::vector<std::pair<float, std::uint32_t>> misfits;
        for (auto index = static_cast<std::uint32_t>(tree.stems.size()); index-- > 0;) {
            const Stem& stem = tree.stems[index];
            if (stem.parent == kNoStem) continue;
            areas[stem.parent] += areas[index];
            if (areas[index] > 0 && species_.reach_of(index) > 0)
                misfits.emplace_back(std::abs(std::log(species_.reach_of(index) / grid_.side())) +
                                         0.4F * unit_field(stem.key, 0),
                                     index);
        }
        const auto last = misfits.begin() + std::min(kChoice, std::ssize(misfits));
        std::ranges::partial_sort(misfits, last);
        for (const auto& [misfit, index] : std::span(misfits.begin(), last)) {
            const float scale = std::min(grid_.side() / species_.reach_of(index), 1.4F);
            sprays_.push_back({index, scale, areas[index] * std::min(std::sqrt(scale), 1.F)});
            usual_spray_ += sprays_.back().area / static_cast<float>(last - misfits.begin());
        }
    }

    // Takes away whole twigs, until no cell has much more than it needs.
    void thin(const Skeleton& in, Skeleton& out) {
        constexpr float kCrowded = 2.5F;
        std::vector<float> areas(grid_.cells().size());
        Buffer<Cover> foliage = foliage_cover(in, document_, around_, grid_, 0);
        add_areas(foliage, areas);
        if (foliage.empty()) add_areas(twig_cover(in, grid_), areas);
        const std::vector<float> reaches = stem_reaches(in);
        const float longest = 1.5F * grid_.side();
        std::vector<bool> is_needed(in.stems.size());
        for (std::size_t index = in.stems.size(); index-- > 0;) {
            const Stem& stem = in.stems[index];
            if (stem.parent == kNoStem || stem.is_drawn || stem.is_free) is_needed[index] = true;
            if (is_needed[index] && stem.parent != kNoStem) is_needed[stem.parent] = true;
        }
        const auto is_spare = [&](std::uint32_t index) {
            const Stem& stem = in.stems[index];
            if (is_needed[index] || reaches[index] > longest ||
                (reaches[stem.parent] <= longest && in.stems[stem.parent].level > 0))
                return false;
            const std::uint32_t cell = grid_.cell_at(in.nodes_of(stem).back().position);
            return cell != CrownGrid::kNoCell &&
                   uniform(stem.key, FillDraw::thinned) * areas[cell] > kCrowded * full_;
        };
        std::vector<bool> stays(in.stems.size());
        const auto drop = [&](std::uint32_t index, Course& course) {
            stays[index] = !is_spare(index);
            if (!stays[index]) course.clear();
            return false;
        };
        reshape(in, Following::shifted, drop, out);
        std::erase_if(foliage, [&](const Cover& cover) { return !stays[cover.stem]; });
        count(foliage, out);
    }

    // Adds limbs to the bare cells, and then twigs from the index that it returns.
    std::size_t grow(int round, Skeleton& tree) {
        round_ = round;
        std::vector<float> wanted = areas_so_far(tree);
        std::vector<std::uint32_t> bare;
        Buffer<Vec4> places;
        for (std::uint32_t cell = 0; cell < wanted.size(); ++cell) {
            wanted[cell] = shortfall(cell, wanted[cell]);
            if (wanted[cell] <= 0) continue;
            bare.push_back(cell);
            places.emplace_back(grid_.cells()[cell].point, grid_.side() / 2);
        }
        if (sprays_.empty()) return tree.stems.size();
        const auto distances = [&](std::span<const Vec3> points) {
            return around_.crown_distances(points);
        };
        Buffer<Vec3> outward;
        side_by_side(
            [&] {
                grid_.find_ways(tree, wanted);
                add_limbs(wanted, tree);
            },
            [&] { outward = gradients_of(distances, places); });
        const std::size_t first = tree.stems.size();
        for (std::size_t i = 0; i < bare.size(); ++i) {
            if (grid_.cells()[bare[i]].stem != kNoStem)
                add_sprays(bare[i], wanted[bare[i]], outward[i], tree);
        }
        return first;
    }

    float inset() const { return inset_; }

private:
    Key key_of(std::uint32_t cell) const {
        return derive(grid_.key_of(cell), FillDraw::round, round_);
    }

    // `added` is the foliage of all the tree's stems that were not yet counted.
    void count(std::span<const Cover> added, const Skeleton& tree) {
        foliage_areas_.resize(grid_.cells().size());
        add_areas(added, foliage_areas_);
        has_foliage_ = has_foliage_ || !added.empty();
        counted_stems_ = tree.stems.size();
    }

    // A round only adds stems, so those before it need not be counted again.
    std::vector<float> areas_so_far(const Skeleton& tree) {
        count(foliage_cover(tree, document_, around_, grid_, counted_stems_), tree);
        std::vector<float> areas = foliage_areas_;
        if (!has_foliage_) add_areas(twig_cover(tree, grid_), areas);
        return areas;
    }

    // Only the crown's shell need be leafy.
    float shortfall(std::uint32_t index, float area) const {
        constexpr float kShell = 1.7F;  // In cells.
        constexpr float kEnough = 0.65F;
        const CrownGrid::Cell& cell = grid_.cells()[index];
        const float depth = -cell.distance / grid_.side();
        const float needed =
            depth > kShell || grid_.is_barred(index) ? 0 : full_ * saturate(0.75F + depth);
        if (area >= kEnough * needed) return 0;
        // Where one twig would be too much, only some cells get one.
        const float least = usual_spray_ * uniform(grid_.key_of(index), FillDraw::thinned);
        return needed - area > least ? needed - area : 0;
    }

    // The ways to the bare cells form trees. Each limb follows the way that leads to the most.
    void add_limbs(const std::vector<float>& wanted, Skeleton& tree) {
        std::vector<CrownGrid::Cell>& cells = grid_.cells();
        std::vector<float> loads(cells.size());
        std::vector<std::uint32_t> order;
        for (std::uint32_t bare = 0; bare < cells.size(); ++bare) {
            if (wanted[bare] == 0 || cells[bare].stem != kNoStem) continue;
            for (std::uint32_t cell = bare; cells[cell].from != CrownGrid::kNoCell;
                 cell = cells[cell].from) {
                if (loads[cell]++ == 0) order.push_back(cell);
            }
        }
        std::ranges::sort(order, {},
                          [&](std::uint32_t cell) { return std::pair(grid_.cost_of(cell), cell); });
        std::vector<std::uint32_t> heirs(cells.size(), CrownGrid::kNoCell);
        for (const std::uint32_t cell : order) {
            std::uint32_t& heir = heirs[cells[cell].from];
            if (heir == CrownGrid::kNoCell || loads[cell] > loads[heir]) heir = cell;
        }
        for (const std::uint32_t first : order) {
            if (loads[cells[first].from] > 0 && heirs[cells[first].from] == first) continue;
            std::vector<std::uint32_t> way;
            for (std::uint32_t cell = first; cell != CrownGrid::kNoCell; cell = heirs[cell])
                way.push_back(cell);
            add_limb(way, loads, tree);
        }
    }

    // By the pipe model, its section is in proportion to the cells that it feeds.
    void add_limb(const std::vector<std::uint32_t>& way, const std::vector<float>& loads,
                  Skeleton& tree) {
        constexpr float kRadiusACell = 0.013F;
        std::vector<CrownGrid::Cell>& cells = grid_.cells();
        const CrownGrid::Cell start = cells[cells[way[0]].from];
        const Node foot = node_at(tree.nodes_of(tree.stems[start.stem]), start.arc);
        const auto radius_at = [&](std::uint32_t cell) {
            return kRadiusACell * grid_.side() * std::sqrt(loads[cell]);
        };
        Course course{{foot.position, radius_at(way[0]), 0}};
        for (std::size_t i = 0; i < way.size(); ++i) {
            const bool is_last = i + 1 == way.size();
            const Vec3 own = cells[way[i]].point;
            const Vec3 place =
                is_last ? own
                        : mix(own, (course.back().position + cells[way[i + 1]].point) / 2.F, 0.4F);
            course.push_back({place, radius_at(way[i]) * (is_last ? 0.6F : 1),
                              course.back().arc +
                                  std::max(glm::distance(place, course.back().position), 1e-5F)});
            cells[way[i]].stem = tree.stems.size();
            cells[way[i]].arc =
                is_last ? mix(course[i].arc, course.back().arc, 0.9F) : course.back().arc;
        }
        if (foot.radius < course[0].radius)
            thicken(course, std::max(foot.radius / course[0].radius, 0.35F));
        tree.add_stem(
            {.key = key_of(way[0]),
             .parent = start.stem,
             .attachment = start.arc,
             .span = course.back().arc,
             .level = static_cast<std::uint8_t>(std::min(tree.stems[start.stem].level + 1, 255)),
             .is_added = true},
            course);
    }

    // A twig keeps much of its own slope, so that a weeping tree still weeps.
    void add_sprays(std::uint32_t index, float area, Vec3 outward, Skeleton& tree) const {
        constexpr int kMostSprays = 8;
        const CrownGrid::Cell& cell = grid_.cells()[index];
        const Vec3 foot = node_at(tree.nodes_of(tree.stems[cell.stem]), cell.arc).position;
        const float room = saturate(-cell.distance / grid_.side());
        for (int place = 0; area > 0 && place < kMostSprays; ++place) {
            const Key key = derive(key_of(index), FillDraw::spray, place);
            const Spray& spray = sprays_[derive(key, FillDraw::spray) % sprays_.size()];
            const std::span<const Node> nodes =
                species_.tree().nodes_of(species_.tree().stems[spray.stem]);
            const Vec3 own = normalize_or(nodes.back().position - nodes[0].position, kUp);
            Vec3 way = glm::angleAxis(kTau * unit_field(key, 0), kUp) * own +
                       (cell.point - foot) / grid_.side();
            // Near the surface it lies along it.
            way += outward * (0.5F * room - 0.8F * (1 - room) * glm::dot(way, outward));
            species_.graft(
                spray.stem,
                {key, cell.stem, cell.arc, upright_turn(own, normalize_or(way, own)), spray.scale},
                tree);
            area -= spray.area;
        }
    }

    const Document& document_;
    const Environment& around_;
    const Donor& species_;
    float inset_;
    CrownGrid grid_;
    float full_;  // The cover that a cell of the shell should have.
    std::vector<Spray> sprays_;
    float usual_spray_ = 0;  // Its area.
    int round_ = 0;
    std::vector<float> foliage_areas_;  // By cell.
    std::size_t counted_stems_ = 0;
    bool has_foliage_ = false;
};

}  // namespace

void fill_crown(const Skeleton& in, const Document& document, const Environment& around,
                const Donor& species, Skeleton& out) {
    constexpr int kRounds = 3;
    Filler filler(in, document, around, species);
    side_by_side([&] { filler.thin(in, out); }, [&] { filler.choose_sprays(); });
    Skeleton clipped;
    for (int round = 0; round < kRounds && !is_overgrown(out); ++round) {
        const std::size_t first_twig = filler.grow(round, out);
        if (is_overgrown(out)) return;
        clip_to_crown(out, around, filler.inset(), first_twig, clipped);
        std::swap(out, clipped);
    }
}

float crown_inset(const Document& document, const Environment& around, const Skeleton& species) {
    const Vec3 size = around.crown_bounds().size();
    return std::min(0.3F * foliage_reach(document, species),
                    0.1F * std::min({size.x, size.y, size.z}));
}

}  // namespace tw
