#include "core/weber_penn/offspring.h"

#include "core/weber_penn/leaf_batch.h"

namespace tw::weber_penn {
namespace {

// A key's four fields, as one child or leaf uses them.
enum Field : unsigned { kPlace, kDown, kTurn, kOther };

// The offspring of one segment.
struct Row {
    std::uint32_t strand;  // Within the family.
    int segment;
    int count;
    float bare;  // The fraction at the segment's start that bears nothing.
    bool is_fan;
};

template <class Visit>
void for_each_row(const LevelRules& rules, const Brood& brood, const Family& family, Visit visit) {
    const WeberPenn& tree = rules.tree;
    const Bud& bud = *family.bud;
    const bool leaves = rules.bears_leaves();
    const bool trunk = rules.depth == 0;
    if (leaves && trunk) return;
    const int last = rules.level.segments - 1;
    const auto segments = static_cast<float>(rules.level.segments);
    const float count =
        leaves ? leaf_count(tree, bud.seat)
               : static_cast<float>(child_count(tree, rules.depth, family.length, bud.seat));
    const bool fan = (leaves ? tree.leaves : tree.level(rules.depth + 1).branches) < 0;
    // Departs from the paper's tree-wide rounding error, so that no stem depends on another.
    Diffuser counts{trunk ? 0
                          : uniform(bud.key, leaves ? Draw::leaf_phase : Draw::child_phase) - 0.5};

    const std::span<const Strand> strands = brood.strands_of(family);
    for (std::uint32_t index = 0; index < strands.size(); ++index) {
        for (int i = fan ? last : strands[index].birth; i <= last; ++i) {
            const float share = leaves ? 1 : brood.segment(strands[index], i).share;
            if (fan) {
                visit(Row{index, i, round_to_int(count * share), 0, true});
                continue;
            }
            float rate = share * count / segments;
            float bare = i == 0 ? saturate(bud.seat_radius * segments / family.length) : 0;
            if (trunk) {
                bare = saturate(tree.base_size * segments - static_cast<float>(i));
                rate = bare < 1 ? rate * (1 - bare) / (1 - tree.base_size) : 0;
            }
            visit(Row{index, i, counts.next(rate), bare, false});
        }
    }
}

// The turn about the parent from one child to the next.
struct Spiral {
    float turn = 0;
    float side = 1;
    std::uint32_t ordinal = 0;

    float next(const Level& level, float draw) {
        const float step = level.rotate + level.rotate_v * draw;
        side = -side;
        if (level.rotate < 0) return side * (180 + step);
        turn += step;
        // Seldom, as the branch cannot be predicted.
        if (std::abs(turn) > 7200) turn -= 360 * static_cast<float>(static_cast<int>(turn / 360));
        return turn;
    }
};

// One child or leaf. Its frame is `frame`, then `turn` about z, then `down` about x.
struct Place {
    Key key;
    std::uint32_t strand;
    Vec3 position;
    float z;
    Quat frame;
    float turn;
    float down;
};

class Placer {
public:
    Placer(const LevelRules& rules, const Brood& brood)
        : rules_(rules),
          brood_(brood),
          level_(rules.tree.level(rules.depth + 1)),
          leaves_(rules.bears_leaves()) {}

    template <class Visit>
    void for_each_place(const Family& family, Visit visit) {
        const std::span<const Strand> strands = brood_.strands_of(family);
        Spiral spiral;
        for_each_row(rules_, brood_, family, [&](const Row& row) {
            const Strand& strand = strands[row.strand];
            if (row.is_fan) {
                spiral = {};
            } else if (row.segment == strand.birth && row.strand > 0) {
                spiral = {.turn = turn_after(strands[strand.parent], row.segment - 1) + 180};
            }
            const Segment& segment = brood_.segment(strand, row.segment);
            const auto next_key = [&] {
                return derive(strand.key, leaves_ ? Draw::leaf : Draw::child, spiral.ordinal++);
            };
            if (row.is_fan) {
                for (int i = 0; i < row.count; ++i)
                    visit(in_fan(family, segment, row, i, next_key()));
            } else if (row.count > 0) {
                const Run run = run_of(family, segment, row);
                for (int i = 0; i < row.count; ++i)
                    visit(in_spiral(family, run, i, next_key(), spiral));
            }
            turn_after(strand, row.segment) = spiral.turn;
        });
    }

private:
    float& turn_after(const Strand& strand, int segment) {
        return turns_[strand.first_segment + segment - strand.birth];
    }

    // What the offspring of one segment have in common.
    struct Run {
        Row row;
        Segment segment;
        float spacing;
        Vec3 start;
        Vec3 step;  // To its end, unless it is a helix.
    };

    Run run_of(const Family& family, const Segment& segment, const Row& row) const {
        const float length = family.length * per_segment_;
        return {
            row, segment,
            (leaves_ ? 1 : level_.distribution) * (1 - row.bare) / static_cast<float>(row.count),
            family.bud->position + segment.start * length, axis_z(segment.frame) * length};
    }

