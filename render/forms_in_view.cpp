#include "render/forms_in_view.h"

namespace tw {

namespace {

// Whether most shoots have their blades, which then hide far twigs.
bool is_leafy(std::span<const Part> parts) {
    std::size_t twigs = 0;
    std::size_t leafy = 0;
    for (const Part& part : parts) {
        if (part.forms && !part.is_foliage()) twigs += part.copies();
        if (part.forms && part.blades > 0) leafy += part.copies();
    }
    return 2 * leafy > twigs;
}

// `pixels` is how many there are to a metre, where the organ is.
int form_at(const Part& part, float size, float pixels, bool is_draft) {
    // In pixels: a grain larger than the first needs the modelled form, and a whole organ larger
    // than the second is too near for its lightest. A draft must be quick, and puts up with more.
    const float modelled_from = is_draft ? 60 : 12;
    const float plain_from = is_draft ? 50 : 40;
    if (pixels * part.forms->grain > modelled_from) return Forms::kModelled;
    if (pixels * part.forms->reach * size > plain_from) return Forms::kPlain;
    // A finished picture is at least as fine as the plain form, if the tree can afford that.
    return std::max<int>(part.form, Forms::kPlain);
}

// One of every `stride` triangles, grown to cover as much as they all did.
Mesh sparser(const Mesh& mesh, std::size_t stride) {
    // Less than the square root, as close blades hid one another.
    const float growth = std::pow(static_cast<float>(stride), 0.42F);
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (std::size_t first = 0; first < mesh.index_count(); first += 3 * stride) {
        Vec3 middle(0);
        for (std::size_t i = first; i < first + 3; ++i) {
            indices.push_back(vertices.size());
            middle += vertices.emplace_back(mesh.vertices[mesh.index(i)]).position / 3.F;
        }
        for (Vertex& corner : std::span(vertices).last(3))
            corner.position = mix(middle, corner.position, growth);
    }
    return {vertices, indices};
}

// Shares the triangles evenly among the parts in their lightest form. One that has more loses some
// of its blades, and then some of its copies. The foliage that is left grows in their place.
void thin_to(std::size_t triangles, std::span<Part> parts) {
    std::vector<Part*> far;
    for (Part& part : parts) {
        if (part.forms && part.form >= Forms::kLightest) far.push_back(&part);
    }
    std::ranges::sort(far, {}, &Part::triangle_count);
    for (std::size_t left = far.size(); Part * part : far) {
        const std::size_t allowed = std::min(triangles / left--, part->triangle_count());
        triangles -= allowed;
        if (allowed == part->triangle_count()) continue;
        constexpr std::size_t kFewestTriangles = 8;
        const std::size_t stride = std::min(part->triangle_count() / (allowed + 1) + 1,
                                            part->mesh->triangle_count() / kFewestTriangles);
        if (part->is_foliage() && stride > 1)
            part->mesh = std::make_shared<Mesh>(sparser(*part->mesh, stride));
        const float share =
            static_cast<float>(allowed) / static_cast<float>(part->triangle_count());
        const auto kept = std::make_shared<Buffer<Placement>>();
        // About its middle and not by much, or the crown itself would swell.
        constexpr float kMostGrowth = 2;
        const float growth =
            part->is_foliage() ? 1 / std::sqrt(std::clamp(share, 1 / square(kMostGrowth), 1.F)) : 1;
        const Vec3 shift = part->mesh->bounds().centre() * (1 - growth);
        for (Placement organ : *part->placements) {
            if (unit_field(derive(organ.random_bits, 0), 2) >= share) continue;
            organ.position += unpack(organ.orientation) * shift * organ.size;
            organ.size *= growth;
            kept->push_back(organ);
        }
        part->placements = kept;
    }
}

}  // namespace

std::vector<Part> forms_in_view(std::span<const Part> parts, const Shot& shot, const Transform& at,
                                Unseen unseen) {
    const bool hides_far_twigs = shot.quality.draft && is_leafy(parts);
    const Vec2 size(shot.size);
    const Mat4 projection = shot.camera.projection(size.x / size.y);
    const Mat4 to_clip = projection * shot.camera.view();
    const Vec2 zoom = glm::abs(Vec2(projection[0][0], projection[1][1])) * at.scale;
    // The wind may carry an organ into view.
    const bool culls = !shot.composition.time && unseen == Unseen::culled;

    std::vector<Part> split;
    for (const Part& part : parts) {
        if (!part.forms) {
            split.push_back(part);
            continue;
        }
        std::array<Buffer<Placement>, Forms::kCount> lists;
        for (const Placement& organ : *part.placements) {
            const Vec4 clip = to_clip * Vec4(at.to_world(organ.position), 1);
            const float reach = part.forms->reach * organ.size;
            const bool is_seen =
                glm::all(glm::lessThan(glm::abs(Vec2(clip)), clip.w + reach * (zoom + at.scale)));
            if (!is_seen && culls) continue;
            const float pixels =
                is_seen ? zoom.y * size.y / (2 * std::max(clip.w, 1e-4F)) : 0;  // To a metre.
            lists.at(form_at(part, organ.size, pixels, shot.quality.draft)).push_back(organ);
        }
        for (int form = 0; form < Forms::kCount; ++form) {
            const bool is_hidden =
                hides_far_twigs && !part.is_foliage() && form >= Forms::kLightest;
            if (!lists.at(form).empty() && !is_hidden)
                split.emplace_back(part.in_form(form)).placements =
                    std::make_shared<Buffer<Placement>>(std::move(lists.at(form)));
        }
    }
    constexpr std::size_t kTrianglesALeaf = 14;
    if (shot.quality.leaves > 0) thin_to(kTrianglesALeaf * shot.quality.leaves, split);
    return split;
}

}  // namespace tw
