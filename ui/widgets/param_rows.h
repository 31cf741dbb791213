// Draws any row of the parameter table as a label, its controls and a reset button.
#pragma once

#include "ui/state/session.h"
#include "ui/widgets/file_browser.h"
#include "ui/widgets/low_and_high.h"
#include "ui/widgets/number_field.h"

namespace tw::ui {

class ParamRows {
public:
    ParamRows(Session& session, FileBrowser& browser, Notices& notices)
        : session_(session), browser_(browser), notices_(notices) {}

    // `variation` may be null.
    void draw_row(const Param& param, const Param* variation);

    // The control alone.
    void draw_control(const Param& param, float width);

    // A number that is not in the document. Returns the new value if it changed.
    std::optional<double> draw_loose(const ParamSpec& param, double value, float width,
                                     std::string_view prefix = {});

    // For a control of another name, that stands for the parameter of this key.
    void explain_as(std::string_view label, std::string_view help, std::string_view key,
                    const char* why_idle);

    LowAndHigh pictures;

private:
    void introduce(std::string_view label, std::string_view help, std::string_view key,
                   const char* why_idle);
    std::optional<Value> list(const Param& param, std::vector<int> items, float width);
    std::optional<Value> number(const Param& param, const Value& value, float width);
    std::optional<Value> vector(const Param& param, Vec3 value, float width);
    std::optional<Value> wind(const Param& param, Vec3 value, float width);
    std::optional<Value> file(const Param& param, const std::string& name, float width);
    void explain(const Param& param);

    Session& session_;
    FileBrowser& browser_;
    Notices& notices_;
    NumberFields numbers_;
    float wind_bearing_ = 90;  // Kept while there is no wind to give one.
};

}  // namespace tw::ui
