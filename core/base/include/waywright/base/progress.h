#pragma once

#include <atomic>

namespace waywright {

/// Lets one thread watch and cancel a long task that runs on another.
class Progress {
public:
    /// Called by the task with the fraction that it has done, from 0 to 1.
    void report(double fraction) { fraction_.store(fraction, std::memory_order_relaxed); }
    double fraction() const { return fraction_.load(std::memory_order_relaxed); }

    /// Asks the work to stop at its next chance.
    void cancel() { cancelled_.store(true, std::memory_order_relaxed); }
    bool cancelled() const { return cancelled_.load(std::memory_order_relaxed); }

private:
    std::atomic<double> fraction_ = 0;
    std::atomic<bool> cancelled_ = false;
};

} // namespace waywright
