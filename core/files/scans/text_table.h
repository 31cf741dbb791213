// Rows of numbers in text, as scanners, spreadsheets, R and MATLAB write them.
#pragma once

#include <span>

#include "core/base/progress.h"
#include "core/base/result.h"

namespace tw {

// The text must outlive it.
class TextTable {
public:
    // What comes before the first row of three numbers is a header. Its last line names the
    // columns.
    static Result<TextTable> open(std::string_view bytes, std::size_t start = 0);

    // The first that has one of these names. Case, quotes, punctuation and units are ignored.
    std::optional<int> column_named(std::initializer_list<std::string_view> wanted) const;
    bool has_names() const { return !names.empty(); }
    // Of the first or second row. It is not a number if that row has none there.
    double first_value(int column, int row = 0) const;
    // Quick, and never too few.
    std::size_t most_rows() const;

    // Returns how many there are, which may be fewer.
    std::size_t keep_first_rows(std::size_t count);

    // The chosen columns of each row, less `origin`. A missing value is not a number.
    Result<std::vector<float>> read(std::span<const int> columns, std::span<const double> origin,
                                    const Progress& progress = {}) const;

    std::vector<std::string> names;
    std::string_view rows;
    bool is_in_feet = false;  // Its header says so.

private:
    using Fields = std::vector<std::string_view>;

    void split(std::string_view line, Fields& out) const;
    std::optional<double> number_in(std::string_view field) const;
    void name_columns(std::string_view header, std::size_t count);
    Result<> read_part(std::string_view part, std::span<const int> columns,
                       std::span<const double> origin, std::vector<float>& out) const;

    std::string_view whole_;
    char separator_ = ' ';  // A space stands for any number of spaces and tabs.
    char decimal_ = '.';
};

}  // namespace tw
