#include "core/files/grammars/lsys.h"

#include <set>

#include "core/base/limits.h"
#include "core/base/params/values.h"
#include "core/base/text.h"
#include "core/document/grammar/advice.h"
#include "core/document/migrations.h"
#include "core/document/table/table.h"
#include "core/files/grammars/lsys_dialects.h"
#include "core/files/grammars/lsys_settings.h"

namespace tw {
namespace {

using lsystem::NamedValue;
using lsystem::split_name;

// Takes the settings out of the file, and leaves the rules. Those with format 1's names go first;
// any other line is a setting only if the grammar has no use for it.
class LsysReader {
public:
    LsysReader(std::span<const LsysLine> lines, Warnings& warnings)
        : source_(lines), is_taken_(lines.size()), warnings_(warnings) {
        for (const LsysLine& line : lines) {
            lines_.push_back(line.text);
            code_.push_back(line.code);
        }
    }

    Result<Document> read(const Path& holder) {
        // With a blank for each setting, so that faults name the file's lines.
        std::string numbered;
        for (std::size_t line = 0; line < lines_.size(); ++line) {
            take(line, lsys_setting(split_name(code_[line]).name));
            numbered += fmt::format("{}\n", is_taken_[line] ? "" : code_[line]);
        }
        Result<lsystem::Grammar> grammar = lsystem::parse_rules(numbered, &strays_);
        if (!grammar) return first_cause(grammar.error());
        if (Result<> taken = take_strays(*grammar); !taken) return taken.error();
        if (Result<> read = read_axiom(*grammar); !read) return first_cause(read.error());

        const std::vector<lsystem::Constant> constants = grammar->constants;
        for (const lsystem::Constant& constant : constants) take_constant(constant);
        take_guesses();
        Document document = format_2_defaults();
        document.generator = Generator::lsystem;
        if (Result<> applied = apply_settings(holder, *grammar, document); !applied)
            return applied.error();
        for (std::size_t index = 0; index < constants.size(); ++index) {
            const std::size_t line = constants[index].line - 1;
            if (constants[index].is_used || is_taken_[line]) continue;
            is_taken_[line] = grammar->constants[index].is_used;  // By a setting alone.
            if (Result<> meant = check_unused(line, constants[index]); !meant)
                return at(line, meant.error());
        }
        if (Result<> meant = warn_of_unknown(); !meant) return meant.error();
        document.lsystem.rules = remaining_text();
        return document;
    }

private:
    struct Setting {
        const Param* param;
        std::size_t line;
        std::size_t begin;  // Of its value, in the line.
        std::size_t end;
    };

    static Error at(std::size_t line, const Error& error) {
        return fail("line {}: {}", line + 1, error.message);
    }

    bool take(std::size_t line, const Param* param, std::optional<std::size_t> begin = {}) {
        if (param == nullptr) return false;
        settings_.push_back({param, line, begin.value_or(split_name(code_[line]).value_offset),
                             code_[line].size()});
        is_taken_[line] = true;
        return true;
    }

    // A constant with a fault is not defined, and it is the fault that needs mending.
    Error first_cause(const Error& error) const {
        for (const lsystem::StrayLine& stray : strays_) {
            const std::string name = split_name(code_[stray.number - 1]).name;
            if (lower_case(error.message).find(fmt::format("'{}' is not a parameter", name)) !=
                std::string::npos)
                return stray.fault;
        }
        return error;
    }

    const Setting* setting_of(const Param& param) const {
        const auto found = std::ranges::find(settings_, &param, &Setting::param);
        return found == settings_.end() ? nullptr : &*found;
    }

    const Setting* axiom() const { return setting_of(param_at("lsystem.axiom")); }

    // Whether it is another program's setting, and not a rule with a fault.
    bool is_foreign_setting(std::size_t line) const {
        const NamedValue named = split_name(code_[line]);
        const std::string_view value = code_[line].substr(named.value_offset);
        const bool has_turtle_commands = value.find('F') != std::string_view::npos &&
                                         value.find_first_of("[+-") != std::string_view::npos;
        const bool is_symbol =
            named.name.size() == 1 && value.find_first_of("Ff[") != std::string_view::npos;
        return could_name_setting(named.name) && !is_symbol &&
               (!has_turtle_commands || lsystem::is_prose(value));
    }

    // False if the line is of no use as a setting.
    bool take_stray(std::size_t line) {
        const std::string start = lower_case(trimmed(code_[line]));
        const NamedValue named = split_name(code_[line]);
        const std::string first = start.substr(0, start.find_first_of(" \t"));
        if (is_lsys_decoration(named.name.empty() ? start : named.name)) {
            is_taken_[line] = true;
            return true;
        }
        if (named.name.empty() && (first == "axiom" || first == "premise"))
            return take(line, lsys_setting("axiom"),
                        lower_case(code_[line]).find(first) + first.size());
        if (take(line, lsys_synonym(named.name))) return true;
        if (!is_foreign_setting(line)) return false;
        unknown_.push_back(line);
        return true;
    }

