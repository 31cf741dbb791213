#include "core/foliage/shoot.h"

#include "core/base/trig.h"

namespace tw {
namespace {

// Saved trees depend on these numbers: add to the list, but never renumber it.
enum class ShootDraw : std::uint8_t {
    variant = 1,
    node = 2,
    side = 3,
    blade = 4,
    pose = 5,
    shape = 6
};

Vec3 random_offset(Key draws) {
    return {signed_field(draws, 0), signed_field(draws, 1), signed_field(draws, 2)};
}

// Square to `direction`. An azimuth of 0 is to the side, and a quarter turn is up.
Vec3 radial_of(Vec3 direction, float azimuth) {
    const Vec3 side = normalize_or(glm::cross(kUp, direction), {1, 0, 0});
    return side * std::cos(azimuth) + glm::cross(direction, side) * std::sin(azimuth);
}

int blades_a_node(Arrangement arrangement) {
    constexpr int kWhorl = 4;
    return arrangement == Arrangement::whorled    ? kWhorl
           : arrangement == Arrangement::opposite ? 2
                                                  : 1;
}

// Of the `index`th thing on a stem. Each pair or whorl stands in the gaps of the last.
float azimuth_of(Arrangement arrangement, int index) {
    if (arrangement == Arrangement::two_ranked) return kPi * static_cast<float>(index);
    const int together = blades_a_node(arrangement);
    if (together == 1) return kGoldenAngle * static_cast<float>(index);
    const int node = index / together;
    return (kTau * static_cast<float>(index) + kPi * static_cast<float>(node)) /
           static_cast<float>(together);
}

class ShootGrower {
public:
    explicit ShootGrower(const OrganSpec& spec) : spec_(spec), layer_(spec.layer) {}

    Shoot grow(Key key) {
        add_axis(key, Vec3(0), {0, 0, 1}, layer_.length, layer_.thickness / 2, 0);
        for (std::size_t index = 0; index < shoot_.axes.size(); ++index) add_side_shoots(index);
        float total = 0;
        for (const ShootAxis& axis : shoot_.axes) total += leafy_length(axis);
        // Each axis gets its share, with the rounding carried on.
        float passed = 0;
        for (std::size_t index = 0; index < shoot_.axes.size(); ++index) {
            passed += leafy_length(shoot_.axes[index]);
            const int due = round_to_int(static_cast<float>(layer_.blades) * passed / total);
            add_blades(shoot_.axes[index], keys_[index],
                       due - static_cast<int>(shoot_.blades.size()));
        }
        return std::move(shoot_);
    }

private:
    // A side shoot is young to its foot, so less of it is bare.
    float bare_share(const ShootAxis& axis) const {
        return layer_.bare * (axis.order == 0 ? 1 : 0.6F);
    }
    float leafy_length(const ShootAxis& axis) const {
        return axis.length * (1.001F - bare_share(axis));
    }

    void add_axis(Key key, Vec3 foot, Vec3 direction, float length, float radius, int order) {
        constexpr std::array kSegments{6, 4, 2};
        constexpr int kFrondSegments = 12;
        const int segments =
            layer_.organ == Organ::frond && order == 0 ? kFrondSegments : kSegments.at(order);
        const float step = length / static_cast<float>(segments);
        const float zigzag = layer_.zigzag * kDegree;
        ShootAxis axis{{foot}, length, radius, order};
        for (int node = 0; node < segments; ++node) {
            // A stem is stiff at its foot, so most of its arch is near its tip.
            const float arch = layer_.arch * kDegree * static_cast<float>(2 * node + 1) /
                               static_cast<float>(segments * segments);
            const Vec3 hinge = order == 0 ? Vec3(1, 0, 0) : radial_of(direction, 0);
            direction =
                glm::normalize(rotation_about(hinge, order == 0 ? arch : arch / 2) * direction +
                               0.4F * zigzag * random_offset(derive(key, ShootDraw::node, node)));
            const Vec3 kink = radial_of(direction, 0) * (zigzag * (node % 2 == 0 ? 0.5F : -0.5F));
            axis.points.push_back(axis.points.back() + glm::normalize(direction + kink) * step);
        }
        shoot_.axes.push_back(std::move(axis));
        keys_.push_back(key);
    }

