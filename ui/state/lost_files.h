// The files that the document names and that are not there, and how they are found again.
#pragma once

#include <set>

#include "ui/state/session.h"

namespace tw::ui {

class LostFiles {
public:
    explicit LostFiles(Session& session) : session_(session) {}

    // The first that the artist has not put off. It looks at the disk only when a name has changed.
    std::optional<Param> next();
    std::string name_in(const Param& row) const {
        return std::get<std::string>(row.get(session_.document()));
    }

    // Others that were lost from the same folder are sought beside `found`.
    void replace(const Param& row, const Path& found);
    void do_without(const Param& row);
    void put_off(const Param& row) { put_off_.insert(name_in(row)); }

private:
    Session& session_;
    std::vector<std::string> names_;
    std::vector<Param> missing_;
    std::set<std::string> put_off_;
};

}  // namespace tw::ui
