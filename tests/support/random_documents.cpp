#include "tests/support/random_documents.h"

#include <rapidcheck.h>

#include <nlohmann/json.hpp>
#include "core/document/table/table.h"
#include "core/structure/scan/cylinders.h"
#include "core/structure/scan/stored_wood.h"
#include "tests/support/scratch.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

// From 0 up to just below `count`, however early in the run.
int any_below(std::size_t count) {
    return *rc::gen::resize(100, rc::gen::inRange(0, static_cast<int>(count)));
}

// Hard limits come up often, as that is where faults hide.
double any_number(const Param& param) {
    const double along = any_below(1001) / 1000.;
    const Range range = *rc::gen::element(param.range, param.slider, param.slider);
    return *rc::gen::element(range.min, range.max, std::lerp(range.min, range.max, along),
                             std::lerp(range.min, range.max, along * along * along));
}

void randomise(const Param& param, Document& document) {
    const double number = any_number(param);
    if (param.type == Type::flag) param.set(document, number > 0.5);
    if (param.type == Type::number) param.set(document, static_cast<float>(number));
    if (param.type == Type::vector)
        param.set(document, Vec3(number, any_number(param), any_number(param)));
    if (param.type == Type::list)
        param.set(document, std::vector{*rc::gen::element(20, 40, 999), *rc::gen::element(60, 500),
                                        static_cast<int>(number)});
    if (param.type == Type::curve)
        param.set(document, Curve{{{0, number}, {0.3F, any_number(param)}, {1, 1}}});
    if (param.type == Type::integer || param.type == Type::choice)
        param.set(document, static_cast<int>(std::round(number)));
}

// On a coarse grid around the tree, so that points often coincide or lie in a line.
Vec3 any_place() {
    return {any_below(5) - 2, any_below(6), any_below(3) - 1};
}

Polyline any_line(float scale = 1) {
    Polyline line(2 + any_below(4));
    for (Vec3& point : line) point = any_place() * scale;
    return line;
}

CutDates any_dates() {
    return {static_cast<float>(any_below(8)), static_cast<float>(any_below(3))};
}

void add_any_item(Document& document, std::span<const Stem> stems) {
    const Key stem = stems[any_below(stems.size())].key;
    switch (any_below(9)) {
        case 0:
            document.drawn.push_back({.key = document.drawn.size() + 1,
                                      .kind = static_cast<DrawnKind>(any_below(3)),
                                      .host = stem,
                                      .path = any_line()});
            break;
        case 1:
            document.shapes.push_back({.role = static_cast<ShapeRole>(any_below(11)),
                                       .form = static_cast<ShapeForm>(any_below(7)),
                                       .position = any_place(),
                                       .size = Vec3(1 + any_below(3)),
                                       .when = any_dates(),
                                       .pollards = any_below(2) == 0});
            break;
        case 2:
            document.strokes.push_back({.brush = static_cast<Brush>(any_below(7)),
                                        .path = any_line(),
                                        .when = any_dates()});
            break;
        case 3: document.loops.push_back({.path = any_line(0.2F)}); break;
        case 4:
        case 5:
            if (edit_of(document.edits, stem).changes_nothing())
                document.edits.push_back({.stem = stem,
                                          .keep = *rc::gen::element(0.F, 0.5F, 1.F, 1.F),
                                          .roll = 1,
                                          .when = any_dates()});
            break;
        case 6: document.grove.push_back({any_place(), static_cast<float>(any_below(4))}); break;
        default:
            const int on = any_below(document.layers.size() + 2) - 2;
            const std::span<const LayerGroup> groups = on < 0 ? ready_groups() : ready_pieces();
            document =
                with_group(document, groups[any_below(groups.size())], std::max(on, kTheWood));
    }
}

// Those that shape or clothe a tree, and make it no slower to test.
bool is_of_any_generator(const Param& param) {
    const auto is_under = [&](std::string_view prefix) { return param.key.starts_with(prefix); };
    return std::ranges::any_of(
               std::array{"wood.", "style.", "curves.", "crown.", "lean.", "direction.", "outline.",
                          "scan.size", "scan.thickness", "scan.twigs", "lod.wood_share",
                          "lod.protected", "lod.full_budget", "lod.card_corners"},
               is_under) &&
           !param.key.ends_with("texture_size");
}

}  // namespace

Document any_document(Document document, Stages stages, int most) {
    std::vector<const Param*> rows;
    for (const Param& param : all_params()) {
        const bool counts =
            stages == stage::kAll || (param.belongs_to(document) && param.key != "generator");
        if ((param.stages & stages) != 0 && counts && !param.key.ends_with("resolution"))
            rows.push_back(&param);
    }
    for (int left = *rc::gen::inRange(1, most + 1); left > 0; --left)
        randomise(**rc::gen::elementOf(rows), document);
    return document;
}