    Place in_spiral(const Family& family, const Run& run, int index, Key key,
                    Spiral& spiral) const {
        const float jitter = (leaves_ ? 0.5F : 0.25F) * signed_field(key, kPlace);
        const float t = run.row.bare + run.spacing * (static_cast<float>(index) + 0.5F + jitter);
        const float z = (static_cast<float>(run.row.segment) + t) * per_segment_;
        return {key,
                run.row.strand,
                rules_.helix_radius == 0 ? run.start + run.step * t
                                         : point_on(rules_, family, run.segment, t),
                z,
                run.segment.frame,
                spiral.next(level_, signed_field(key, kTurn)),
                down_angle(rules_.tree, level_, (1 - z) * per_crown_, signed_field(key, kDown))};
    }

    Place in_fan(const Family& family, const Segment& segment, const Row& row, int index,
                 Key key) const {
        Place place{key, row.strand, point_on(rules_, family, segment, 1), 1, segment.frame, 0, 0};
        const float from_middle = static_cast<float>(2 * index - row.count + 1) / 2;
        if (from_middle == 0) return place;
        const float swing =
            from_middle * level_.rotate + level_.rotate_v * signed_field(key, kTurn);
        place.frame *= turn_y(swing / static_cast<float>(row.count) * kDegree);
        place.down = level_.down_angle + level_.down_angle_v * signed_field(key, kDown);
        return place;
    }

    const LevelRules& rules_;
    const Brood& brood_;
    const Level level_;  // A copy cannot be changed by the floats that are written, so it stays in
                         // registers.
    bool leaves_;
    float per_segment_ = 1 / static_cast<float>(rules_.level.segments);
    float per_crown_ = rules_.depth == 0 ? 1 / (1 - rules_.tree.base_size) : 1;
    Buffer<float> turns_ = Buffer<float>(brood_.segments.size());  // Clones inherit these.
};

float relative_length(const Level& level, Key parent) {
    return level.length + level.length_v * signed_uniform(parent, Draw::length);
}

}  // namespace

void write_trunk_buds(const WeberPenn& tree, Key root, Buffer<Bud>& buds) {
    const Level& level = tree.levels[0];
    const Quat upright = turn_x(-kPi / 2);
    Spiral spiral;
    buds.clear();
    for (int i = 0; i < level.branches; ++i) {
        const Key key = derive(root, Draw::trunk, i);
        const SinCos bearing = sin_cos(kPi * signed_field(key, kOther));
        const float turn = spiral.next(level, signed_field(key, kTurn));
        const float down = level.down_angle + level.down_angle_v * signed_field(key, kDown);
        buds.push_back({
            .key = key,
            .position = Vec3(bearing.cos, 0, bearing.sin) *
                        (level.distribution * signed_field(key, kPlace)),
            .frame = upright * turn_z(turn * kDegree) * turn_x(down * kDegree),
            .seat = {.relative_length =
                         std::max(relative_length(level, key), 0.01F * level.length)},
            .parent = kNoStem,
            .trunk_number = i,
        });
    }
}

[[gnu::flatten]] std::size_t count_offspring(const LevelRules& rules, const Brood& brood) {
    std::size_t count = 0;
    for (const Family& family : brood.families) {
        for_each_row(rules, brood, family, [&](const Row& row) { count += row.count; });
    }
    return count;
}

[[gnu::flatten]] void write_buds(const LevelRules& rules, const Brood& brood,
                                 std::uint32_t first_stem, Bud* out) {
    const Level& level = rules.tree.level(rules.depth + 1);
    const float last_segment = 1 - 1 / static_cast<float>(rules.level.segments);
    Placer placer(rules, brood);
    for (const Family& family : brood.families) {
        const float relative = relative_length(level, derive(family.bud->key, Draw::length));
        placer.for_each_place(family, [&](const Place& place) {
            *out++ = {
                .key = place.key,
                .position = place.position,
                .frame = then_turn_x(then_turn_z(place.frame, place.turn * kDegree),
                                     place.down * kDegree),
                .seat = {family.length, place.z * family.length, relative},
                .parent = first_stem + family.first_strand + place.strand,
                .parent_radius = family.radius,
                .seat_radius =
                    radius_at(rules, family, level.branches < 0 ? last_segment : place.z),
            };
        });
    }
}

[[gnu::flatten]] void write_leaves(const LevelRules& rules, const Brood& brood,
                                   std::uint32_t first_stem, Leaf* out) {
    const float size = leaf_length(rules.tree);
    Placer placer(rules, brood);
    LeafBatch batch(out, rules.tree.leaf_bend);
    for (const Family& family : brood.families) {
        placer.for_each_place(family, [&](const Place& place) {
            batch.add(
                {.position = rules.stretched(place.position),
                 .size = size,
                 .anchor = make_anchor(first_stem + family.first_strand + place.strand, place.z),
                 .chance = static_cast<std::uint32_t>(derive(place.key, Draw::leaf))},
                place.frame, place.turn * kDegree, place.down * kDegree);
        });
    }
    batch.flush();
}

}  // namespace tw::weber_penn
