#include "core/base/params/json.h"

#include <set>

#include "core/base/json_visitor.h"
#include "core/base/limits.h"
#include "core/base/params/values.h"

namespace tw {
namespace {

// The library lets the last of two equal keys win, and crashes when it copies deep nesting.
class StructureCheck : public JsonVisitor {
public:
    bool key(std::string& name) override {
        constexpr std::size_t kMostKeys = 1000;  // Its ordered objects take quadratic time.
        if (!keys_.back().insert(name).second) {
            fault = fmt::format("{:.100} appears twice in one object; keep the one you mean",
                                Json(name).dump());
        } else if (keys_.back().size() > kMostKeys) {
            fault = fmt::format("an object has more than {} keys", kMostKeys);
        }
        return fault.empty();
    }

    std::string fault;

private:
    bool open() override {
        keys_.emplace_back();
        if (std::ssize(keys_) > kMostPresetNesting)
            fault = fmt::format("it nests deeper than the limit of {}", kMostPresetNesting);
        return fault.empty();
    }
    bool close() override {
        keys_.pop_back();
        return true;
    }

    std::vector<std::set<std::string>> keys_;
};

}  // namespace

Result<Json> parse_json(std::string_view text) {
    if (const Result<std::string_view> plain = utf8_text(text); !plain) return plain.error();
    StructureCheck check;
    check.walk(text);
    if (!check.fault.empty()) return Error{check.fault};
    try {
        return Json::parse(text, nullptr, true, /*ignore_comments=*/true);
    } catch (const Json::exception& exception) {
        const std::string_view message = exception.what();
        return fail("it is not valid JSON: {:.300}", message.substr(message.find("] ") + 2));
    }
}

Json to_json(const ParamSpec& param, const Value& value) {
    if (std::holds_alternative<Inherit>(value)) return nullptr;
    switch (param.type) {
        case Type::flag: return std::get<bool>(value);
        case Type::integer: return std::get<int>(value);
        case Type::number: return std::get<float>(value);
        case Type::list: return std::get<std::vector<int>>(value);
        case Type::vector: {
            const Vec3 vector = std::get<Vec3>(value);
            return {vector.x, vector.y, vector.z};
        }
        case Type::curve: {
            Json points = Json::array();
            for (const Vec2 point : std::get<Curve>(value).points)
                points.push_back({point.x, point.y});
            return points;
        }
        case Type::line: {
            Json points = Json::array();
            for (const Vec3 point : std::get<Polyline>(value))
                points.push_back({point.x, point.y, point.z});
            return points;
        }
        default: return format_value(param, value);
    }
}

// One path for values from files and from the command line, so both have the same checks.
Result<Value> from_json(const ParamSpec& param, const Json& json) {
    if (json.is_null() && !param.inherits.empty()) return Value(Inherit{});
    const bool textual =
        param.type == Type::text || param.type == Type::file || param.type == Type::identity;
    if (textual && !json.is_string()) return bad_value(param, json.dump());
    std::string text = json.is_string() ? json.get<std::string>() : json.dump();
    if (json.is_array() &&
        (param.type == Type::vector || param.type == Type::list || param.type == Type::curve)) {
        text.clear();
        for (const Json& item : json) {
            const bool is_point = item.is_array() && item.size() == 2;
            text += (text.empty() ? "" : ", ") +
                    (is_point ? item[0].dump() + ':' + item[1].dump() : item.dump());
        }
    }
    if (json.is_array() && param.type == Type::line) {
        text.clear();
        for (const Json& point : json) {
            const std::string numbers = point.dump();
            text += (point.is_array() ? numbers.substr(1, numbers.size() - 2) : numbers) + ';';
        }
    }
    return parse_value(param, text);
}

std::string to_text(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string as_valid_utf8(std::string_view text) {
    return Json::parse(to_text(text)).get<std::string>();
}

}  // namespace tw
