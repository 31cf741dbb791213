// Notices when an image or mesh that the document names changes on disk.
#pragma once

#include <map>

#include "core/document/table/table.h"
#include "core/files/files.h"

namespace tw::ui {

class FileWatch {
public:
    // The stages that are out of date since the last call.
    Stages changes(const Document& document) {
        Stages stale = 0;
        std::map<std::string, std::filesystem::file_time_type> times;
        for (const Param& param : document_table().rows_of_type(Type::file, document)) {
            const std::string name = std::get<std::string>(param.get(document));
            if (name.empty()) continue;
            const auto now = times[name] = time_of(name);
            if (const auto known = times_.find(name); known != times_.end() && known->second != now)
                stale |= param.stages;
        }
        times_ = std::move(times);
        return stale;
    }

private:
    std::map<std::string, std::filesystem::file_time_type> times_;
};

}  // namespace tw::ui
