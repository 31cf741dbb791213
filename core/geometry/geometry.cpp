#include "core/geometry/geometry.h"

#include <algorithm>

namespace tw {

std::vector<RenderState> Geometry::render_states(RenderPass pass) const {
    std::vector<RenderState> states;
    for (int index = 0; index < level_count(); ++index) {
        for (const DrawCall& call : level(index).draw_calls) {
            const RenderState state = call.state.in_pass(pass);
            if (std::ranges::find(states, state) == states.end()) states.push_back(state);
        }
    }
    return states;
}

}  // namespace tw
