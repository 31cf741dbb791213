#include "core/io/json.h"

#include "core/params/values.h"

namespace tw {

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

std::string to_text(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace tw
