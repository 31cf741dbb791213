// Documents, trees and checks that many tests share.
#pragma once

#include <gmock/gmock.h>

#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/document/explore/layer_edits.h"
#include "core/pipeline/build.h"
#include "core/tree/specimen.h"

namespace tw::test {

using Settings = std::vector<std::string>;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// GoogleTest's own patterns have no brackets on Windows.
bool has_pattern(const std::string& text, const std::string& pattern);
MATCHER_P(HasPattern, pattern, "") {  // NOLINT(readability-identifier-naming): as GoogleTest's own
    return has_pattern(arg, pattern);
}

// Fails the test, with the error's message, unless there is a value.
template <class T>
T must(const Result<T>& result) {
    if (!result) throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>) return *result;
}

// Empty if there was none.
template <class T>
std::string error_of(const Result<T>& result) {
    return result ? "" : result.error().message;
}

// Each setting is NAME=VALUE.
Document with(Document document, const Settings& settings);
Document preset(const std::string& id, const Settings& settings = {});
// As if the text were a .lsys file.
Result<Document> grammar_file(std::string_view text);

// A leafy tree of four levels that builds and draws in a moment.
Document sapling(const Settings& settings = {});

// A stout fused trunk 4 m tall, with a few limbs.
Document bole(const Settings& settings = {});

// A ready-made group or piece, by its name.
LayerGroup ready(std::string_view name);
// Of the layer named leaf.
LeafLook& leaf_in(Document& document);
inline const LeafLook& leaf_in(const Document& document) {
    return leaf_of(document.layers).look;
}

TreePtr built(const Document& document, BuildGoal goal = BuildGoal::geometry);

// With every level, baked small.
TreePtr chained(const Document& document);

// Hashes of the contents, for telling whether two things are the same to the bit.
std::size_t hash_of(const Skeleton& skeleton);
std::size_t hash_of(const Lod& lod);
std::size_t hash_of_stems(const Skeleton& skeleton, int deepest_level = 255);

// Empty if every number is finite, every normal of unit length and every index in range.
std::string faults_of(const Lod& lod);

}  // namespace tw::test
