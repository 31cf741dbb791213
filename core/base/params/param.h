// A parameter bound to its place in a struct: one row of a table.
#pragma once

#include <functional>

#include "core/base/params/spec.h"

namespace tw {

// Says why a parameter has no effect at present, or returns null. `index` is the row's own.
template <class Root>
using Condition = const char* (*)(const Root& root, int index);

// `Root` is the struct that its key is a path into, such as a Document.
template <class Root>
struct ParamOf : ParamSpec {
    std::function<Value(const Root&, int index)> read;
    std::function<void(Root&, int index, const Value&)> write;
    std::function<const char*(const Root&, int index)> idle;  // A Condition. It may be empty.
    bool (*is_implied)(const Root&) = nullptr;  // Of a flag that other settings can turn on.
    Condition<Root> absent = nullptr;  // Of a view: says why the item that it shows is not there.

    Value get(const Root& root) const { return read(root, index); }
    // Checks nothing: see parse_value().
    void set(Root& root, const Value& value) const { write(root, index, value); }

    bool belongs_to(const Root& root) const {
        if constexpr (requires { root.generator; })
            return generator.value_or(root.generator) == root.generator &&
                   !(root.is_climber() && has(trait::kFreeStanding) && !has(trait::kOfAnyPlant));
        return true;
    }
    const char* why_idle(const Root& root) const {
        if (!belongs_to(root)) return "Another generator is in use.";
        if constexpr (requires { root.has_plain_leaves(); }) {
            if (has(trait::kPlainLeaves) && !root.has_plain_leaves())
                return "No layer grows where the generator puts its leaves.";
        }
        return idle == nullptr ? nullptr : idle(root, index);
    }
};

struct Document;
using Param = ParamOf<Document>;

}  // namespace tw
