// The curve widget on its own, worked with the mouse.
#include "ui/widgets/curve_field.h"

#include <gtest/gtest.h>

#include "ui/widgets/items.h"

namespace tw::test {
namespace {

class CurveField : public testing::Test {
protected:
    void SetUp() override {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().DisplaySize = {400, 300};
        theme::apply(1);
        ImGui::GetIO().Fonts->Build();
        frame();
        frame();
    }
    void TearDown() override { ImGui::DestroyContext(); }

    void frame() {
        ImGui::NewFrame();
        ImGui::SetNextWindowSize({320, 200});
        ImGui::Begin("curve");
        curve = ui::curve_field({.slider = {0, 2}}, curve, 300).value_or(curve);
        area = {ui::last_item().lower + theme::em(0.4F), ui::last_item().upper - theme::em(0.4F)};
        ImGui::End();
        ImGui::Render();
    }
    void drag(Vec2 from, Vec2 to, int button = 0) {
        for (const auto& [point, down] :
             {std::pair(from, false), {from, true}, {to, true}, {to, false}}) {
            ImGui::GetIO().MousePos =
                ui::to_im(area.lower + area.size() * Vec2(point.x, 1 - point.y / 2));
            ImGui::GetIO().MouseDown[button] = down;
            frame();
        }
    }

    Curve curve;
    ui::Rect area;
};

TEST_F(CurveField, AddsMovesAndRemovesPointsButKeepsItsEnds) {
    drag({0.5F, 1}, {0.25F, 1.8F});
    ASSERT_EQ(curve.points.size(), 3);
    EXPECT_NEAR(curve.at(0.25F), 1.8, 0.08);
    drag({1, 1}, {0.6F, 0});
    EXPECT_EQ(curve.points.back().x, 1);
    EXPECT_NEAR(curve.points.back().y, 0, 0.08);
    drag({0, 1}, {0, 1}, 1);
    EXPECT_EQ(curve.points.size(), 3);
    drag({0.25F, 1.8F}, {0.25F, 1.8F}, 1);
    EXPECT_EQ(curve.points.size(), 2);
}

}  // namespace
}  // namespace tw::test
