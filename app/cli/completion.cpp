#include "app/cli/completion.h"

#include "core/base/text.h"
#include "core/document/table/table.h"
#include "core/files/trees/library.h"

namespace tw::cli {
namespace {

using Words = std::vector<std::string>;

constexpr const char* kFileNames = ":files";

Words settings_for(std::string_view word) {
    Words found;
    const std::size_t equals = word.find('=');
    if (equals == std::string_view::npos) {
        for (const Param& param : all_params()) {
            found.push_back(param.key + '=');
            if (!param.alias.empty() && !word.empty()) found.push_back(param.alias + '=');
        }
        return found;
    }
    const std::string start(word.substr(0, equals + 1));
    const Result<Param> param = document_table().find(word.substr(0, equals), {});
    if (!param) return found;
    if (param->type == Type::flag) return {start + "on", start + "off"};
    for (const Choice& choice : param->choices) found.push_back(start + std::string(choice.name));
    return found;
}

// A type's name lists its choices, as in "N|billboard|all". Capitals stand for a value.
Words values_for(const CLI::Option& option, std::string_view word) {
    if (option.check_name("--set")) return settings_for(word);
    if (option.get_type_name().starts_with("FILE")) return {kFileNames};
    Words found;
    std::istringstream names(option.get_type_name());
    for (std::string name; std::getline(names, name, '|');) {
        if (name == lower_case(name)) found.push_back(name);
    }
    return found;
}

Words candidates(const CLI::App& root, std::span<const std::string> before, std::string_view word) {
    const CLI::App* command = &root;
    Words found;
    for (const CLI::App* sub : root.get_subcommands({})) {
        if (before.empty()) found.push_back(sub->get_name());
        if (std::ranges::count(before, sub->get_name()) > 0) command = sub;
    }
    if (!before.empty() && before.back().starts_with('-')) {
        const CLI::Option* option = command->get_option_no_throw(before.back());
        if (option != nullptr && option->get_items_expected_max() > 0)
            return values_for(*option, word);
    }
    if (word.starts_with('-')) {
        for (const CLI::Option* option : command->get_options()) {
            for (const std::string& name : option->get_lnames()) found.push_back("--" + name);
        }
    } else if (command->get_option_no_throw("tree") != nullptr) {
        for (const Preset& preset : built_in_presets()) found.emplace_back(preset.id);
        found.emplace_back(kFileNames);
    }
    return found;
}

}  // namespace

std::string completions(const CLI::App& root, std::span<const std::string> words) {
    if (words.empty()) return {};
    std::string lines;
    for (const std::string& found : candidates(root, words.first(words.size() - 1), words.back())) {
        if (found == kFileNames || found.starts_with(words.back())) lines += found + '\n';
    }
    return lines;
}

}  // namespace tw::cli
