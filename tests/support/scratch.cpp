#include "tests/support/scratch.h"

#include <random>
#include <sstream>

#include "app/cli/command_line.h"
#include "core/files/file_set.h"
#include "core/files/images/codec.h"
#include "tests/support/trees.h"

namespace tw::test {

std::string contents_of(const Path& file) {
    return must(read_file(file, std::size_t{1} << 30U));
}

Image image_in(const Path& file) {
    return must(decode_image(contents_of(file)));
}

Scratch::Scratch()
    : folder_(std::filesystem::temp_directory_path() /
              fmt::format("treewright-test-{:08x}", std::random_device()())) {
    std::filesystem::create_directory(folder_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(const Path& name, std::string_view bytes) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    must(write_file(folder_ / name, bytes));
    return *this / name;
}

std::vector<std::string> Scratch::names() const {
    std::vector<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator(folder_))
        found.push_back(entry.path().filename().string());
    std::ranges::sort(found);
    return found;
}

Outcome treewright(const std::vector<std::string>& arguments) {
    std::ostringstream out;
    std::ostringstream err;
    const int status = run_command_line(arguments, out, err);
    return {status, out.str(), err.str()};
}

}  // namespace tw::test
