#include "app/editor/run_editor.h"

#include <SDL.h>

#include "app/blender.h"
#include "app/editor/imgui_backend.h"
#include "app/editor/keyboard.h"
#include "app/editor/photographer.h"
#include "app/editor/thumbnailer.h"
#include "app/editor/upload.h"
#include "app/platform/file_dialog.h"
#include "app/platform/file_lock.h"
#include "app/platform/terminal.h"
#include "app/platform/user_folders.h"
#include "core/base/stopwatch.h"
#include "render/viewport.h"
#include "ui/editor.h"

namespace tw {
namespace {

constexpr Vec2 kLeastWindow(960, 560);
constexpr int kSettlingFrames = 3;  // That ImGui takes after input.

void wake_event_loop() {
    SDL_Event event{.type = SDL_USEREVENT};
    SDL_PushEvent(&event);
}

class Application {
public:
    Application(const GlWindow& window, const EditorStart& start)
        : window_(window),
          imgui_(window),
          editor_(start.origin, {user_places(), settings_file(), cache_folder(), presets_folder(),
                                 recovery_folder(), links_folder(), try_lock_file, wake_event_loop,
                                 find_blender, open_in_blender, link_to_blender, install_addon,
                                 upload_picture, system_file_dialog()}) {
        ui::add_warnings(editor_.work.notices, start.warnings);
        editor_.work.session.change(start.document, "Options from the command line");
        editor_.work.session.end_gesture();
        editor_.work.view.display.show_leaves = start.show_leaves;
        if (!start.link.empty()) editor_.work.link.join(start.link);
        Settings& settings = editor_.work.preferences.settings;
        if (!start.origin.path.empty()) settings.add_recent(start.origin.path);
        SDL_SetWindowMinimumSize(window.window(), kLeastWindow.x, kLeastWindow.y);
        window.show(glm::max(Vec2(settings.window_width, settings.window_height), kLeastWindow) *
                    wanted_scale());
    }

    void run() {
        while (!editor_.work.quits() || photographer_.busy()) {
            wait_for_a_reason_to_draw();
            const Stopwatch frame;
            take_events();
            fit_to_window();
            draw();
            editor_.tend(running_.ms() / 1000);
            refine_until_disturbed();
            editor_.work.live.lods.give_way(editor_.work.view.shows_only_full_tree() &&
                                            !viewport_.refined());
            // Not every driver can wait for the display's refresh. One that does has done so by
            // now.
            if (!has_backlog_)
                SDL_Delay(
                    static_cast<Uint32>(std::max(0.0, window_.refresh_ms() - 1 - frame.ms())));
        }
    }

private:
    float wanted_scale() const {
        const int zoom = editor_.work.preferences.settings.zoom;
        return zoom > 0 ? static_cast<float>(zoom) / 100 : window_.natural_scale();
    }

    // The interface is never larger than fits.
    void fit_to_window() {
        glm::ivec2 size(0);
        SDL_GetWindowSize(window_.window(), &size.x, &size.y);
        const Vec2 room = glm::floor(Vec2(size) / kLeastWindow * 4.F) / 4.F;
        imgui_.set_scale(std::max(std::min({wanted_scale(), room.x, room.y}), 1.F),
                         window_.pixel_density());
        editor_.work.preferences.settings.window_width =
            round_to_int(Vec2(size).x / wanted_scale());
        editor_.work.preferences.settings.window_height =
            round_to_int(Vec2(size).y / wanted_scale());
    }

    void wait_for_a_reason_to_draw() {
        constexpr double kTooltipMs = 900;  // It appears a little after the pointer rests.
        constexpr int kTickMs = 150;
        const ui::LiveTree& live = editor_.work.live;
        const bool refining = live.tree() && !live.building() && !shows_refined_;
        if (frames_since_event_++ < kSettlingFrames || refining || photographer_.busy() ||
            editor_.animates())
            return;
        while (SDL_WaitEventTimeout(nullptr, kTickMs) == 0) {
            editor_.tend(running_.ms() / 1000);
            if (editor_.has_timers() || since_event_.ms() < kTooltipMs) return;
        }
    }

