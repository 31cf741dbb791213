#include "app/editor/photographer.h"

#include "core/io/recipe.h"

namespace tw {

void Photographer::start(const ui::Workbench& bench, const ui::ScreenshotRequest& request) {
    job_ = std::make_unique<Job>();
    job_->path = request.path;
    job_->recipe = bench.session.tree()->document;
    if (!request.is_sheet) {
        job_->shots = {{bench.composition(), bench.view.camera, request.size, request.transparent}};
        return;
    }
    const ui::LodSheet& sheet = job_->sheet.emplace(compose(bench.session.tree()), request.size);
    Camera camera{.azimuth = bench.view.camera.azimuth};
    camera.frame(bench.session.tree()->geometry.bounds,
                 Vec2(sheet.cell_size()).x / Vec2(sheet.cell_size()).y);
    camera.keep_above_ground();
    for (int cell = 0; cell < sheet.cell_count(); ++cell)
        job_->shots.push_back(
            {sheet.composition_of(cell), camera, sheet.cell_size(), request.transparent});
}

bool Photographer::draw_on() {
    constexpr double kSliceMs = 60;
    const Shot& shot = job_->shots[job_->images.size()];
    if (!job_->drawing) {
        job_->drawing = job_->renderer.prepare(shot);
        if (job_->drawing) job_->renderer.begin(shot, job_->film);
    } else if (job_->renderer.advance(kSliceMs)) {
        job_->images.push_back(job_->film.read());
        job_->drawing = false;
    }
    return job_->images.size() == job_->shots.size();
}

void Photographer::advance(ui::Workbench& bench) {
    try {
        if (!job_ && bench.screenshot && bench.can_photograph(*bench.screenshot)) {
            start(bench, *bench.screenshot);
            bench.screenshot.reset();
        }
        if (!job_ || !draw_on()) return;
        bench.session.run_in_background(
            "Saving " + job_->path.filename().string(),
            [images = std::move(job_->images), sheet = job_->sheet, path = job_->path,
             recipe = job_->recipe](const Progress& progress) -> std::vector<Notice> {
                const Result<> written = save_picture(sheet ? sheet->assemble(images) : images[0],
                                                      recipe, path, progress);
                if (!written) return {{written.error().message, Tone::error}};
                return {{"Saved " + path.string()}};
            });
    } catch (const std::exception& exception) {
        bench.session.notices.push_back({exception.what(), Tone::error});
    }
    job_.reset();
}

}  // namespace tw
