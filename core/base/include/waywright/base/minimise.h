#pragma once

namespace waywright::detail {

/// Golden-section search for the minimum of a unimodal function. Each round narrows the interval by 38%.
template <class Function>
double minimise(double low, double high, int rounds, Function function) {
    constexpr double golden = 0.6180339887498949;
    double lower = high - golden * (high - low);
    double upper = low + golden * (high - low);
    double atLower = function(lower);
    double atUpper = function(upper);
    for (; rounds > 0; --rounds)
        if (atLower < atUpper) {
            high = upper;
            upper = lower;
            atUpper = atLower;
            atLower = function(lower = high - golden * (high - low));
        } else {
            low = lower;
            lower = upper;
            atLower = atUpper;
            atUpper = function(upper = low + golden * (high - low));
        }
    return atLower < atUpper ? lower : upper;
}

} // namespace waywright::detail
