// Walks JSON text without keeping it. The library's filtered parse would take quadratic time.
#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

namespace tw {

// Override what is of interest; returning false ends the walk.
class JsonVisitor : public nlohmann::json_sax<nlohmann::json> {
public:
    // False if the text is not JSON, or the walk was ended. Comments are skipped.
    bool walk(std::string_view text) {
        return nlohmann::json::sax_parse(text, this, nlohmann::json::input_format_t::json,
                                         /*strict=*/true, /*ignore_comments=*/true);
    }

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(number_integer_t /*value*/) override { return true; }
    bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
    bool string(string_t& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_object(std::size_t /*size*/) final { return open(); }
    bool start_array(std::size_t /*size*/) final { return open(); }
    bool end_object() final { return close(); }
    bool end_array() final { return close(); }
    bool parse_error(std::size_t /*place*/, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) final {
        return false;
    }

protected:
    // An object or array begins, or ends.
    virtual bool open() = 0;
    virtual bool close() = 0;
};

}  // namespace tw
