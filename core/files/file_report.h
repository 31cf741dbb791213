// What went wrong as a tree's files were read.
#pragma once

#include "core/base/result.h"

namespace tw {

struct FileReport {
    // Of files that the document names and that could not be read. A generated look stands in for
    // each in the editor, and nothing is exported.
    Warnings faults;
    Warnings warnings;

    void add(const FileReport& other) {
        add_new(faults, other.faults);
        add_new(warnings, other.warnings);
    }
    Result<> result() const { return faults.empty() ? Result<>() : Error{faults[0]}; }
};

}  // namespace tw
