#pragma once

#include "support/scratch_folder.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

namespace waywright {

/// Runs the real program in a scratch folder.
class ProgramTest : public testing::Test {
protected:
    /// Returns the exit code, and fills `out` and `err`.
    int run(const std::string& arguments) {
        const std::string line = "cd '" + folder.path().string() + "' && XDG_STATE_HOME='" + (state / user).string() +
                                 "' '" WAYWRIGHT_PROGRAM "' " + arguments + " >stdout 2>stderr";
        const int status = std::system(line.c_str());
        out = folder.read("stdout");
        err = folder.read("stderr");
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    nlohmann::json answer(const std::string& arguments) {
        EXPECT_EQ(run(arguments + " --json"), 0) << err;
        return nlohmann::json::parse(out);
    }

    ScratchFolder folder;
    ScratchFolder state;
    std::string user = "author"; ///< Change it to act as a user who has written none of the files.
    std::string out;
    std::string err;
};

} // namespace waywright
