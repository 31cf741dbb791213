// treewright fit
#include "core/pipeline/fit.h"
#include "app/cli/commands.h"
#include "core/base/params/values.h"
#include "core/document/table/table.h"
#include "core/files/trees/preset.h"

namespace tw::cli {
namespace {

Result<FitTarget> parse_target(std::string_view text) {
    const std::size_t equals = text.find('=');
    const std::size_t dots = text.find("..");
    if (dots == std::string_view::npos || equals > dots)
        return fail("--figure '{:.60}' is not of the form NAME=LOW..HIGH", text);
    const std::span<const Figure> figures = all_figures();
    const auto figure = std::ranges::find(figures, text.substr(0, equals), &Figure::name);
    if (figure == figures.end()) {
        std::vector<std::string_view> names;
        for (const Figure& known : figures) names.push_back(known.name);
        return fail("there is no figure '{:.60}'. There are {}", text.substr(0, equals),
                    fmt::join(names, ", "));
    }
    const ParamSpec end{.key = fmt::format("--figure {}", figure->name), .range = {0, 1e9}};
    const Result<Value> low = parse_value(end, text.substr(equals + 1, dots - equals - 1));
    const Result<Value> high = parse_value(end, text.substr(dots + 2));
    if (!low || !high) return low ? high.error() : low.error();
    if (as_number(*low) > as_number(*high))
        return fail("--figure '{:.60}' has its high end first", text);
    return FitTarget{&*figure, {as_number(*low), as_number(*high)}};
}

// Without any of the user's, they are those of scanned broadleaves.
Result<std::vector<FitTarget>> chosen_targets(const Options& options) {
    std::vector<FitTarget> targets;
    for (const Figure& figure : all_figures()) {
        if (figure.scanned && (options.as_scanned || options.figures.empty()))
            targets.push_back({&figure, *figure.scanned});
    }
    for (const std::string& text : options.figures) {
        const Result<FitTarget> target = parse_target(text);
        if (!target) return target.error();
        std::erase_if(targets,
                      [&](const FitTarget& other) { return other.figure == target->figure; });
        targets.push_back(*target);
    }
    return targets;
}

Result<std::vector<Param>> chosen_unknowns(const Options& options, const Document& document) {
    if (options.output.empty()) return std::vector<Param>();
    if (options.unknowns.empty()) return usual_unknowns(document);
    if (options.unknowns.size() > kMostUnknowns)
        return fail("--vary is past the limit of {} parameters", kMostUnknowns);
    std::vector<Param> unknowns;
    for (const std::string& name : options.unknowns) {
        const Result<Param> param = document_table().find(name, document, Lookup::typed);
        if (!param) return param.error();
        if ((param->type != Type::number && param->type != Type::integer) ||
            !param->belongs_to(document))
            return fail("--vary {}: it is no number of this tree's", param->key);
        if (std::holds_alternative<Inherit>(param->get(document)))
            return fail("--vary {}: give it a value with --set first", param->key);
        unknowns.push_back(*param);
    }
    return unknowns;
}

}  // namespace

Result<> run_fit(const Options& options, const Console& console) {
    if (!options.output.empty() && !options.output.ends_with(".json"))
        return fail("{}: a fitted species is written as .json", options.output);
    const Result<Document> document = chosen_document(options, console);
    if (!document) return document.error();
    const Result<std::vector<FitTarget>> targets = chosen_targets(options);
    if (!targets) return targets.error();
    const Result<std::vector<Param>> unknowns = chosen_unknowns(options, *document);
    if (!unknowns) return unknowns.error();
    const Result<Fit> fit = fit_species(*document, *targets, *unknowns);
    if (!fit) return fail("{}: {}", options.tree, fit.error().message);

    for (const Param& unknown : *unknowns)
        console.out << fmt::format("{}={:g}, from {:g}\n", unknown.key,
                                   as_number(unknown.get(fit->document)),
                                   as_number(unknown.get(*document)));
    for (std::size_t index = 0; const auto& [figure, wanted] : *targets) {
        const Range found = fit->found[index++];
        console.out << fmt::format(
            "{:<14} {:.5g} to {:.5g}, {} {:g} to {:g}\n", figure->name, found.min, found.max,
            found.min >= wanted.min && found.max <= wanted.max ? "within" : "NOT within",
            wanted.min, wanted.max);
    }
    return options.output.empty() ? Result<>() : save_preset(fit->document, options.output);
}

}  // namespace tw::cli
