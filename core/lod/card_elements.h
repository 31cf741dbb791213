// The leaves, shoots and fruit that a LOD has no triangles for, and that go on its cards.
#pragma once

#include <vector>
#include "core/base/geometry/flat_part.h"
#include "core/tree/tree.h"

namespace tw {

// How surfaces are spread in space, each weighted by the area that it covers.
struct Moments {
    float area = 0;  // On average over directions.
    Vec3 centre{0};
    glm::mat3 spread{0};  // The covariance of their places.
    glm::mat3 facing{0};  // The mean outer product of their normals.
};

// One prototype, and where its copies are.
struct CardOrgan {
    Part part;
    FlatPart flat;
    Moments moments;
    bool is_stem;
};

// One copy.
struct CardElement {
    Vec3 centre;
    float area;
    float weight;  // How much it matters: more where the crown is open, or protected.
    std::uint32_t organ;
    std::uint32_t copy;
};

class CardElements {
public:
    explicit CardElements(const Tree& tree);

    // Of a sample, if they are many.
    Moments moments_of(std::span<const CardElement> some) const;
    Anchor anchor_of(const CardElement& element) const {
        return (*organs[element.organ].part.placements)[element.copy].anchor;
    }

    // Those that are too large for one card, such as fronds, are cut into several.
    std::vector<CardOrgan> organs;
    std::vector<CardElement> shown;  // What the cards stand for.
    // The twigs of leafy shoots. They are painted among the leaves, but get no cards of their own.
    std::vector<CardElement> twigs;
    float area = 0;  // Of `shown`.
    bool is_leafy = false;
};

// The share of a part's surface that its alpha leaves solid.
float fill_of(const Tree& tree, const Part& part);

}  // namespace tw
