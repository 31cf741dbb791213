#include "ui/state/picking.h"

namespace tw::ui {

const Stem* Picking::stem() const {
    if (!selection || !live_.tree() || view_.layout() != Layout::one) return nullptr;
    const Buffer<Stem>& stems = live_.tree()->skeleton->stems;
    const auto found = std::ranges::find(stems, selection->stem, &Stem::key);
    return found == stems.end() ? nullptr : &*found;
}

void Picking::select(const Stem& stem, float along) {
    // The tools keep away from the tip's handle.
    const Vec3 tip = live_.tree()->skeleton->nodes_of(stem).back().position;
    selection = {stem.key, along, (view_.camera.view() * Vec4(tip, 1)).x > 0};
    navigation_.open_level(stem.level);
}

void Picking::select_parent() {
    const Stem& child = *stem();
    const Stem& parent = live_.tree()->skeleton->stems[child.parent];
    // The tools stay under the pointer.
    selection = {parent.key, child.attachment / parent.span, selection && selection->tools_on_left};
    navigation_.open_level(parent.level);
}

void Picking::prune(bool whole) {
    if (!selection) return;
    StemEdit edit = edit_of(session_.document().edits, selection->stem);
    edit.keep = whole ? 0 : selection->kept_share();
    edit.is_broken = false;
    change_stem(session_, edit, whole ? "Remove a stem" : "Prune a stem");
    session_.end_gesture();
    selection.reset();
}

void change_stem(Session& session, const StemEdit& edit, std::string label) {
    Document document = session.document();
    set_edit(document.edits, edit);
    session.change(document, std::move(label));
}

}  // namespace tw::ui