    bool is_title(std::size_t line) const {
        const auto is_blank = [](std::string_view code) { return trimmed(code).empty(); };
        return lsystem::is_prose(code_[line]) && split_name(code_[line]).name.empty() &&
               std::ranges::all_of(std::span(code_).first(line), is_blank);
    }

    Result<> take_strays(const lsystem::Grammar& grammar) {
        std::vector<lsystem::StrayLine> left;
        for (const lsystem::StrayLine& stray : strays_) {
            const std::size_t line = stray.number - 1;
            const NamedValue named = split_name(code_[line]);
            constexpr std::array<std::string_view, 5> kBlocks{"start", "end", "starteach",
                                                              "endeach", "define"};
            if (std::ranges::count(kBlocks, named.name) > 0 &&
                trimmed(code_[line].substr(named.value_offset)).starts_with('{'))
                return at(line, fail("cpfg's blocks of C are not supported"));
            if (!take_stray(line)) left.push_back(stray);
        }
        if (!left.empty() && is_title(left[0].number - 1) &&
            (axiom() != nullptr || left.size() > 1)) {
            warnings_.push_back(fmt::format("line {}: '{:.40}' is taken for a title, and ignored",
                                            left[0].number, trimmed(code_[left[0].number - 1])));
            is_taken_[left[0].number - 1] = true;
            left.erase(left.begin());
        }
        if (left.empty()) return {};
        // The book sets the axiom on a line of its own, above the rules.
        const std::size_t line = left[0].number - 1;
        const bool is_above = !grammar.rules.empty() && left[0].number < grammar.rules[0].line;
        const bool is_bare = is_above && axiom() == nullptr && split_name(code_[line]).name.empty();
        if (!is_bare) return left[0].fault;
        if (left.size() > 1 && left[1].number < grammar.rules[0].line &&
            split_name(code_[left[1].number - 1]).name.empty())
            return fail(
                "line {} or line {} could be the axiom. Start one with 'axiom:', and the other "
                "with #",
                left[0].number, left[1].number);
        take(line, lsys_setting("axiom"), 0);
        return left.size() > 1 ? left[1].fault : Result<>();
    }

    Result<> read_axiom(lsystem::Grammar& grammar) {
        const Setting* setting = axiom();
        if (setting == nullptr) return fail("it has no axiom. Add a line such as 'axiom: X'");
        const std::string_view code = code_[setting->line];
        const std::string_view comment =
            lines_[setting->line].substr(code.find_last_not_of(" \t") + 1);
        Warnings cut;
        lsystem::advise_on_comment(trimmed(code), comment, cut);
        const auto word =
            lsystem::parse_axiom(lsystem::Cursor(code, static_cast<int>(setting->line) + 1)
                                     .part(setting->begin, setting->end),
                                 grammar);
        if (!word) return fail("{}{}", word.error().message, cut.empty() ? "" : ". " + cut[0]);
        add_new(warnings_, cut);
        return {};
    }

    // Format 1 ignored "generations = 5", so that counts only in a file that it refused.
    void take_constant(const lsystem::Constant& constant) {
        const std::size_t line = constant.line - 1;
        const NamedValue named = split_name(code_[line]);
        const bool is_shared = source_[line].is_shared;
        const Param* param = lsys_synonym(named.name);
        if (param != nullptr && param->key == "lsystem.axiom") param = nullptr;
        if (constant.is_used) {
            // In "n=5, delta=20", it is a setting as well.
            if (is_shared && take(line, param)) is_taken_[line] = false;
        } else if (named.separator == ':' && is_lsys_decoration(named.name)) {
            is_taken_[line] = true;
        } else if (param == nullptr) {
            if (is_shared || named.separator == ':') unknown_.push_back(line);
        } else if (!strays_.empty() || is_shared || named.separator == ':' ||
                   constant.name == "n") {
            take(line, param);
        } else {
            warnings_.push_back(
                fmt::format("line {}: '{}' is a constant. To set {}, write '{}: {}'", constant.line,
                            constant.name, param->key, constant.name, constant.value));
        }
    }

    std::string_view name_as_written(std::size_t line) const {
        return trimmed(code_[line].substr(0, split_name(code_[line]).value_offset - 1));
    }

    // A guess never displaces a setting that is sure.
    void take_guesses() {
        std::ranges::sort(unknown_);
        std::erase_if(unknown_, [&](std::size_t line) {
            const Param* param = lsys_guess(split_name(code_[line]).name);
            if (param == nullptr || setting_of(*param) != nullptr) return false;
            warnings_.push_back(
                fmt::format("line {}: '{}' is not a setting here, and is taken for {}", line + 1,
                            name_as_written(line), param->key));
            return take(line, param);
        });
    }

