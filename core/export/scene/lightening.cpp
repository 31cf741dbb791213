#include "core/export/scene/lightening.h"

#include <set>

#include "core/base/geometry/flat_part.h"
#include "core/base/geometry/thinning.h"

namespace tw {
namespace {

// A larger budget of triangles asks for a larger file.
double allowance_of(const Tree& tree) {
    return std::max(static_cast<double>(tree.document.lod.full_budget) / LodSettings().full_budget,
                    1.0);
}

// Roughly, and of their usual size. An artist who asks for larger ones expects a larger file.
double bytes_of_textures(const Tree& tree, std::span<const Part> parts) {
    constexpr double kOfBarkTexel = 4.2;  // In all of its maps.
    constexpr double kOfLeafTexel = 1.8;
    constexpr double kMost = 16e6;
    std::set<const Texture*> counted;
    double bytes = 0;
    for (const Part& part : parts) {
        const Texture* colour = tree.material(part).colour.get();
        if (colour != nullptr && counted.insert(colour).second)
            bytes += static_cast<double>(colour->image().cells.size()) *
                     (part.is_foliage() ? kOfLeafTexel : kOfBarkTexel);
    }
    return std::min(bytes, kMost);
}

double bytes_of(const Part& part, const FileWeights& file) {
    const FlatPart flat(part);
    return static_cast<double>(flat.corner_count()) * (is_of_blades(part) ? file.blade_vertex
                                                       : part.placements  ? file.copied_vertex
                                                                          : file.vertex) +
           static_cast<double>(flat.triangle_count()) * file.triangle;
}

bool is_on_cards(const Part& part) {
    return part.forms && part.material != part.forms->solid.material;
}

// One of a few large leaves would be missed, and so would a flower's petal.
bool has_pieces_to_spare(const Part& part) {
    constexpr int kFew = 3;
    const bool is_slivers = part.forms && !part.is_foliage() && part.form == Forms::kLightest;
    return part.is_plain_leaf() || (is_of_blades(part) && part.blades > kFew) ||
           (is_slivers && part.mesh->triangle_count() >= kFew);
}

class Lightener {
public:
    Lightener(std::vector<Part>& parts, const FileWeights& file, double most)
        : parts_(parts), file_(file), most_(most) {}

    // Of the pieces that can be spared, that would fit beside all the rest.
    double share_that_fits() const {
        double blades = 0;
        double others = 0;
        for (const Part& part : parts_)
            (has_pieces_to_spare(part) ? blades : others) += bytes_of(part, file_);
        return blades + others <= most_ ? 1 : std::max(most_ - others, 0.0) / std::max(blades, 1.0);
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
    const FileWeights& file_;
    double most_;
};

Part with_fewer_copies(Part leaves, double share) {
    const Buffer<Placement>& all = *leaves.placements;
    const auto count = static_cast<std::size_t>(std::ceil(share * static_cast<double>(all.size())));
    const auto kept = std::make_shared<Buffer<Placement>>(count);
    for (std::size_t i = 0; i < count; ++i) {
        (*kept)[i] = all[i * all.size() / count];
        (*kept)[i].size /= static_cast<float>(std::sqrt(share));
    }
    leaves.placements = kept;
    return leaves;
}

Part with_fewer_pieces(Part part, double share) {
    if (!has_pieces_to_spare(part)) return part;
    if (part.is_plain_leaf()) return with_fewer_copies(part, share);
    part.mesh = std::make_shared<Mesh>(thinned(*part.mesh, static_cast<float>(share)));
    return part;
}

}  // namespace

void lighten_for_file(const Tree& tree, const FileWeights& file, std::vector<Part>& parts) {
    constexpr double kUnnoticed = 0.8;  // Leaves are then an eighth longer.
    // Past these, the file is left heavy. Outlines with no texture have less to lose.
    constexpr double kLeastOfCutOuts = 0.45;
    constexpr double kLeastOfOutlines = 1.0 / 48;
    const double least = file.has_cut_outs ? kLeastOfCutOuts : kLeastOfOutlines;
    Lightener lightener(parts, file,
                        file.usual_most * allowance_of(tree) -
                            (file.has_cut_outs ? bytes_of_textures(tree, parts) : 0));
    const auto is_stalk = [&](const Part& part) { return lightener.can_lighten_stalk(part); };
    while (lightener.share_that_fits() < kUnnoticed && lightener.lighten_heaviest(is_stalk)) {
    }
    const std::vector<Part> whole = parts;
    // Pieces are kept or lost whole, so one round may leave too many.
    constexpr int kRounds = 3;
    double share = 1;
    for (int round = 0; round < kRounds && share > least && lightener.share_that_fits() < 1;
         ++round) {
        share = std::max(share * lightener.share_that_fits(), least);
        std::ranges::transform(whole, parts.begin(),
                               [&](const Part& part) { return with_fewer_pieces(part, share); });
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
