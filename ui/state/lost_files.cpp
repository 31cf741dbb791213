#include "ui/state/lost_files.h"

#include "core/document/table/table.h"
#include "core/files/inputs.h"

namespace tw::ui {

std::optional<Param> LostFiles::next() {
    std::vector<std::string> names;
    for (const Param& row : document_table().rows_of_type(Type::file, session_.document()))
        names.push_back(name_in(row));
    if (names != names_) missing_ = missing_files(session_.document());
    names_ = std::move(names);
    const auto first = std::ranges::find_if(
        missing_, [&](const Param& row) { return !put_off_.contains(name_in(row)); });
    return first == missing_.end() ? std::nullopt : std::optional(*first);
}

void LostFiles::replace(const Param& row, const Path& found) {
    Document document = session_.document();
    const std::vector<Param> missing = missing_files(document);
    // The tree may have changed while the artist looked.
    if (std::ranges::count(missing, row.key, &Param::key) == 0) return;
    const Path lost = name_in(row);
    for (const Param& other : missing) {
        const Path own = name_in(other);
        const Path beside = found.parent_path() / own.filename();
        if (own != lost && own.parent_path() == lost.parent_path() && is_file(beside))
            other.set(document, beside.string());
    }
    row.set(document, found.string());
    session_.change(document, "Find a file");
}

void LostFiles::do_without(const Param& row) {
    Document document = session_.document();
    row.set(document, std::string());
    session_.change(document, "Do without a file");
}

}  // namespace tw::ui
