#include "core/io/lsys.h"

#include <set>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/lsystem/grammar.h"
#include "core/params/table.h"
#include "core/params/values.h"

namespace tw {
namespace {

// A name is one of the generator's own, or any parameter's whole key or TreeLib name.
const Param* setting_named(std::string_view name) {
    const std::string lower = name == "ω" ? "axiom" : name == "δ" ? "angle" : lower_case(name);
    for (const Param& param : all_params()) {
        if (param.key == "lsystem." + lower || param.key == lower ||
            (name.starts_with("TL_") && param.alias == name))
            return param.key == "lsystem.rules" ? nullptr : &param;
    }
    return nullptr;
}

Result<> apply(const Param& param, std::string_view whole, std::string_view line, std::size_t start,
               const Path& folder, Document& document) {
    if (param.key == "generator") return fail("a grammar cannot choose another generator");
    std::string text(trimmed(line.substr(start)));
    // A colour starts with the sign that otherwise starts a comment.
    const std::string_view rest = trimmed(whole.substr(start));
    if (param.type == Type::colour && rest.starts_with('#'))
        text = fmt::format("#{}", lsystem::without_comment(rest.substr(1)));
    if (param.type == Type::file && !text.empty())
        text = (folder / text).lexically_normal().string();
    const Result<Value> value = parse_value(param, text);
    if (!value) return value.error();
    param.set(document, *value);
    return {};
}

// One letter wrong, or two swapped.
bool is_slip_for(std::string_view typed, std::string_view meant) {
    const std::size_t edits = edit_distance(typed, meant);
    return edits == 1 || (edits == 2 && std::ranges::is_permutation(typed, meant));
}

// An unused "name: value" is more likely a misspelt setting than a constant. So is an unused
// "name = value" whose name is nearly a setting's.
Result<> check_constants(const lsystem::Grammar& grammar, std::span<const std::string_view> lines) {
    std::vector<std::string_view> names{"seed"};
    for (const Param& param : all_params()) {
        if (param.generator == Generator::lsystem)
            names.push_back(std::string_view(param.key).substr(param.key.find('.') + 1));
    }
    for (const lsystem::Constant& constant : grammar.constants) {
        if (constant.name == "n" && !constant.is_used)
            return fail(
                "line {}: no rule uses n. If it is the number of steps, write 'iterations: {}'",
                constant.line, constant.value);
        if (constant.is_used) continue;
        const std::string_view nearest = nearest_word(constant.name, names);
        const std::string_view line = lsystem::without_comment(lines[constant.line - 1]);
        const bool is_near = is_slip_for(lower_case(constant.name), nearest);
        if (line.find_first_of(is_near ? ":=" : ":") == std::string_view::npos) continue;
        return fail(
            "line {}: '{:.40}' is not a setting, and no rule uses it. The nearest setting is '{}'",
            constant.line, constant.name, nearest);
    }
    return {};
}

}  // namespace

Result<Document> read_lsys(std::string_view text, const Path& folder) {
    const Result<std::string_view> plain = utf8_text(text);
    if (!plain) return plain.error();
    const std::vector<std::string_view> lines = lines_of(*plain);
    Document document{.generator = Generator::lsystem};
    std::string numbered;  // With a blank for each setting, so that faults name the file's lines.
    std::optional<lsystem::Cursor> axiom;
    std::set<const Param*> given;
    for (int number = 1; const std::string_view whole : lines) {
        const std::string_view line = lsystem::without_comment(whole);
        const std::size_t colon = line.find_first_of(":=");
        const Param* param = colon == std::string_view::npos
                                 ? nullptr
                                 : setting_named(trimmed(line.substr(0, colon)));
        if (param == nullptr) {
            numbered += whole;
            if (!document.lsystem.rules.empty() || !trimmed(whole).empty())
                document.lsystem.rules += fmt::format("{}\n", whole);
        } else if (!given.insert(param).second) {
            return fail("line {}: {} is given twice; keep the one you mean", number, param->key);
        } else if (Result<> applied = apply(*param, whole, line, colon + 1, folder, document);
                   !applied) {
            return fail("line {}: {}", number, applied.error().message);
        } else if (param->key == "lsystem.axiom") {
            axiom = lsystem::Cursor(line, number).part(colon + 1, line.size());
        }
        numbered += '\n';
        ++number;
    }
    document.lsystem.rules = trimmed(document.lsystem.rules);

    Result<lsystem::Grammar> grammar = lsystem::parse_rules(numbered);
    if (!grammar) return grammar.error();
    if (!axiom) return fail("it has no axiom. Add a line such as 'axiom: X'");
    if (const auto word = lsystem::parse_axiom(*axiom, *grammar); !word) return word.error();
    if (Result<> used = check_constants(*grammar, lines); !used) return used.error();
    return document;
}

Result<Document> load_lsys(const Path& path) {
    const Result<std::string> text = read_file(path, kMostPresetBytes);
    if (!text) return text.error();
    Result<Document> document = read_lsys(*text, std::filesystem::absolute(path).parent_path());
    if (!document) return fail("{}: {}", path.string(), document.error().message);
    if (document->name == Document{}.name) document->name = path.stem().string();
    return document;
}

}  // namespace tw
