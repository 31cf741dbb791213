// A folder for one test's files, and ways to run programs on them.
#pragma once

#include <string>
#include <vector>

#include "core/base/image/image.h"
#include "core/files/files.h"

namespace tw::test {

inline Path source_path(const Path& relative) {
    return Path(TREEWRIGHT_SOURCE) / relative;
}

// One of the small inputs that stand for what people really have.
inline std::string case_file(const Path& name) {
    return source_path("tests/fixtures/cases" / name).make_preferred().string();
}

std::string contents_of(const Path& file);
Image image_in(const Path& file);

class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    std::string operator/(const Path& name) const {
        return (folder_ / name).make_preferred().string();
    }
    // Returns the file's path.
    std::string write(const Path& name, std::string_view bytes) const;
    // Sorted.
    std::vector<std::string> names() const;

private:
    Path folder_;
};

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

// The product's command line, in this process.
Outcome treewright(const std::vector<std::string>& arguments);

}  // namespace tw::test
