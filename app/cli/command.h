#pragma once

#include <waywright/base/result.h>

#include <cstdint>
#include <functional>
#include <vector>

namespace CLI {
class App;
}

namespace waywright::cli {

enum class ExitCode { Ran = 0, CheckFailed = 1, BadUsageOrInput = 2 };

/// Declares a command and its options. It wraps CLI11, which is slow to compile, so that only one file includes it.
/// Each target must live until the command has run, so hold them in a struct that the action shares.
class Command {
public:
    explicit Command(CLI::App& app) : app_(&app) {}

    /// Adds a subcommand. `examples` is printed at the end of its help.
    Command add(const std::string& name, const std::string& summary, const std::string& examples) const;

    /// Adds a required positional argument.
    void argument(const std::string& name, std::string& target, const std::string& help) const;
    /// Adds a positional argument that takes one or more values.
    void arguments(const std::string& name, std::vector<std::string>& target, const std::string& help) const;
    void flag(const std::string& name, bool& target, const std::string& help) const;
    /// `valueName` stands for the value in the help. T is std::string, int, std::uint64_t, double, an optional of one
    /// of those numbers, or a vector of strings for an option that may be repeated. Numbers must be 0 or more.
    template <class T>
    void option(const std::string& name, const std::string& valueName, T& target, const std::string& help) const;
    void signedOption(const std::string& name, const std::string& valueName, double& target,
                      const std::string& help) const;
    void choice(const std::string& name, std::string& target, const std::vector<std::string>& allowed,
                const std::string& help) const;
    /// Adds an option whose text `read` parses or rejects.
    void parsedOption(const std::string& name, const std::string& valueName,
                      const std::function<Result<>(const std::string&)>& read, const std::string& help) const;
    /// As parsedOption(), for an option that may be given many times.
    void repeatedOption(const std::string& name, const std::string& valueName,
                        const std::function<Result<>(const std::string&)>& read, const std::string& help) const;
    void require(const std::string& optionName) const;

    /// Sets the command's action. If that returns an error, the program prints it and exits with 2.
    void onRun(std::function<Result<>()> action) const;
    /// Sets an action that prints its own errors and chooses the exit code.
    void onRunWithExitCode(std::function<ExitCode()> action) const;

private:
    CLI::App* app_;
};

/// Parses the command line, runs the chosen command and returns the exit code.
int runProgram(int argc, char** argv, const std::function<void(Command)>& addCommands);

} // namespace waywright::cli
