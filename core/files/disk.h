// What the standard library cannot do for a file. Each system's disk.cpp in app/platform defines
// it.
#pragma once

#include <filesystem>
#include <system_error>

namespace tw {

// Returns once a file's bytes, or a folder's names, would survive a power cut.
std::error_code sync_to_disk(const std::filesystem::path& path);

// In one step, so that `to` is always either the old file or the new.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace tw