    // A software driver takes as long to draw the window again as to make a step of the picture.
    void refine_until_disturbed() {
        constexpr double kLongestMs = 250;
        const Stopwatch watch;
        while (frames_since_event_ > kSettlingFrames && !editor_.animates() &&
               !editor_.work.live.building() && !photographer_.busy() && watch.ms() < kLongestMs &&
               SDL_PollEvent(nullptr) == 0 && viewport_.refine_for(window_.refresh_ms())) {
        }
    }

    void take_events() {
        SDL_PumpEvents();
        // Keys wait while a field is taking the focus, or the text that they bring would be lost.
        constexpr int kMostFocusFrames = 8;
        focus_frames_ = editor_.awaits_focus() ? focus_frames_ + 1 : 0;
        const bool is_focusing = focus_frames_ > 0 && focus_frames_ <= kMostFocusFrames;
        SDL_Event event;
        while (SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0 &&
               imgui_.accepts(event)) {
            frames_since_event_ = 0;
            if (is_focusing && event.type == SDL_KEYDOWN) break;
            SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
            since_event_.lap_ms();
            if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
                event.key.keysym = as_shortcut_key(event.key.keysym);
            imgui_.handle(event);
            if (event.type == SDL_KEYDOWN)
                editor_.press(name_of(event.key.keysym), event.key.repeat != 0);
            if (event.type == SDL_DROPFILE)
                editor_.drop(
                    std::unique_ptr<char, void (*)(void*)>(event.drop.file, SDL_free).get());
            if (event.type == SDL_QUIT) editor_.work.ask_to_quit();
        }
        has_backlog_ = SDL_HasEvent(SDL_KEYDOWN) == SDL_TRUE;
    }

    Shot viewport_shot() const {
        const ui::TreeView& view = editor_.work.view;
        return {view.composition(), view.camera, view.size(), view.display.is_transparent};
    }

    void draw() {
        const bool thumbnails_wanted = !editor_.wanted_thumbnails().empty();
        imgui_.begin_frame();
        const auto draw_picture = [&](ui::Rect area, bool moving) {
            // Keys that are waiting are answered first.
            if (!has_backlog_)
                viewport_.update(viewport_shot(),
                                 moving || photographer_.busy() || thumbnails_wanted,
                                 window_.refresh_ms());
            editor_.work.view.counts = {viewport_.stats().trees_by_lod,
                                        viewport_.stats().triangles};
            shows_refined_ = viewport_.refined();
            draw_premultiplied(viewport_.texture(), area);
        };
        editor_.draw(draw_picture, photographing() ? "Drawing the picture…" : "");
        imgui_.end_frame();
        photographer_.advance(editor_.work);
        if (!has_backlog_)
            thumbnailer_.advance(editor_.wanted_thumbnails(),
                                 round_to_int(theme::em(14) * window_.pixel_density()));
        if (const std::string title = editor_.title();
            title != SDL_GetWindowTitle(window_.window()))
            SDL_SetWindowTitle(window_.window(), title.c_str());
    }

    bool photographing() const {
        return photographer_.has_picture() || editor_.work.pictures.request;
    }

    const GlWindow& window_;
    ImGuiBackend imgui_;
    Viewport viewport_;
    ui::Editor editor_;
    Photographer photographer_;
    Thumbnailer thumbnailer_{cache_folder() / "thumbnails"};
    Stopwatch running_;
    int frames_since_event_ = 0;
    int focus_frames_ = 0;
    bool has_backlog_ = false;
    bool shows_refined_ = false;  // The picture may be finished between two frames.
    Stopwatch since_event_;
};

}  // namespace

Result<> run_editor(const EditorStart& start) {
    const auto shown = [](const Error& error) {
        if (!errors_are_kept())
            SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Treewright", error.message.c_str(),
                                     nullptr);
        return error;
    };
    const Result<std::unique_ptr<GlWindow>> window = GlWindow::open();
    if (!window) return shown(window.error());
    // A driver may refuse a shader or a picture, and the window would close without a word.
    try {
        Application(**window, start).run();
    } catch (const std::runtime_error& error) {
        return shown(fail("{}", error.what()));
    }
    return {};
}

}  // namespace tw