Document any_tree_of(Document document) {
    const Generator generator = document.generator;
    const int percent = *rc::gen::element(3, 10, 10, 30, 100);
    for (const Param& param : all_params()) {
        if (any_below(100) < percent) randomise(param, document);
    }
    document.generator = generator;
    return document;
}

Document any_recipe() {
    const std::array<Settings, 7> starts{
        {{"Levels=2"},
         {"Levels=3", "1Branches=5", "2Branches=3"},
         {"generator=climber", "climber.age=3"},
         {"generator=trunkless", "trunkless.stems=3"},
         {"generator=growth", "growth.age=5"},
         {"generator=growth", "growth.architecture=on", "growth.age=9"},
         {"generator=lsystem", "lsystem.axiom=FA", "lsystem.rules=A -> F[&A~]/[&A~]",
          "lsystem.iterations=3"}}};
    Document document = with(sapling(starts.at(any_below(starts.size()))),
                             {"lod.budgets=500,60", "lod.texture_size=128", "lod.billboard_size=16",
                              "lod.bones=6", "wood.texture_size=128"});
    document.seed = any_below(1000);
    const TreePtr plain = built(document, BuildGoal::geometry);
    if (!document.is_climber() && any_below(6) == 0)
        document.scan = {.wood = scan::as_stored(must(scan::wood_of(scan::cylinders_of(
                             *built(sapling({"Levels=2", fmt::format("seed={}", any_below(50))}),
                                    BuildGoal::geometry)
                                  ->skeleton)))),
                         .has_cut_ends = any_below(3) == 0};
    if (document.is_climber() || any_below(6) == 0)
        document.shapes.push_back(
            {.role = document.is_climber() ? ShapeRole::support : ShapeRole::ground,
             .form = static_cast<ShapeForm>(any_below(7)),
             .position = any_place() / 2.F,
             .size = Vec3(2)});
    for (int left = 1 + any_below(4); left > 0; --left)
        add_any_item(document, plain->skeleton->stems);

    for (const ListOf<Document>& list : document_table().lists) {
        for (std::size_t item = 0; item < list.size(document); ++item) {
            for (const Param& row : list.item_rows) {
                if (row.key != "on" && row.key != "resolution" && any_below(8) == 0)
                    randomise(list.row_at(row, item), document);
            }
        }
    }
    document.wood.fused = any_below(3) == 0;
    for (const Param& param : all_params()) {
        if (is_of_any_generator(param) && any_below(25) == 0) randomise(param, document);
    }
    return document;
}

std::string any_old_preset() {
    using nlohmann::json;
    const std::array kFixtures{"format1_weber_penn", "format2_layered", "format2_layers",
                               "format2_plain",      "format2_wood",    "format2_games"};
    const std::array kOrgans{"leafy_shoot", "needled_shoot", "frond", "flower", "fruit", "cone"};
    json preset = json::parse(
        must(read_file(source_path(fmt::format("tests/fixtures/{}.json",
                                               kFixtures.at(any_below(kFixtures.size())))),
                       1U << 20U)));
    const auto vary = [](json& section) {
        for (json& value : section) {
            if (any_below(8) > 0) continue;
            if (value.is_number_float()) value = value.get<double>() * any_below(5) / 2;
            if (value.is_number_integer()) value = value.get<int>() * any_below(4) / 2;
            if (value.is_boolean()) value = !value.get<bool>();
        }
    };
    vary(preset["leaf"]);
    for (std::size_t layer = 0; preset.contains("layers") && layer < preset["layers"].size();
         ++layer) {
        vary(preset["layers"][layer]);
        if (any_below(3) == 0)
            preset["layers"][layer]["organ"] = kOrgans.at(any_below(kOrgans.size()));
    }
    preset.merge_patch(
        {{"seed", any_below(1000)},
         {"weber_penn", {{"level_count", 2}, {"scale", 3}, {"scale_variation", 0}}},
         {"bark", {{"resolution", 64}}},
         {"leaf", {{"resolution", 64}}},
         {"lod", {{"budgets", {500, 60}}, {"texture_size", 128}, {"billboard_size", 16}}}});
    if (preset.contains("wood")) preset["wood"]["texture_size"] = 128;
    return preset.dump();
}

ExportChoices any_export() {
    ExportChoices choices{
        *rc::gen::resize(100, rc::gen::element(Format::glb, Format::gltf, Format::fbx, Format::obj,
                                               Format::ply, Format::usda, Format::usdz))};
    choices.options.lod = *rc::gen::element<std::optional<int>>(std::nullopt, 0, 1, 3);
    for (const ExportRow& row : export_rows()) {
        // These two make slow work of a small tree, and have tests of their own.
        if (row.key == "solid" || row.key == "texture-size") continue;
        if (row.type == Type::flag) row.set(choices, *rc::gen::arbitrary<bool>());
        if (row.type == Type::choice) row.set(choices, any_below(row.choices.size()));
    }
    return choices;
}

}  // namespace tw::test
