// A format with its options. One table of them drives the dialog, the flags and the settings.
#pragma once

#include "core/base/params/table_of.h"
#include "core/export/formats.h"
#include "core/export/options.h"

namespace tw {

// Which options have an effect depends on the format.
struct ExportChoices {
    Format format = Format::glb;
    ExportOptions options;

    bool operator==(const ExportChoices&) const = default;
};

using ExportRow = ParamOf<ExportChoices>;

// Everything but the LOD, whose choices depend on the tree. The target comes first.
std::span<const ExportRow> export_rows();

// Those from this one on are for games, and the dialog folds them away.
inline constexpr std::string_view kFirstGameRow = "skip-full";

// The format and options that suit an engine, in place of all others.
ExportChoices choices_for(Target target);

// A number, "billboard", or "all", which gives none.
Result<std::optional<int>> parse_lod(std::string_view text, const Document& document);

// With the defaults in place of whatever the format has no use for.
ExportOptions in_force(const ExportOptions& options, Format format);

}  // namespace tw
