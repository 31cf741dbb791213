#include "tests/support/driver.h"

#include "app/blender.h"
#include "app/platform/file_lock.h"
#include "tests/support/waiting.h"
#include "ui/widgets/theme.h"

namespace tw::test {
namespace {

void set_return_key(bool down) {
#if IMGUI_VERSION_NUM < 18700
    ImGui::GetIO().KeyMap[ImGuiKey_Enter] = 1;
    ImGui::GetIO().KeysDown[1] = down;
#else
    ImGui::GetIO().AddKeyEvent(ImGuiKey_Enter, down);
#endif
}

}  // namespace

Driver::Driver(const Document& document, const Scratch& folder, Vec2 size) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = ui::to_im(size);
    io.DeltaTime = 0.1F;
    theme::apply(1);
    io.Fonts->Build();
    editor_ = std::make_unique<ui::Editor>(Origin{{}, document},
                                           ui::Services{{{"Here", folder / ""}},
                                                        folder / ".home/settings.json",
                                                        folder / ".home/cache",
                                                        folder / ".home/presets",
                                                        folder / ".home/recovery",
                                                        folder / ".home/links",
                                                        try_lock_file,
                                                        nullptr,
                                                        find_blender,
                                                        open_in_blender,
                                                        link_to_blender,
                                                        install_addon,
                                                        [this](const Image& image) {
                                                            uploaded = image;
                                                            return ui::Picture();
                                                        }});
    settle();
}

Driver::~Driver() {
    editor_.reset();
    ImGui::DestroyContext();
}

void Driver::frames(int count) {
    for (; count > 0; --count) {
        ImGui::NewFrame();
        editor_->draw([](ui::Rect, bool) {});
        ImGui::Render();
        editor_->tend(ImGui::GetTime());
    }
}

void Driver::settle() {
    wait_for("builds and writes", [&] {
        work().poll(false);
        return !work().live.building() && !work().jobs.busy();
    });
    frames();
}

void Driver::wait_for_lods() {
    settle();
    wait_for("the LODs", [&] {
        work().poll(false);
        return !work().live.building_lods();
    });
    frames();
}

Vec2 Driver::place_of(std::string_view landmark) {
    if (!shows(landmark)) throw std::runtime_error(fmt::format("{} is not shown", landmark));
    const auto place = [&] { return editor_->report.landmarks.find(landmark)->second.centre(); };
    const ui::Rect list = editor_->report.landmarks.at("inspector");
    for (int turns = 0; place().y > list.upper.y - 10 && place().x < list.upper.x && turns < 99;
         ++turns) {
        point_at({list.lower.x + 5, list.centre().y});
        wheel(-2);
    }
    return place();
}

Screen Driver::screen() {
    const ui::Rect area = area_of("viewport");
    return {work().view.camera, area.lower, area.size()};
}

void Driver::point_at(Vec2 place) {
    ImGui::GetIO().MousePos = ui::to_im(place);
    frames(1);
}

void Driver::hold(bool down, int button) {
    ImGui::GetIO().MouseDown[button] = down;
    frames(down ? 1 : 4);
}

void Driver::click(std::string_view landmark) {
    click_at(place_of(landmark));
}

void Driver::click_at(Vec2 place, int button) {
    point_at(place);
    hold(true, button);
    hold(false, button);
}

void Driver::drag(std::string_view landmark, Vec2 by, int button) {
    const Vec2 start = place_of(landmark);
    trace({start, start + by}, button);
}

void Driver::trace(const std::vector<Vec2>& places, int button) {
    point_at(places[0]);
    hold(true, button);
    for (std::size_t i = 1; i < places.size(); ++i) {
        for (const float along : {0.25F, 0.5F, 0.75F, 1.F})
            point_at(places[i - 1] + (places[i] - places[i - 1]) * along);
    }
    hold(false, button);
}

void Driver::wheel(float steps) {
    ImGui::GetIO().MouseWheel = steps;
    frames(2);
}

void Driver::press(std::string_view keys) {
    editor_->press(keys);
    frames(4);
}

void Driver::drop(const Path& file) {
    editor_->drop(file);
    frames(4);
}

void Driver::type(const std::string& text) {
    ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
    frames(1);
}

void Driver::enter(const std::string& text) {
    type(text);
    set_return_key(true);
    frames(1);
    set_return_key(false);
    frames(4);
}

}  // namespace tw::test
