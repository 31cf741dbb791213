#include "app/treelib/composition.h"

#include <glm/gtc/type_ptr.hpp>

#include "app/treelib/state.h"
#include "core/base/stopwatch.h"

namespace tw::lib {
namespace {

struct Put {
    std::shared_ptr<Plant> plant;
    std::vector<Transform> transforms;
    // The same array for each part of a frame tells the renderer that nothing has moved.
    std::shared_ptr<const std::vector<Transform>> scaled;
};

struct PendingFrame {
    std::mutex mutex;
    std::map<tw_tree*, Put> trees;
    Snapshot settings;
    std::optional<double> given_time;
    bool is_in_frame = false;
    Stopwatch clock;
};

// As the library's state, it is never destroyed.
PendingFrame& only_scenery() {
    static PendingFrame& only = *new PendingFrame;
    return only;
}

template <class Work>
auto with_scenery(Work work) {
    const std::scoped_lock lock(only_scenery().mutex);
    return work(only_scenery());
}

bool are_finite(const float* values, std::size_t count) {
    return std::all_of(values, values + count, [](float x) { return std::isfinite(x); });
}

Transform transform_of(const float* position, const float* up, const float* right) {
    constexpr float kSlack = 0.01F;
    if (!are_finite(required(position, "position"), 3)) refuse("the position is not finite");
    const Vec3 y = glm::make_vec3(required(up, "up"));
    const Vec3 x = glm::make_vec3(required(right, "right"));
    const float error =
        std::abs(glm::length(x) - 1) + std::abs(glm::length(y) - 1) + std::abs(glm::dot(x, y));
    if (std::isnan(error) || error > kSlack)
        refuse("up ({}, {}, {}) and right ({}, {}, {}) must be of length 1, and at right angles",
               y.x, y.y, y.z, x.x, x.y, x.z);
    return {glm::make_vec3(position), 1,
            glm::normalize(glm::quat_cast(glm::mat3(x, y, glm::cross(x, y))))};
}

Mat4 matrix_of(const float* values, std::string_view name) {
    const Mat4 matrix = glm::make_mat4(required(values, name));
    if (!are_finite(values, 16) || glm::determinant(matrix) == 0)
        refuse("{} must be finite, and have an inverse", name);
    return matrix;
}

}  // namespace

Snapshot take_snapshot(bool flushes) {
    return with_scenery([&](PendingFrame& scenery) {
        Snapshot& settings = scenery.settings;
        settings.starts_frame = !std::exchange(scenery.is_in_frame, !flushes);
        if (settings.starts_frame || scenery.given_time)
            settings.time =
                static_cast<float>(scenery.given_time.value_or(scenery.clock.ms() / 1000));
        Snapshot snapshot = settings;
        for (auto& entry : scenery.trees) {
            Put& put = entry.second;
            const float scale = put.plant->shape()->scale;
            if (!put.scaled || put.scaled->front().scale != scale) {
                for (Transform& transform : put.transforms) transform.scale = scale;
                put.scaled = std::make_shared<std::vector<Transform>>(put.transforms);
            }
            snapshot.stands.push_back({put.plant, put.scaled});
        }
        if (flushes) scenery.trees.clear();
        return snapshot;
    });
}

void withdraw(tw_tree* tree) {
    with_scenery([&](PendingFrame& scenery) { scenery.trees.erase(tree); });
}

}  // namespace tw::lib

using namespace tw;
using namespace tw::lib;

bool tw_put_tree(tw_tree* tree, const float* position, const float* up, const float* right) {
    return guarded([&] {
        std::shared_ptr<Plant> plant = plant_of(tree);
        const Transform transform = transform_of(position, up, right);
        with_scenery([&](PendingFrame& scenery) {
            Put& put = scenery.trees[tree];
            put.plant = std::move(plant);
            put.transforms.push_back(transform);
            put.scaled.reset();
        });
    });
}

bool tw_flush_composition() {
    return guarded([] {
        with_scenery([](PendingFrame& scenery) {
            scenery.trees.clear();
            scenery.is_in_frame = false;
        });
    });
}

bool tw_set_camera(const float* view, const float* projection) {
    return guarded([&] {
        std::optional<Matrices> camera;
        if (view != nullptr || projection != nullptr)
            camera = {matrix_of(view, "the view"), matrix_of(projection, "the projection")};
        with_scenery([&](PendingFrame& scenery) { scenery.settings.camera = camera; });
    });
}

bool tw_set_time(double seconds) {
    return guarded([&] {
        if (!std::isfinite(static_cast<float>(seconds))) refuse("the time is not finite");
        with_scenery([&](PendingFrame& scenery) {
            scenery.given_time = seconds < 0 ? std::nullopt : std::optional(seconds);
        });
    });
}

bool tw_set_pass_callback(tw_pass_callback callback, void* user) {
    return guarded([&] {
        with_scenery([&](PendingFrame& scenery) {
            scenery.settings.callback = callback;
            scenery.settings.user = user;
        });
    });
}
