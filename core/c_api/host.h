#pragma once

#include <waywright/base/job_system.h>
#include <waywright/c/host.h>

#include <memory>

namespace waywright::c_api {

/// Wraps a copy of the game's job system, for a handle to own. Fails, and returns null, if it is null or invalid.
std::unique_ptr<JobSystem> adoptJobs(const ww_job_system* jobs);

} // namespace waywright::c_api
