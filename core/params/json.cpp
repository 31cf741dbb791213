#include "core/params/json.h"

#include <set>

#include "core/base/limits.h"
#include "core/params/values.h"

namespace tw {
namespace {

// The library lets the last of two equal keys win, and crashes when it copies deep nesting.
class Watchman {
public:
    explicit Watchman(std::string& fault) : fault_(fault) {}

    bool operator()(int depth, Json::parse_event_t event, const Json& parsed) {
        constexpr std::size_t kMostKeys = 1000;  // Its ordered objects take quadratic time.
        if (!fault_.empty()) return false;
        if (depth > kMostPresetNesting) {
            fault_ = fmt::format("it nests deeper than the limit of {}", kMostPresetNesting);
        } else if (event == Json::parse_event_t::object_start) {
            keys_.emplace_back();
        } else if (event == Json::parse_event_t::object_end) {
            keys_.pop_back();
        } else if (event == Json::parse_event_t::key &&
                   !keys_.back().insert(parsed.get<std::string>()).second) {
            fault_ = fmt::format("{:.100} appears twice in one object; keep the one you mean",
                                 parsed.dump());
        } else if (event == Json::parse_event_t::key && keys_.back().size() > kMostKeys) {
            fault_ = fmt::format("an object has more than {} keys", kMostKeys);
        }
        return fault_.empty();
    }

private:
    std::string& fault_;
    std::vector<std::set<std::string>> keys_;
};

}  // namespace

Result<Json> parse_json(std::string_view text) {
    if (const Result<std::string_view> plain = utf8_text(text); !plain) return plain.error();
    std::string fault;
    try {
        Json json = Json::parse(text, Watchman(fault), true, /*ignore_comments=*/true);
        if (fault.empty()) return json;
    } catch (const Json::exception& exception) {
        const std::string_view message = exception.what();
        if (fault.empty())
            fault = fmt::format("it is not valid JSON: {:.300}",
                                message.substr(message.find("] ") + 2));
    }
    return Error{fault};
}

Json to_json(const Param& param, const Value& value) {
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
        default: return format_value(param, value);
    }
}

// One path for values from files and from the command line, so both have the same checks.
Result<Value> from_json(const Param& param, const Json& json) {
    if (json.is_null() && !param.inherits.empty()) return Value(Inherit{});
    const bool textual = param.type == Type::text || param.type == Type::file;
    if (textual && !json.is_string()) return bad_value(param, json.dump());
    std::string text = json.is_string() ? json.get<std::string>() : json.dump();
    if (json.is_array() && (param.type == Type::vector || param.type == Type::list)) {
        text.clear();
        for (const Json& item : json) text += (text.empty() ? "" : ", ") + item.dump();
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
