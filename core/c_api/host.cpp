#include "host.h"

#include "bridge.h"

namespace waywright::c_api {
namespace {

class HostJobs final : public JobSystem {
public:
    explicit HostJobs(const ww_job_system& hooks) : hooks_(hooks) {}

    std::size_t workers() const override { return hooks_.workers; }

    void parallelFor(std::size_t count, LoopBody body) override {
        const auto call = [](void* loop, std::size_t index, std::size_t worker) {
            (*static_cast<LoopBody*>(loop))(index, worker);
        };
        if (hooks_.parallel_for)
            return hooks_.parallel_for(hooks_.user, count, call, &body);
        for (std::size_t index = 0; index < count; ++index)
            body(index, 0);
    }

    bool runInBackground(void (*job)(void*), void* argument) override {
        return hooks_.run_in_background && hooks_.run_in_background(hooks_.user, job, argument) != 0;
    }

private:
    ww_job_system hooks_;
};

} // namespace

std::unique_ptr<JobSystem> adoptJobs(const ww_job_system* jobs) {
    WW_CHECK(jobs, "the job system is null");
    WW_CHECK(jobs->workers >= 1 && jobs->workers <= 1024, "the job system's workers must be from 1 to 1,024");
    return std::make_unique<HostJobs>(*jobs);
}

} // namespace waywright::c_api
