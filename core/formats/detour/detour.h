#pragma once

#include "export/job.h"

namespace waywright::exports {

/// Returns a tile set as RecastDemo saves it, and puts the area costs and the links' names in the job's sidecar.
std::string writeDetour(Job& job);

inline Output detourSidecarOf(const std::filesystem::path& file) {
    return {std::filesystem::path(file) += ".json", OutputKind::DetourSidecar};
}

} // namespace waywright::exports
