#include "core/export/scene/lightening.h"

#include "core/base/geometry/flat_part.h"
#include "core/base/geometry/form_budget.h"
#include "core/base/geometry/thinning.h"

namespace tw {
namespace {

// A larger budget of triangles asks for a larger file.
double allowance_of(const Tree& tree) {
    return std::max(static_cast<double>(tree.document.lod.full_budget) / LodSettings().full_budget,
                    1.0);
}

// At their usual size. An artist who asks for larger ones expects a larger file.
double bytes_of_textures(const Tree& tree) {
    constexpr double kOfFusedWood = 14.5e6;
    constexpr double kOfTubes = 5e6;
    return is_fused(tree.document) ? kOfFusedWood : kOfTubes;
}

double bytes_of(const Part& part, const FileCosts& file) {
    const FlatPart flat(part);
    return static_cast<double>(flat.corner_count()) * (is_of_blades(part) ? file.blade_vertex
                                                       : part.placements  ? file.copied_vertex
                                                                          : file.vertex) +
           static_cast<double>(flat.triangle_count()) * file.triangle;
}

bool is_on_cards(const Part& part) {
    return part.forms && part.material != part.forms->solid.material;
}

// One of a few large leaves would be missed, and so would a petal, unless the format has no cards
// for a flower to become.
bool has_pieces_to_spare(const Part& part, const FileCosts& file) {
    constexpr int kFew = 3;
    const bool is_slivers = part.forms && !part.is_foliage() && part.form == Forms::kLightest;
    return part.is_plain_leaf() ||
           (is_of_blades(part) &&
            (part.blades > kFew || (!file.has_cut_outs && part.blades == 0))) ||
           (is_slivers && part.mesh->triangle_count() >= kFew);
}

class Lightener {
public:
    Lightener(std::vector<Part>& parts, const FileCosts& file, double most)
        : parts_(parts), file_(file), most_(most) {}

    // Of the pieces that can be spared, that would fit beside all the rest. They may always have
    // `least_room`, which is a share of the file.
    double share_that_fits(double least_room = 0) const {
        double blades = 0;
        double others = 0;
        for (const Part& part : parts_)
            (has_pieces_to_spare(part, file_) ? blades : others) += bytes_of(part, file_);
        return std::min(std::max(most_ - others, least_room * most_) / std::max(blades, 1.0), 1.0);
    }

    // The heaviest of the chosen takes its next form, on every variant. Says whether there was one.
    template <class IsChosen>
    bool lighten_heaviest(IsChosen is_chosen) {
        const Part* heaviest = nullptr;
        for (const Part& part : parts_) {
            if (part.forms && part.form < Forms::kLastResort && is_chosen(part) &&
                (heaviest == nullptr || bytes_of(part, file_) > bytes_of(*heaviest, file_)))
                heaviest = &part;
        }
        if (heaviest == nullptr) return false;
        const Part like = *heaviest;
        for (Part& part : parts_) {
            if (part.forms && std::tie(part.layer, part.kind, part.form) ==
                                  std::tie(like.layer, like.kind, like.form))
                part = part.in_form(part.form + 1);
        }
        return true;
    }

    // Leaves that are still leaves would float without their side twigs.
    bool can_lighten_stalk(const Part& stalk) const {
        const auto bears_it = [&](const Part& organs) {
            return organs.is_foliage() && organs.placements == stalk.placements &&
                   !is_on_cards(organs);
        };
        return !stalk.is_foliage() && (stalk.form < Forms::kLightest || !file_.has_cut_outs ||
                                       std::ranges::none_of(parts_, bears_it));
    }

private:
    std::vector<Part>& parts_;
    const FileCosts& file_;
    double most_;
};

Part with_fewer_copies(Part leaves, double share) {
    const auto kept = std::make_shared<Buffer<Placement>>(evenly_chosen(
        *leaves.placements,
        static_cast<std::size_t>(std::ceil(share * static_cast<double>(leaves.copies())))));
    for (Placement& leaf : *kept) leaf.size /= static_cast<float>(std::sqrt(share));
    leaves.placements = kept;
    return leaves;
}

Part with_fewer_pieces(Part part, double share, const FileCosts& file) {
    if (!has_pieces_to_spare(part, file)) return part;
    if (part.is_plain_leaf()) return with_fewer_copies(part, share);
    part.mesh = std::make_shared<Mesh>(thinned(*part.mesh, static_cast<float>(share)));
    return part;
}

}  // namespace

void lighten_for_file(const Tree& tree, const FileCosts& file, std::vector<Part>& parts) {
    constexpr double kUnnoticed = 0.8;  // Leaves are then an eighth longer.
    // Past these, the file is left heavy. Outlines with no texture have less to lose.
    constexpr double kLeastOfCutOuts = 0.45;
    constexpr double kLeastOfOutlines = 1.0 / 48;
    const double least = file.has_cut_outs ? kLeastOfCutOuts : kLeastOfOutlines;
    Lightener lightener(
        parts, file,
        file.usual_most * allowance_of(tree) - (file.has_cut_outs ? bytes_of_textures(tree) : 0));
    const auto is_stalk = [&](const Part& part) { return lightener.can_lighten_stalk(part); };
    while (lightener.share_that_fits() < kUnnoticed && lightener.lighten_heaviest(is_stalk)) {
    }
    const auto is_flower_or_fruit = [&](const Part& part) {
        return file.has_cut_outs && !part.forms->is_foliage_layer && part.form < Forms::kLightest;
    };
    while (lightener.share_that_fits() < kUnnoticed &&
           lightener.lighten_heaviest(is_flower_or_fruit)) {
    }
    const std::vector<Part> whole = parts;
    // Pieces are kept or lost whole, so one round may leave too many.
    constexpr int kRounds = 3;
    // Where the wood alone is too heavy, a few leaves fewer would save nothing.
    constexpr double kLeastRoom = 0.3;
    double share = 1;
    for (int round = 0; round < kRounds && share > least; ++round) {
        const double fits = lightener.share_that_fits(kLeastRoom);
        if (fits == 1) return;
        share = std::max(share * fits, least);
        std::ranges::transform(whole, parts.begin(), [&](const Part& part) {
            return with_fewer_pieces(part, share, file);
        });
    }
}

bool has_many_copies(const Tree& tree, std::span<const Part> parts) {
    constexpr double kManyVertices = 800'000;
    std::size_t vertices = 0;
    for (const Part& part : parts) vertices += part.placements ? FlatPart(part).corner_count() : 0;
    return static_cast<double>(vertices) > kManyVertices * allowance_of(tree);
}

bool is_of_blades(const Part& part) {
    return part.placements && part.is_foliage() && !is_on_cards(part);
}

}  // namespace tw