    void add_side_shoots(std::size_t index) {
        constexpr float kFirst = 0.14F;  // Both are shares of the parent's length.
        constexpr float kLast = 0.84F;
        constexpr float kAngle = 46 * kDegree;
        constexpr float kLongest = 0.62F;
        constexpr float kThinning = 0.7F;
        const ShootAxis parent = shoot_.axes[index];
        const int again = layer_.branches_twice && parent.order == 1
                              ? static_cast<int>(static_cast<float>(layer_.side_shoots + 1) *
                                                 parent.length / layer_.length)
                              : 0;
        const int count = parent.order == 0 ? layer_.side_shoots : std::min(again, 4);
        const int together = std::min(blades_a_node(layer_.arrangement), 2);
        const int nodes = (count + together - 1) / together;
        for (int side = 0; side < count; ++side) {
            const Key key = derive(keys_[index], ShootDraw::side, side);
            const int node = side / together;
            const float t = mix(kFirst, kLast,
                                (static_cast<float>(node) + 0.5F +
                                 (together == 1 ? 0.4F * signed_field(key, 0) : 0)) /
                                    static_cast<float>(nodes));
            const Vec3 along = parent.direction_at(t);
            const Vec3 flat = radial_of(along, kPi * static_cast<float>(side + index));
            const Vec3 radial = normalize_or(
                mix(radial_of(along, azimuth_of(layer_.arrangement,
                                                side + static_cast<int>(index) * together)),
                    flat, layer_.flatness),
                flat);
            const float angle = kAngle * (1 + 0.25F * signed_field(key, 1));
            add_axis(key, parent.point_at(t), along * std::cos(angle) + radial * std::sin(angle),
                     parent.length * kLongest * (1 - 0.6F * t) * (1 + 0.35F * signed_field(key, 2)),
                     kThinning * parent.radius_at(t), parent.order + 1);
        }
    }

    // All start from the tip, as the pleats of a palm's fan do. The outer ones are shorter.
    void add_fan(const ShootAxis& axis, Key key, int count) {
        constexpr float kMiddle = 0.39F;  // The place on a frond of its longest leaflet.
        const Vec3 along = axis.direction_at(1);
        const Vec3 side = normalize_or(Vec3(1, 0, 0) - along * along.x, kUp);
        for (int index = 0; index < count; ++index) {
            const float across = static_cast<float>(2 * index + 1) / static_cast<float>(count) - 1;
            const float angle = layer_.blade_angle * kDegree * across;
            const Vec3 way = along * std::cos(angle) + side * std::sin(angle);
            BladePose blade{axis.points.back(), way, glm::cross(along, side), way};
            const Key own = derive(key, ShootDraw::pose, index);
            face(own, blade);
            shape(derive(own, ShootDraw::shape), kMiddle + 0.38F * std::abs(across), blade);
            shoot_.blades.push_back(blade);
        }
    }

    void add_blades(const ShootAxis& axis, Key key, int count) {
        if (layer_.arrangement == Arrangement::fanned) {
            add_fan(axis, key, count);
            return;
        }
        const int bundles = (count + layer_.bundle - 1) / layer_.bundle;
        const int together = blades_a_node(layer_.arrangement);
        const int nodes = (bundles + together - 1) / together;
        const int start = static_cast<int>(key % 8) * together;
        for (int index = 0; index < count; ++index) {
            const int bundle = index / layer_.bundle;
            const int node = bundle / together;
            float from_tip = static_cast<float>(node) / static_cast<float>(nodes);
            if (layer_.arrangement == Arrangement::bunched) from_tip *= from_tip * from_tip;
            BladePose blade = stand(axis, mix(1.F, bare_share(axis), from_tip),
                                    azimuth_of(layer_.arrangement, start + bundle),
                                    derive(key, ShootDraw::blade, bundle));
            const Key own = derive(key, ShootDraw::pose, index);
            spread_in_bundle(index % layer_.bundle, blade);
            face(own, blade);
            shape(derive(own, ShootDraw::shape), 1 - from_tip, blade);
            shoot_.blades.push_back(blade);
        }
    }

    // Towards the tip, blades close up on the stem.
    BladePose stand(const ShootAxis& axis, float t, float azimuth, Key draws) const {
        constexpr float kAtTip = 0.4F;
        const float disorder = layer_.organ == Organ::frond ? 0.05F : 0.25F;
        const Vec3 along = axis.direction_at(t);
        const Vec3 radial = radial_of(along, azimuth + disorder * 1.6F * signed_field(draws, 0));
        const float angle = layer_.blade_angle * kDegree *
                            mix(1.F, kAtTip, smoothstep(0.75F, 1, t)) *
                            (1 + disorder * signed_field(draws, 1));
        const Vec3 direction = along * std::cos(angle) + radial * std::sin(angle);
        // A needle's flat side faces along its shoot, and a leaflet's faces as its frond does.
        const Vec3 up = layer_.organ == Organ::frond
                            ? radial_of(along, kPi / 2)
                            : along * std::sin(angle) - radial * std::cos(angle);
        return {axis.point_at(t), direction, up, radial};
    }

