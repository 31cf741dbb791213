#include "ui/state/picking.h"

#include "core/base/limits.h"
#include "core/document/explore/cutting.h"
#include "core/document/explore/drawing.h"
#include "core/document/explore/planting.h"
#include "core/document/explore/ready_shapes.h"

namespace tw::ui {

std::uint32_t limb_of(const Skeleton& tree, std::uint32_t stem) {
    while (tree.stems[stem].is_fork && tree.stems[tree.stems[stem].parent].parent != kNoStem)
        stem = tree.stems[stem].parent;
    return stem;
}

const Stem* Picking::find(Key key) const {
    if (!live_.tree() || view_.layout() != Layout::one) return nullptr;
    const Buffer<Stem>& stems = live_.tree()->skeleton->stems;
    const auto found = std::ranges::find(stems, key, &Stem::key);
    return found == stems.end() ? nullptr : &*found;
}

const SceneShape* Picking::picked_shape() const {
    const std::vector<SceneShape>& shapes = session_.document().shapes;
    return shape && *shape < shapes.size() ? &shapes[*shape] : nullptr;
}

Box Picking::bounds() const {
    if (!live_.tree() || view_.layout() != Layout::one) return {};
    if (const std::vector<Body>& bodies = live_.tree()->environment->bodies;
        shape && *shape < bodies.size())
        // What the plant stands on or climbs is judged with it.
        return bodies[*shape].shape().is_touched() ? Box() : bodies[*shape].bounds();
    const Skeleton& tree = *live_.tree()->skeleton;
    std::vector<bool> is_borne(tree.stems.size());
    Box box;
    for (std::size_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& own = tree.stems[index];
        is_borne[index] = has(own.key) || (own.parent != kNoStem && is_borne[own.parent]);
        if (!is_borne[index]) continue;
        for (const Node& node : tree.nodes_of(own)) box.add(node.position);
    }
    return box.empty() ? box : box.grown(0.02F * tree.scale);
}

void Picking::select(std::uint32_t stem, float along, bool adds) {
    const Skeleton& tree = *live_.tree()->skeleton;
    const Key own = tree.stems[stem].key;
    const Key limb = tree.stems[limb_of(tree, stem)].key;
    const bool narrows =
        !adds && selection.size() == 1 && selection[0].marked == own && selection[0].stem == limb;
    if (!adds) clear();
    if (std::erase_if(selection, [&](const Selection& other) { return other.stem == limb; }) > 0)
        return;
    selection.push_back({narrows ? own : limb, along, own});
    if (!tree.stems[stem].is_added) navigation_.follow_level(tree.stems[stem].level);
}

void Picking::select_parent() {
    const Stem& child = *stem();
    const Stem& parent = live_.tree()->skeleton->stems[child.parent];
    selection = {{parent.key, child.attachment / parent.span}};
    navigation_.follow_level(parent.level);
}

void Picking::change_each(const std::function<void(StemEdit&, const Selection&)>& change,
                          std::string label, bool at_mark) {
    Document document = session_.document();
    for (const Selection& picked : selection) {
        StemEdit edit = edit_of(document.edits, at_mark ? picked.marked : picked.stem);
        change(edit, picked);
        set_edit_after_cuts(document, edit);
    }
    session_.change(document, std::move(label));
}

void Picking::prune() {
    const auto cut = [&](StemEdit& edit, const Selection& picked) {
        edit.when.age = age_of_cut(picked.marked);
        edit.keep = picked.kept_share();
        edit.is_broken = false;
    };
    change_each(cut, "Prune a stem", true);
    session_.end_gesture();
    // Its card has the dates of the cut.
    if (selection.size() != 1 || age_of_cut(selection[0].marked) == 0) clear();
}

float Picking::age_of_cut(Key key) const {
    const Stem* own = find(key);
    const Document& document = session_.document();
    const bool has_grown =
        own != nullptr && own->is_live_branch() && !own->is_added && !own->is_drawn;
    return has_history(document) && has_grown && !fills_crown(document) ? document.growth.age : 0;
}

void Picking::remove() {
    Document document = session_.document();
    const bool is_shape = picked_shape() != nullptr;
    if (shape && is_shape)
        document.shapes.erase(document.shapes.begin() + static_cast<std::ptrdiff_t>(*shape));
    for (const Selection& picked : selection) {
        StemEdit edit = edit_of(document.edits, picked.stem);
        edit.keep = 0;
        edit.when = {age_of_cut(picked.stem)};
        edit.is_broken = false;
        drawn_stem(session_.document(), picked.stem) != nullptr
            ? remove_drawn_stem(document, picked.stem)
            : set_edit_after_cuts(document, edit);
    }
    session_.change(document, is_shape ? "Remove a shape" : "Remove a stem");
    session_.end_gesture();
    clear();
    shape.reset();
}

void Picking::add_shape(const SceneShape& added) {
    if (session_.document().shapes.size() == kMostShapes) return;
    const Document document = with_shape(session_.document(), added);
    session_.change(document, "Add " + name_of(added));
    session_.end_gesture();
    clear();
    shape = document.shapes.size() - 1;
}

void change_stem(Session& session, const StemEdit& edit, std::string label) {
    Document document = session.document();
    set_edit(document.edits, edit);
    session.change(document, std::move(label));
}

}  // namespace tw::ui
