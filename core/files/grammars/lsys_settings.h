// The names and values of a grammar file's settings, in our spelling and in other programs'.
#pragma once

#include "core/base/params/param.h"
#include "core/document/grammar/grammar.h"
#include "core/files/files.h"

namespace tw {

// One of format 1's: a name of the generator's own, or any parameter's whole key or TreeLib name.
// `name` is in lower case. Null if there is none.
const Param* lsys_setting(std::string_view name);

// One whose name a format 1 file may use for a constant, such as "n" or "generations".
const Param* lsys_synonym(std::string_view name);

// One that other programs' name probably stands for, such as "recursions". It is taken with a
// warning.
const Param* lsys_guess(std::string_view name);

// Any of those three.
const Param* any_lsys_setting(std::string_view name);

// A line that other programs need and we do not, such as Wikipedia's "variables".
bool is_lsys_decoration(std::string_view name);

// Whether it is a few words, as the name of any program's setting is.
bool could_name_setting(std::string_view name);

// The setting of ours that the name is a slip of the keyboard for, or null.
const Param* misspelt_setting(std::string_view name);

// A number may have a unit, or be an expression of the grammar's constants.
Result<Value> lsys_value(const Param& param, std::string_view text, const Path& holder,
                         lsystem::Grammar& grammar);

}  // namespace tw