    // A few keep close together, and many open into a rosette.
    void spread_in_bundle(int place, BladePose& blade) const {
        if (layer_.bundle == 1) return;
        constexpr float kSpreadEach = 4.5F * kDegree;
        constexpr float kWidest = 80 * kDegree;
        const auto count = static_cast<float>(layer_.bundle);
        const float angle = std::min(kSpreadEach * count, kWidest) *
                            std::sqrt((static_cast<float>(place) + 0.5F) / count);
        blade.along =
            blade.along * std::cos(angle) +
            radial_of(blade.along, kGoldenAngle * static_cast<float>(place)) * std::sin(angle);
    }

    void face(Key draws, BladePose& blade) const {
        constexpr float kMostLevelling = 0.75F;
        const bool is_frond = layer_.organ == Organ::frond;
        const float seek = layer_.seek_light;
        const bool is_broken = unit_field(draws, 3) < layer_.wear / 2;
        Vec3 along = blade.along;
        if (!is_frond) along.y *= 1 - kMostLevelling * seek;
        along.y -= layer_.blade_droop * (1 + (is_frond ? 0.25F : 0.9F) * signed_field(draws, 0)) +
                   (is_broken ? 2.F : 0.F);
        blade.along = normalize_or(along, blade.along);
        const Vec3 wanted = (is_frond ? blade.up : mix(blade.up, kUp, std::sqrt(seek))) +
                            random_offset(derive(draws, ShootDraw::pose)) *
                                mix(0.9F, is_frond ? 0.3F : 0.42F, seek);
        blade.up = normalize_or(wanted - blade.along * glm::dot(wanted, blade.along),
                                perpendicular(blade.along));
    }

    // `t` is how far it is along the leafy part of its stem.
    void shape(Key draws, float t, BladePose& blade) const {
        const bool is_leaf = layer_.organ == Organ::leafy_shoot;
        const float profile =
            layer_.organ == Organ::frond ? 0.3F + 0.7F * std::sin(kPi * mix(0.2F, 0.97F, t)) : 1;
        const float size = layer_.blade_length * spec_.life.growth *
                           (1 + (is_leaf ? 0.28F : 0.1F) * signed_field(draws, 0));
        const float torn =
            unit_field(derive(draws, ShootDraw::shape), 0) < layer_.wear / 2 ? 0.5F : 1;
        blade.length = size * profile * torn;
        blade.width = size * std::sqrt(profile) * layer_.blade_width;
        blade.fold = spec_.look.fold * kDegree * (1 + 0.7F * signed_field(draws, 1));
        blade.curl = spec_.look.curl * kDegree * (1 + 0.6F * signed_field(draws, 2)) +
                     (is_leaf ? 0.35F * signed_field(draws, 2) : 0);
        blade.twist = 0.6F * signed_field(draws, 3);
        blade.foot += blade.along * (spec_.gap * blade.length);
        const float draw = unit_field(derive(draws, ShootDraw::shape), 1);
        const float place = layer_.organ == Organ::needled_shoot ? 0.6F * t * t + 0.5F * draw
                            : layer_.organ == Organ::frond       ? 0.74F * draw
                                                                 : draw;
        blade.cell = std::min(static_cast<int>(place * kBladeCells), kBladeCells - 1);
    }

    const OrganSpec& spec_;
    const Layer& layer_;
    Shoot shoot_;
    std::vector<Key> keys_;  // By axis.
};

}  // namespace

Vec3 ShootAxis::point_at(float t) const {
    const float place = t * static_cast<float>(points.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(place), points.size() - 2);
    return mix(points[before], points[before + 1], place - static_cast<float>(before));
}

Vec3 ShootAxis::direction_at(float t) const {
    constexpr float kEitherSide = 0.06F;
    return normalize_or(point_at(saturate(t + kEitherSide)) - point_at(saturate(t - kEitherSide)),
                        {0, 0, 1});
}

float ShootAxis::radius_at(float t) const {
    constexpr float kThinnestTip = 0.0009F;  // No woody twig is much under 2 mm across.
    return mix(radius, std::min(radius, std::max(0.15F * radius, kThinnestTip)), t);
}

Shoot grow_shoot(const OrganSpec& spec, int variant) {
    return ShootGrower(spec).grow(
        derive(static_cast<Key>(spec.layer.seed), ShootDraw::variant, variant));
}

}  // namespace tw
