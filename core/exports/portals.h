#pragma once

#include "job.h"

namespace waywright::exports {

/// What a portal becomes in an export for the job's agent type.
enum class PortalRole {
    LeftOut,     ///< It is too narrow, or never opens.
    SwitchedOff, ///< It is locked, or motion opens it later.
    Open,
};

PortalRole roleOf(const Job& job, std::size_t portal);

/// The seams that ground runs across both ways at time 0, in order.
std::vector<std::uint32_t> openSeams(const Job& job);

} // namespace waywright::exports
