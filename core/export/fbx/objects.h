// The objects of an FBX file, and the connections among them.
#pragma once

#include <map>
#include "core/base/math.h"
#include "core/export/fbx/record.h"

namespace tw::fbx {

using Id = std::int64_t;

inline constexpr Id kRoot = 0;
inline constexpr double kCentimetres =
    100;  // To a metre. They are the unit that every reader assumes.
inline constexpr std::int64_t kTicksASecond = 46'186'158'000;

struct Object {
    Id id;
    Record& record;
};

class Objects {
public:
    Objects(Record& objects, Record& connections) : objects_(objects), connections_(connections) {}

    // `type` names its record, `family` follows its name, and `kind` is within that.
    Object add(const std::string& type, const std::string& name, const std::string& family,
               std::string_view kind) {
        ++counts[type];
        ++last_;
        return {last_, objects_.add(type, last_, name + '\0' + '\1' + family, kind)};
    }
    // Returns its id and its properties.
    Object add_model(const std::string& name, std::string_view kind, Id parent) {
        const auto [id, model] = add("Model", name, "Model", kind);
        model.add("Version", 232);
        Record& properties = model.add("Properties70");
        properties.set("DefaultAttributeIndex", "int", "Integer", "", 0);
        properties.set("InheritType", "enum", "", "", 1);
        model.add("Culling", "CullingOff");
        connect(id, parent);
        return {id, properties};
    }
    void connect(Id child, Id parent) { connections_.add("C", "OO", child, parent); }
    void connect(Id child, Id parent, std::string_view property) {
        connections_.add("C", "OP", child, parent, property);
    }

    std::map<std::string, int> counts;  // By type.

private:
    Record& objects_;
    Record& connections_;
    Id last_ = 1000;
};

}  // namespace tw::fbx
