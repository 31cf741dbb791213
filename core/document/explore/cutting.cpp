#include "core/document/explore/cutting.h"

#include "core/base/limits.h"

namespace tw {

void set_edit_after_cuts(Document& document, const StemEdit& edit) {
    const StemEdit before = edit_of(document.edits, edit.stem);
    const float age = edit.when.is_dated() ? edit.when.age : document.growth.age;
    const bool is_cut_again = edit.keep < 1 && edit.when.age != before.when.age;
    if (is_cut_again && before.keep < 1 && answers(document, before.when) &&
        before.when.age < age && document.earlier_cuts.size() < kMostEdits) {
        CutDates when = before.when;
        if (when.every > 0) when.until = std::min(when.until, age);
        document.earlier_cuts.push_back({before.stem, before.keep, when});
    }
    set_edit(document.edits, edit);
}

}  // namespace tw
