#include "command.h"

#include "console.h"

#include <waywright/base/text.h>

#include <CLI/CLI.hpp>

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <new>

namespace waywright::cli {
namespace {

constexpr int badUsageOrInput = static_cast<int>(ExitCode::BadUsageOrInput);

template <class Number>
Result<> parseNumber(const std::string& text, Number& target, bool mayBeNegative) {
    const char* const last = text.data() + text.size();
    const auto [end, failure] = std::from_chars(text.data(), last, target);
    const auto value = static_cast<double>(target);
    if (failure == std::errc{} && end == last && std::isfinite(value) && (mayBeNegative || value >= 0))
        return {};
    const std::string wanted = std::is_integral_v<Number> ? "a whole number" : "a number";
    return Error{{}, {}, "expected " + wanted + (mayBeNegative ? "" : ", 0 or more") + ", but found " + inQuotes(text)};
}

template <class Number>
Result<> parseNumber(const std::string& text, std::optional<Number>& target, bool mayBeNegative) {
    return parseNumber(text, target.emplace(), mayBeNegative);
}

/// The deepest subcommand that was parsed, and its full name, such as "waywright probe wall".
std::pair<const CLI::App*, std::string> innermostCommand(const CLI::App& program) {
    const CLI::App* command = &program;
    std::string words = program.get_name();
    while (!command->get_subcommands().empty()) {
        command = command->get_subcommands().front();
        words += " " + command->get_name();
    }
    return {command, words};
}

int reportBadUsage(const CLI::App& program, std::string cause) {
    const auto [command, words] = innermostCommand(program);
    // CLI11 reports what is missing first, though a stray word is usually why.
    if (const auto stray = program.remaining(true); !stray.empty())
        cause = "unknown command, option or argument " + inQuotes(stray.front());
    else if (command->get_require_subcommand_min() > 0)
        std::cerr << command->help() << '\n';
    warn(cause + "\nSee " + words + " --help.");
    return badUsageOrInput;
}

} // namespace

Command Command::add(const std::string& name, const std::string& summary, const std::string& examples) const {
    app_->require_subcommand(1);
    return Command(*app_->add_subcommand(name, summary)->group("Commands")->footer(examples));
}

void Command::argument(const std::string& name, std::string& target, const std::string& help) const {
    app_->add_option(name, target, help)->required()->type_name("");
}

void Command::arguments(const std::string& name, std::vector<std::string>& target, const std::string& help) const {
    app_->add_option(name, target, help)->required()->type_name("");
}

void Command::flag(const std::string& name, bool& target, const std::string& help) const {
    app_->add_flag(name, target, help);
}

template <class T>
void Command::option(const std::string& name, const std::string& valueName, T& target, const std::string& help) const {
    if constexpr (std::is_same_v<T, std::string>)
        app_->add_option(name, target, help)->type_name(valueName);
    else if constexpr (std::is_same_v<T, std::vector<std::string>>)
        app_->add_option(name, target, help)->type_name(valueName)->allow_extra_args(false);
    else
        parsedOption(
            name, valueName, [&target](const std::string& text) { return parseNumber(text, target, false); }, help);
}

using Text = const std::string&;
template void Command::option(Text, Text, std::string&, Text) const;
template void Command::option(Text, Text, std::vector<std::string>&, Text) const;
template void Command::option(Text, Text, int&, Text) const;
template void Command::option(Text, Text, std::optional<std::uint64_t>&, Text) const;
template void Command::option(Text, Text, std::uint64_t&, Text) const;
template void Command::option(Text, Text, double&, Text) const;
template void Command::option(Text, Text, std::optional<int>&, Text) const;
template void Command::option(Text, Text, std::optional<double>&, Text) const;

void Command::signedOption(const std::string& name, const std::string& valueName, double& target,
                           const std::string& help) const {
    parsedOption(
        name, valueName, [&target](const std::string& text) { return parseNumber(text, target, true); }, help);
}

void Command::choice(const std::string& name, std::string& target, const std::vector<std::string>& allowed,
                     const std::string& help) const {
    std::string choices;
    for (const std::string& choice : allowed)
        choices += (choices.empty() ? "" : "|") + choice;
    const auto read = [&target, allowed, choices](const std::string& text) -> Result<> {
        if (std::ranges::find(allowed, text) == allowed.end())
            return Error{{}, {}, "expected " + choices + ", but found " + inQuotes(text)};
        target = text;
        return {};
    };
    parsedOption(name, choices, read, help);
}

void Command::repeatedOption(const std::string& name, const std::string& valueName,
                             const std::function<Result<>(const std::string&)>& read, const std::string& help) const {
    parsedOption(name, valueName, read, help);
    app_->get_option(name)->trigger_on_parse();
}

void Command::parsedOption(const std::string& name, const std::string& valueName,
                           const std::function<Result<>(const std::string&)>& read, const std::string& help) const {
    const auto take = [name, read](const std::string& text) {
        if (const auto taken = read(text); !taken)
            throw CLI::ValidationError(name, taken.error().message());
    };
    app_->add_option_function<std::string>(name, take, help)->type_name(valueName);
}

void Command::require(const std::string& optionName) const {
    app_->get_option(optionName)->required();
}

void Command::onRun(std::function<Result<>()> action) const {
    app_->callback([action = std::move(action)] {
        if (const auto done = action(); !done)
            throw std::runtime_error(done.error().message());
    });
}

void Command::onRunWithExitCode(std::function<ExitCode()> action) const {
    app_->callback([action = std::move(action)] {
        if (const ExitCode code = action(); code != ExitCode::Ran)
            throw CLI::RuntimeError(static_cast<int>(code));
    });
}

int runProgram(int argc, char** argv, const std::function<void(Command)>& addCommands) {
    // The runtime is built without exceptions, so std::bad_alloc could not unwind it or leave its threads.
    std::set_new_handler([] {
        std::fputs("waywright: out of memory\n", stderr);
        std::_Exit(badUsageOrInput);
    });
    CLI::App program("Waywright: navigation maps and paths for games, without a display.", "waywright");
    program.set_version_flag("--version", "waywright " WAYWRIGHT_VERSION);
    program.footer("Run waywright COMMAND --help for options and examples.\n"
                   "Exit code 0: it ran, even if a path is partial. 1: a check failed. 2: bad usage or input.");
    addCommands(Command(program));
    int code = 0;
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        program.exit(request);
    } catch (const CLI::RuntimeError& verdict) {
        code = verdict.get_exit_code();
    } catch (const CLI::ParseError& failure) {
        return reportBadUsage(program, failure.what());
    } catch (const std::exception& failure) {
        warn(failure.what());
        return badUsageOrInput;
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout)) {
        warn("cannot write to standard output");
        return badUsageOrInput;
    }
    return code;
}

} // namespace waywright::cli