    Result<> check_spelling(const std::string& name) const {
        const Param* meant = misspelt_setting(name);
        if (meant == nullptr || setting_of(*meant) != nullptr) return {};
        const std::string_view key = meant->key;
        return fail("'{:.40}' is not a setting, and no rule uses it. The nearest setting is '{}'",
                    name,
                    name.find('.') == std::string::npos ? key.substr(key.find('.') + 1) : key);
    }

    Result<> check_unused(std::size_t line, const lsystem::Constant& constant) const {
        if (is_taken_[line]) return {};
        if (constant.name == "n")
            return fail("no rule uses n. If it is the number of steps, write 'iterations: {}'",
                        constant.value);
        return split_name(code_[line]).separator == 0 ? Result<>()
                                                      : check_spelling(lower_case(constant.name));
    }

    Result<> warn_of_unknown() {
        for (const std::size_t line : unknown_) {
            if (is_taken_[line]) continue;
            if (Result<> meant = check_spelling(split_name(code_[line]).name); !meant)
                return at(line, meant.error());
            warnings_.push_back(fmt::format("line {}: '{}' is not a setting here, and is ignored",
                                            line + 1, name_as_written(line)));
            is_taken_[line] = true;
        }
        return {};
    }

    Result<> apply_settings(const Path& holder, lsystem::Grammar& grammar, Document& document) {
        std::ranges::stable_sort(settings_, {}, &Setting::line);
        std::set<const Param*> given;
        for (const auto& [param, line, begin, end] : settings_) {
            if (!given.insert(param).second)
                return at(line, fail("{} is given twice; keep the one you mean", param->key));
            std::string_view text = trimmed(code_[line].substr(begin, end - begin));
            // A colour starts with the sign that otherwise starts a comment.
            if (const std::string_view raw = trimmed(lines_[line].substr(begin));
                param->type == Type::colour && raw.starts_with('#'))
                text = trimmed(raw.substr(0, std::min(raw.find('#', 1), raw.find("/*"))));
            const Result<Value> value = lsys_value(*param, text, holder, grammar);
            if (!value) return at(line, value.error());
            param->set(document, *value);
            warn_if_unread(*param, document, warnings_);
        }
        return {};
    }

    std::string remaining_text() const {
        std::string rules;
        for (std::size_t line = 0; line < lines_.size(); ++line) {
            std::string kept(lines_[line]);
            if (is_taken_[line]) {
                // Its comment goes with it, unless that runs on to another line.
                const std::size_t open = kept.rfind("/*");
                const bool opens = open != std::string::npos && open < kept.find('#') &&
                                   kept.find("*/", open) == std::string::npos;
                const bool closes = kept.find("*/") <
                                    std::min(kept.find("/*"), code_[line].find_first_not_of(" \t"));
                if (!opens && !closes) continue;
                for (std::size_t i = 0; i < kept.size(); ++i)
                    kept[i] = code_[line][i] == ' ' ? kept[i] : ' ';
            }
            rules += kept + '\n';
        }
        return std::string(trimmed(rules));
    }

    std::span<const LsysLine> source_;
    std::vector<std::string_view> lines_;
    std::vector<std::string_view> code_;
    std::vector<bool> is_taken_;  // Out of the rules.
    std::vector<lsystem::StrayLine> strays_;
    std::vector<Setting> settings_;
    std::vector<std::size_t> unknown_;  // The lines that set what we have no name for.
    Warnings& warnings_;
};

}  // namespace

Result<Document> read_lsys(std::string_view text, const Path& holder, Warnings& warnings) {
    const Result<std::string_view> plain = utf8_text(text);
    if (!plain) return plain.error();
    const Result<std::vector<LsysLine>> lines = in_our_notation(*plain, warnings);
    if (!lines) return lines.error();
    Warnings own;
    Result<Document> document = LsysReader(*lines, own).read(holder);
    if (!document) return Error{with_places_in_file(document.error().message, *lines)};
    for (const std::string& warning : own) warnings.push_back(with_places_in_file(warning, *lines));
    return document;
}

Result<Document> load_lsys(const Path& path, Warnings& warnings) {
    const Result<std::string> text = read_file(path, kMostPresetBytes);
    if (!text) return text.error();
    Warnings own;
    Result<Document> document = read_lsys(*text, path, own);
    if (!document) return fail("{}: {}", path.string(), document.error().message);
    for (const std::string& warning : own)
        warnings.push_back(fmt::format("{}: {}", path.string(), warning));
    if (document->name == Document{}.name) document->name = path.stem().string();
    return document;
}

}  // namespace tw
