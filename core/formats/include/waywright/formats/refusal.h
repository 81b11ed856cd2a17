#pragma once

#include <waywright/base/result.h>

#include <filesystem>

namespace waywright::formats {

/// The exception that stops the reading or writing of a file. catchRefusal() turns it into a Result for callers.
struct Refusal : std::exception {
    explicit Refusal(Error reason) : error(std::move(reason)) {}
    Error error;
};

[[noreturn]] inline void refuse(std::string place, std::string cause) {
    throw Refusal({{}, std::move(place), std::move(cause)});
}

inline void orThrow(const Result<>& result) {
    if (!result)
        throw Refusal(result.error());
}

template <class T>
T orThrow(Result<T> result) {
    if (!result)
        throw Refusal(result.error());
    return *std::move(result);
}

/// Runs `work`, and returns a Refusal as an Error. The error names `file`, unless it already names another.
template <class T, class Work>
Result<T> catchRefusal(const std::filesystem::path& file, Work work) {
    try {
        return work();
    } catch (Refusal& refusal) {
        if (refusal.error.file.empty())
            refusal.error.file = file.string();
        return std::move(refusal.error);
    }
}

} // namespace waywright::formats
