// The form and history of the wood, on any generator. core/table/wood_rows.cpp explains each field.
#pragma once

namespace tw {

struct Wood {
    float elbows = 0;

    bool operator==(const Wood&) const = default;
};

}  // namespace tw
