#include "core/structure/weber_penn/places.h"
#include "core/base/trig.h"

namespace tw::weber_penn {
namespace {

bool bears_fans(const LevelRules& rules) {
    return (rules.bears_leaves() ? rules.tree.leaves : rules.tree.level(rules.depth + 1).branches) <
           0;
}

std::size_t count_rows(const LevelRules& rules, const Family& family, Brood& brood) {
    const WeberPenn& tree = rules.tree;
    const Bud& bud = *family.bud;
    const bool leaves = rules.bears_leaves();
    const bool trunk = rules.depth == 0;
    const bool fan = bears_fans(rules);
    const int last = rules.level.segments - 1;
    const auto segments = static_cast<float>(rules.level.segments);
    const float count =
        leaves ? (trunk ? 0 : leaf_count(tree, bud.seat))
               : static_cast<float>(child_count(tree, rules.depth, family.length, bud.seat));
    // Departs from the paper's tree-wide rounding error, so that no stem depends on another.
    Diffuser counts{trunk ? 0
                          : uniform(bud.key, leaves ? Draw::leaf_phase : Draw::child_phase) - 0.5};

    std::size_t total = 0;
    for (const Strand& strand : brood.strands_of(family)) {
        for (int i = fan ? last : strand.birth; i <= last; ++i) {
            const float share = leaves ? 1 : brood.segment(strand, i).share;
            float rate = share * count / segments;
            float bare = i == 0 ? saturate(bud.seat_radius * segments / family.length) : 0;
            if (trunk) {
                bare = saturate(tree.base_size * segments - static_cast<float>(i));
                rate = bare < 1 ? rate * (1 - bare) / (1 - tree.base_size) : 0;
            }
            const int borne = fan ? round_to_int(count * share) : counts.next(rate);
            brood.rows[strand.slot(i)] = {borne, bare};
            total += borne;
        }
    }
    return total;
}

class Placer {
public:
    Placer(const LevelRules& rules, const Brood& brood, const std::function<void(Places&)>& take)
        : rules_(rules), brood_(brood), take_(take) {}

    [[gnu::always_inline]] void place_all() {
        const bool fan = bears_fans(rules_);
        for (std::uint32_t index = 0; index < brood_.families.size(); ++index) {
            const Family& family = brood_.families[index];
            std::uint32_t stem = family.first_stem;
            for (const Strand& strand : brood_.strands_of(family)) {
                const ParentStrand bearer{family, strand, index, stem++};
                fan ? add_fan(bearer) : add_spiral(bearer);
            }
        }
        flush();
    }

private:
    // So many are always worked out at once, and those not wanted are then written over.
    static constexpr int kRun = 8;

    struct ParentStrand {
        const Family& family;
        const Strand& strand;
        std::uint32_t family_index;
        std::uint32_t stem;
    };

    void add_spiral(const ParentStrand& on) {
        const Strand& strand = on.strand;
        Spiral spiral;
        if (strand.birth > 0)
            spiral.roll = rolls_after_[brood_.strands[strand.parent].slot(strand.birth - 1)] + 180;
        for (int segment = strand.birth; segment < rules_.level.segments; ++segment) {
            const Row row = brood_.rows[strand.slot(segment)];
            for (int first = 0; first < row.count; first += kRun)
                add_run(on, segment, row, first, spiral);
            rolls_after_[strand.slot(segment)] = spiral.roll;
        }
    }

