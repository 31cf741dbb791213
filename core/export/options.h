// The choices of an export. One table drives the dialog, the flags and the settings.
#pragma once

#include <optional>

#include "core/export/formats.h"
#include "core/params/rows.h"

namespace tw {

enum class WindForm { none, data, bones };
enum class UpAxis { usual, y, z };
enum class LengthUnit { metre, centimetre, millimetre, inch, foot };

struct ExportOptions {
    bool leaves = true;
    bool ascii = false;
    std::optional<int> level = 0;  // Every level, if there is none.
    bool one_file = false;
    WindForm wind = WindForm::none;
    int texture_choice = 0;
    bool quads = false;
    bool skeleton = false;
    UpAxis up = UpAxis::usual;
    LengthUnit unit = LengthUnit::metre;

    // None if the tree's own sizes are to be used.
    std::optional<int> texture_side() const {
        return texture_choice == 0 ? std::nullopt : std::optional(128 << texture_choice);
    }
    bool operator==(const ExportOptions&) const = default;
};

struct ExportRow {
    std::string_view key;
    std::string_view label;
    Field field;
    std::span<const Choice> choices;  // Empty for a switch.
    // Says why it has no effect, or returns null.
    const char* (*why_idle)(Format format, const ExportOptions& options);
    std::string_view help;

    Value get(const ExportOptions& options) const { return field.get(&options); }
    void set(ExportOptions& options, const Value& value) const { field.set(&options, value); }
    // For parse_value() and format_value().
    Param as_param(std::string name) const;
};

// Everything but the level, whose choices depend on the tree.
std::span<const ExportRow> export_rows();

// A number, "billboard", or "all", which gives none.
Result<std::optional<int>> parse_level(std::string_view text, const Document& document);

// With the defaults in place of whatever the format has no use for.
ExportOptions in_force(const ExportOptions& options, Format format);

}  // namespace tw
