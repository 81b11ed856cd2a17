#pragma once

#include "support/results.h"
#include "support/scratch_folder.h"

#include <waywright/formats/map_file.h>

#include <gmock/gmock.h>

namespace waywright {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline const char* const versionOneSample = WAYWRIGHT_SOURCE_DIR "/tests/formats/samples/version-1.wwmap";

class FileTest : public testing::Test {
protected:
    Result<LoadedMap> load(const std::string& name, std::string_view bytes) {
        return loadMap(folder.write(name, bytes));
    }

    std::string saved(const Map& map, const std::string& name) {
        notes = valueOf(saveMap(map, folder / name));
        return folder.read(name);
    }

    ScratchFolder folder;
    std::vector<std::string> notes;
};

} // namespace waywright
