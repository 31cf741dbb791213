#include "core/files/scans/text_table.h"

#include <fast_float/fast_float.h>

#include "core/base/jobs.h"
#include "core/base/text.h"

namespace tw {
namespace {

constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

bool ends_line(char letter) {
    return letter == '\n' || letter == '\r';
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line(text.begin(), std::ranges::find_if(text, ends_line));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

bool is_comment(std::string_view field) {
    return field.starts_with('#') || field.starts_with("//") || field.starts_with('%');
}

// A comma is a decimal one where something else parts the numbers.
std::pair<char, char> marks_of(std::string_view row) {
    const auto has = [&](std::string_view part) {
        return row.find(part) != std::string_view::npos;
    };
    const char decimal = has(",") && !has(".") ? ',' : '.';
    if (has(";")) return {';', decimal};
    if (has(", ") || has(",\t") || (has(",") && !has(" ") && !has("\t"))) return {',', '.'};
    if (has(",") && has(".")) return {',', '.'};
    return {has("\t") && !has(" ") ? '\t' : ' ', decimal};
}

std::string plain_name(std::string_view name) {
    std::string plain = lower_case(name.substr(0, name.find_first_of("([")));
    if (plain.ends_with("_ft") || plain.ends_with(" ft")) plain.resize(plain.size() - 3);
    std::erase_if(plain, [](unsigned char letter) { return std::isalnum(letter) == 0; });
    return plain;
}

bool has_word(std::string_view text, std::initializer_list<std::string_view> wanted) {
    std::string words = lower_case(text);
    std::ranges::replace_if(
        words, [](unsigned char letter) { return std::isalpha(letter) == 0; }, ' ');
    words = ' ' + words + ' ';
    return std::ranges::any_of(wanted, [&](std::string_view word) {
        return words.find(fmt::format(" {} ", word)) != std::string::npos;
    });
}

bool has_feet(std::string_view text) {
    return has_word(text, {"ft", "feet", "usft", "ftus"});
}

bool has_metres(std::string_view text) {
    return has_word(text, {"m", "metres", "meters"});
}

bool has_units(std::string_view line) {
    if (std::ranges::none_of(line, [](unsigned char letter) { return std::isalpha(letter) != 0; }))
        return true;
    return (has_metres(line) || has_feet(line)) && !has_word(line, {"x", "easting", "radius"});
}

}  // namespace

void TextTable::split(std::string_view line, Fields& out) const {
    out.clear();
    const bool by_blanks = separator_ == ' ';
    for (std::size_t at = 0; at < line.size(); ++at) {
        while (at < line.size() && is_blank(line[at]) && (by_blanks || line[at] != separator_))
            ++at;
        const std::size_t start = at;
        for (bool is_quoted = false; at < line.size(); ++at) {
            is_quoted = is_quoted != (line[at] == '"');
            if (!is_quoted && (by_blanks ? is_blank(line[at]) : line[at] == separator_)) break;
        }
        std::string_view field = line.substr(start, at - start);
        while (!field.empty() && (is_blank(field.back()) || field.back() == '"'))
            field.remove_suffix(1);
        if (field.starts_with('"')) field.remove_prefix(1);
        if (at > start || !by_blanks) out.push_back(field);
    }
    while (!out.empty() && out.back().empty()) out.pop_back();
}

std::optional<double> TextTable::number_in(std::string_view field) const {
    if (field == "NA") return kMissing;
    if (field.starts_with('+')) field.remove_prefix(1);
    double number = 0;
    const char* const end = field.data() + field.size();
    // A row of whole numbers does not tell which mark the others have.
    for (const char mark : {decimal_, decimal_ == '.' ? ',' : '.'}) {
        const auto [reached, error] = fast_float::from_chars_advanced(
            std::to_address(field.begin()), end, number,
            fast_float::parse_options(fast_float::chars_format::general, mark));
        if (error == std::errc() && reached == end) return number;
    }
    return std::nullopt;
}

void TextTable::name_columns(std::string_view header, std::size_t count) {
    TextTable own;
    own.separator_ = header.find(';') != std::string_view::npos    ? ';'
                     : header.find('\t') != std::string_view::npos ? '\t'
                     : header.find(',') != std::string_view::npos  ? ','
                                                                   : ' ';
    Fields fields;
    own.split(header.substr(std::min(header.find_first_not_of("#/% "), header.size())), fields);
    for (const std::string_view field : fields) {
        const std::string name = plain_name(field);
        // TreeQSM gives three columns one name.
        if (name == "startpoint" || name == "axisdirection") {
            for (const char axis : {'x', 'y', 'z'})
                names.push_back(name.substr(0, name[0] == 's' ? 5 : 4) + axis);
        } else if (!field.starts_with('(') && !field.starts_with('[')) {
            names.push_back(name);
        }
    }
    // R does not name its column of rows' names.
    if (names.size() + 1 == count && header.starts_with('"')) names.insert(names.begin(), "");
    if (names.size() < 3) names.clear();
}

Result<TextTable> TextTable::open(std::string_view bytes, std::size_t start) {
    constexpr std::size_t kLongestHeader = 65536;
    const Result<std::string_view> text = utf8_text(bytes.substr(start));
    if (!text) return text.error();
    TextTable table;
    table.whole_ = bytes;
    std::string_view header;
    Fields fields;
    for (std::string_view rest = text->substr(0, kLongestHeader); !rest.empty();) {
        const std::string_view line = take_line(rest);
        std::tie(table.separator_, table.decimal_) = marks_of(trimmed(line));
        table.split(line, fields);
        const auto numbers = std::ranges::count_if(
            fields, [&](std::string_view field) { return table.number_in(field).has_value(); });
        if (numbers >= 3 && 2 * numbers >= std::ssize(fields) && !is_comment(fields[0])) {
            table.rows = text->substr(line.data() - text->data());
            table.name_columns(header, fields.size());
            const std::string_view above = text->substr(0, line.data() - text->data());
            table.is_in_feet = has_feet(above) && !has_metres(above);
            return table;
        }
        // A row of units may come between the names and the numbers.
        if (numbers < std::ssize(fields) && (header.empty() || !has_units(line))) header = line;
    }
    return fail("it has no row of three numbers");
}

std::optional<int> TextTable::column_named(std::initializer_list<std::string_view> wanted) const {
    for (const std::string_view name : wanted) {
        if (const auto found = std::ranges::find(names, name); found != names.end())
            return static_cast<int>(found - names.begin());
    }
    return std::nullopt;
}

double TextTable::first_value(int column, int row) const {
    Fields fields;
    std::string_view rest = rows;
    for (; row >= 0; row -= fields.empty() && !rest.empty() ? 0 : 1) split(take_line(rest), fields);
    return column < std::ssize(fields) ? number_in(fields[column]).value_or(kMissing) : kMissing;
}

std::size_t TextTable::most_rows() const {
    const auto feeds = std::ranges::count(rows, '\n');
    return (feeds > 0 ? feeds : std::ranges::count(rows, '\r')) +
           (rows.empty() || ends_line(rows.back()) ? 0 : 1);
}

std::size_t TextTable::keep_first_rows(std::size_t count) {
    std::string_view rest = rows;
    std::size_t found = 0;
    while (found < count && !rest.empty()) found += trimmed(take_line(rest)).empty() ? 0 : 1;
    rows.remove_suffix(rest.size());
    return found;
}

Result<> TextTable::read_part(std::string_view part, std::span<const int> columns,
                              std::span<const double> origin, std::vector<float>& out) const {
    Fields fields;
    while (!part.empty()) {
        const std::string_view line = take_line(part);
        split(line, fields);
        // A PTS file gives the count of each scan's points on a line of its own.
        if (fields.empty() || is_comment(fields[0]) || (fields.size() == 1 && number_in(fields[0])))
            continue;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const bool is_there = columns[i] < std::ssize(fields);
            const std::optional<double> number =
                is_there ? number_in(fields[columns[i]]) : std::nullopt;
            if (!number) {
                const std::size_t line_number =
                    lines_of(whole_.substr(0, line.data() + 1 - whole_.data())).size();
                return is_there ? fail("line {}, column {}: '{:.40}' is not a number", line_number,
                                       columns[i] + 1, fields[columns[i]])
                                : fail("line {} has no column {}", line_number, columns[i] + 1);
            }
            out.push_back(static_cast<float>(*number - (i < origin.size() ? origin[i] : 0)));
        }
    }
    return {};
}

Result<std::vector<float>> TextTable::read(std::span<const int> columns,
                                           std::span<const double> origin,
                                           const Progress& progress) const {
    constexpr std::size_t kBytesAPart = 1U << 20U;
    const std::size_t count = chunk_count(rows.size(), kBytesAPart);
    std::vector<std::vector<float>> parts(count);
    std::vector<Result<>> outcomes(count);
    std::atomic<std::size_t> first_bad = count;
    const auto line_end = [&](std::size_t from) {
        return from == 0 ? rows.begin() : std::find_if(rows.begin() + from, rows.end(), ends_line);
    };
    for_each_chunk(rows.size(), kBytesAPart, [&](Chunk chunk) {
        if (progress.cancelled() || chunk.index > first_bad) return;
        outcomes[chunk.index] = read_part({line_end(chunk.begin), line_end(chunk.end)}, columns,
                                          origin, parts[chunk.index]);
        if (!outcomes[chunk.index]) first_bad = chunk.index;
        progress.advance(1. / static_cast<double>(count));
    });
    std::size_t size = 0;
    for (std::size_t part = 0; part < count; ++part) {
        if (!outcomes[part]) return outcomes[part].error();
        size += parts[part].size();
    }
    std::vector<float> all;
    all.reserve(size);
    for (std::vector<float>& part : parts) {
        all.insert(all.end(), part.begin(), part.end());
        part = std::vector<float>();
    }
    return all;
}

}  // namespace tw
