// Draws shots with OpenGL 3.3, in whatever context is current. It owns no window.
#pragma once

#include "render/film.h"
#include "render/passes/film_path.h"
#include "render/passes/light_shadows.h"

namespace tw {

// Throws std::runtime_error if the driver cannot do what OpenGL 3.3 promises.
class Renderer {
public:
    // Makes one frame's share of the imposters that the shot lacks. Returns whether that was all.
    bool prepare(const Shot& shot);
    // Abandons any shot that is unfinished. `film` must last until this one is done.
    void begin(const Shot& given, Film& film);

    // Draws on for about this long, and returns whether the shot is done.
    bool advance(double milliseconds);
    void finish();

    // The film shows the current shot once this is above 0, and gets smoother as it rises.
    int passes_done() const { return passes_done_; }
    bool done() const { return passes_done_ == passes_; }

    Image photograph(const Shot& shot);
    // The same on a film for reading, which keeps its memory for the next picture.
    Image photograph(const Shot& shot, Film& film);
    // Gives a film the memory that a shot of this size and these settings needs. Drawing does so
    // anyway, but a caller that is waiting for its tree can get it done early.
    static void fit_film(Film& film, const Shot& shot);

    const RenderStats& stats() const { return context_.stats; }
    int shaders_compiled() const { return context_.resources.programs.compiled(); }

private:
    void schedule_pass();
    void step();

    Batcher batcher_;
    FilmPath path_;
    DrawContext context_{path_};
    LightShadows shadows_;
    Film* film_ = nullptr;
    int passes_ = 0;
    int passes_done_ = 0;
};

}  // namespace tw
