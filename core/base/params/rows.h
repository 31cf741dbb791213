// The notation in which tables are written.
#pragma once

#include "core/base/params/field.h"
#include "core/base/params/table_of.h"

namespace tw {

// The random spread of the row that holds it.
template <class Owner>
struct Variation {
    Field<Owner> field;
    Range range;
    Range slider;
    std::string_view help;  // Beyond the usual.
    Traits traits = 0;
};

// One member of an `Owner`. Its default is that member's initialiser.
template <class Owner, class Root>
struct Row {
    std::string_view key;
    Traits traits = 0;
    std::string_view alias;
    std::string_view label;
    Field<Owner> field;
    Range range;
    Range slider;  // The range, if left out.
    Unit unit = Unit::none;
    std::span<const Choice> choices;
    std::vector<std::string> extensions;  // Makes the text a file's name.
    Stages stages = 0;                    // The group's, if left out.
    Condition<Root> idle = nullptr;
    std::string_view help;
    Variation<Owner> variation;
    Naming name_of = nullptr;
    bool (*is_implied)(const Root&) = nullptr;
    std::string_view in_layer;
};

// Binds the rows of an `Owner` to one path. The same rows may be bound to several.
template <class Owner, class Root = Document>
struct Group {
    std::string key_prefix;
    Accessor<Root, Owner> owner;
    Stages stages = 0;
    Traits traits = 0;  // Added to each row's own.
    Scope scope = Scope::tree;
    int index = 0;
    Condition<Root> idle = nullptr;  // For the rows that have none of their own.
    std::string alias_prefix;
    AliasSource alias_source = AliasSource::treelib;
    std::string inherits_from;  // The prefix of the rows that these override.
};

// Fills in the ranges that its type implies.
ParamSpec completed(ParamSpec spec);
// The same description, for the row of its variation.
ParamSpec as_variation(ParamSpec spec, Range range, Range slider, std::string_view help,
                       Traits traits);

template <class Owner, class Root>
ParamOf<Root> bind(const ParamSpec& spec, const Accessor<Root, Owner>& owner,
                   const Field<Owner>& field, Condition<Root> idle) {
    return {spec,
            [find = owner.to_read, get = field.get](const Root& root, int index) {
                return get(find(root, index));
            },
            [find = owner.to_write, set = field.set](Root& root, int index, const Value& value) {
                set(find(root, index), value);
            },
            idle};
}

template <class Owner, class Root>
void add_rows(RowsOf<Root>& table, const Group<Owner, Root>& group,
              std::initializer_list<std::type_identity_t<Row<Owner, Root>>> rows) {
    for (const Row<Owner, Root>& row : rows) {
        const bool overrides = !group.inherits_from.empty();
        const ParamSpec spec = completed({
            .key = group.key_prefix + std::string(row.key),
            .alias =
                row.alias.empty() || overrides ? "" : group.alias_prefix + std::string(row.alias),
            .label = std::string(row.label),
            .help = std::string(row.help),
            .unit = row.unit,
            .type = row.extensions.empty() ? row.field.type : Type::file,
            .range = row.range,
            .slider = row.slider,
            .choices = row.choices,
            .extensions = row.extensions,
            .stages = row.stages != 0 ? row.stages : group.stages,
            .traits = row.traits | group.traits,
            .scope = group.scope,
            .alias_source = group.alias_source,
            .index = group.index,
            .name_of = row.name_of,
            .in_layer = row.in_layer,
            .inherits = overrides ? group.inherits_from + std::string(row.key) : "",
        });
        const Condition<Root> idle = row.idle != nullptr ? row.idle : group.idle;
        table.push_back(tw::bind(spec, group.owner, row.field, idle));
        table.back().is_implied = row.is_implied;
        if (const auto& [field, range, slider, help, traits] = row.variation; field.get)
            table.push_back(tw::bind(as_variation(spec, range, slider, help, traits | group.traits),
                                     group.owner, field, idle));
    }
}

// Describes a std::vector that is a member of the root, by the rows of one item.
template <auto Member, class Root,
          class Item = std::remove_cvref_t<decltype((std::declval<Root>().*Member)[0])>>
ListOf<Root>& add_list(TableOf<Root>& table, std::string_view key, std::size_t most, Stages stages,
                       std::initializer_list<std::type_identity_t<Row<Item, Root>>> rows) {
    ListOf<Root>& list = table.lists.emplace_back(ListOf<Root>{
        .key = std::string(key),
        .most = most,
        .stages = stages,
        .size = [](const Root& root) { return (root.*Member).size(); },
        .resize = [](Root& root, std::size_t size) { (root.*Member).resize(size); },
        .is_same = [](const Root& a, const Root& b) { return a.*Member == b.*Member; }});
    const auto item = [](auto& root, int index) -> auto& { return (root.*Member).at(index); };
    add_rows(list.item_rows, Group<Item, Root>{"", item, stages}, rows);
    return list;
}

// Of a document.
using Table = RowsOf<Document>;

}  // namespace tw