    void add_run(const ParentStrand& on, int index, Row row, int first, Spiral& spiral) {
        Segment segment = brood_.segment(on.strand, index);
        const float per_segment = per_segment_;  // The loop's stores might, for all the compiler
                                                 // knows, change the member.
        const float length = on.family.length * per_segment;
        const Vec3 start = on.family.bud->position + segment.start * length;
        const Vec3 step = axis_z(segment.frame) * length;
        const float spacing = spread_ * (1 - row.bare) / static_cast<float>(row.count);
        const Quat& frame = segment.frame;
        const Key parent = on.strand.key;
        const std::size_t at = batch_.count;
        std::array<float, kRun> steps;
        std::array<float, kRun> ts;
        for_each_lane<kRun>([&](std::size_t i) {
            const Key key = derive(parent, draw_, spiral.ordinal + static_cast<int>(i));
            ts[i] = row.bare + spacing * (static_cast<float>(first + static_cast<int>(i)) + 0.5F +
                                          jitter_ * signed_field(key, kPlace));
            steps[i] = Spiral::step(level_, key);
            batch_.keys[at + i] = key;
            batch_.places.set(at + i, {start + step * ts[i],
                                       (static_cast<float>(index) + ts[i]) * per_segment,
                                       {frame.w, frame.x, frame.y, frame.z},
                                       on.family_index,
                                       on.stem});
        });
        const int count = std::min(kRun, row.count - first);
        for (int i = 0; i < count && rules_.helix_radius != 0; ++i) {
            Place place = batch_.places[at + i];
            place.position = point_on(rules_, on.family, segment, ts[i]);
            batch_.places.set(at + i, place);
        }
        if (level_.rotate < 0) {
            for (int i = 0; i < kRun; ++i)
                rolls_[at + i] = Spiral::alternating(steps[i], spiral.ordinal + i);
        } else {
            for (int i = 0; i < kRun; ++i) rolls_[at + i] = spiral.roll += steps[i];
            spiral.roll = rolls_[at + count - 1];
            // Seldom, as the branch cannot be predicted.
            if (std::abs(spiral.roll) > 7200) spiral.roll = std::fmod(spiral.roll, 360.F);
        }
        spiral.ordinal += count;
        added(count);
    }

    void add_fan(const ParentStrand& on) {
        const int last = rules_.level.segments - 1;
        const Segment& segment = brood_.segment(on.strand, last);
        const int count = brood_.rows[on.strand.slot(last)].count;
        const Vec3 tip = point_on(rules_, on.family, segment, 1);
        for (int i = 0; i < count; ++i) {
            const Key key = derive(on.strand.key, draw_, i);
            const float from_middle = static_cast<float>(2 * i - count + 1) / 2;
            const float swing =
                from_middle * level_.rotate + level_.rotate_v * signed_field(key, kRoll);
            const float down = level_.down_angle + level_.down_angle_v * signed_field(key, kDown);
            const Quat fanned = then_rotate_x(
                segment.frame * rotation_y(swing / static_cast<float>(count) * kDegree),
                down * kDegree);
            batch_.keys[batch_.count] = key;
            batch_.places.set(batch_.count, {tip, 1, from_middle == 0 ? segment.frame : fanned,
                                             on.family_index, on.stem});
            added(1);
        }
    }

    void added(int count) {
        batch_.count += count;
        if (batch_.count > Places::kSize - kRun) flush();
    }

    // Until now, a place in a spiral has had its parent's frame.
    void flush() {
        if (batch_.count == 0) return;
        const DownAngle down(rules_.tree, level_);
        if (!bears_fans(rules_)) {
            for_each_lane<Places::kSize>([&](std::size_t i) {
                Place place = batch_.places[i];
                const float angle =
                    down.at((1 - place.z) * per_crown_, signed_field(batch_.keys[i], kDown));
                place.frame =
                    then_rotate_x(then_rotate_z(place.frame, rolls_[i] * kDegree), angle * kDegree);
                batch_.places.set(i, place);
            });
        }
        take_(batch_);
        batch_.count = 0;
    }

    Places batch_;
    std::array<float, Places::kSize> rolls_{};
    const LevelRules& rules_;
    const Brood& brood_;
    const std::function<void(Places&)>& take_;
    Level level_ = rules_.tree.level(rules_.depth + 1);
    Draw draw_ = rules_.bears_leaves() ? Draw::leaf : Draw::child;
    float spread_ = rules_.bears_leaves() ? 1 : level_.distribution;
    float jitter_ = rules_.bears_leaves() ? 0.5F : 0.25F;
    float per_segment_ = 1 / static_cast<float>(rules_.level.segments);
    float per_crown_ = rules_.depth == 0 ? 1 / (1 - rules_.tree.base_size) : 1;
    Buffer<float> rolls_after_ = Buffer<float>(brood_.segments.size());  // Clones inherit these.
};

void place_in_lanes(Placer& placer) {
    placer.place_all();
}

}  // namespace

[[gnu::flatten]] std::size_t count_offspring(const LevelRules& rules, Brood& brood) {
    brood.rows.resize(brood.segments.size());
    std::size_t count = 0;
    for (const Family& family : brood.families) count += count_rows(rules, family, brood);
    return count;
}

void place_offspring(const LevelRules& rules, const Brood& brood,
                     const std::function<void(Places&)>& take) {
    Placer placer(rules, brood, take);
    vectorised<place_in_lanes>(placer);
}

}  // namespace tw::weber_penn
