#include "exchange_test.h"

#include <clocale>
#include <locale>

#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/lsan_interface.h>
#endif

namespace waywright {
namespace {

void useLocale(const std::filesystem::path& folder, const char* name) {
#if defined(__SANITIZE_ADDRESS__)
    const __lsan::ScopedDisabler glibcLeaksItsCopyOfThePath;
#endif
    setenv("LOCPATH", folder.c_str(), 1);
    std::locale::global(std::locale(name));
    unsetenv("LOCPATH");
}

class Locale : public Exchange {
protected:
    ~Locale() override {
        std::setlocale(LC_ALL, "C");
        std::locale::global(std::locale::classic());
    }

    /// Each format's file, and each as it is read back.
    std::vector<std::string> filesOf(const Map& map) const {
        std::vector<std::string> files{mapText(load(sample("rot.tmx")))};
        for (const FileFormat& format : exportFormats())
            for (const std::string& extension : format.extensions) {
                exportTo(map, {"out" + extension, format.id});
                files.push_back(folder.read("out" + extension));
                if (const Result<LoadedMap> reread = loadMap(folder / ("out" + extension)))
                    files.push_back(mapText(reread->map));
            }
        return files;
    }
};

// Turkish has a decimal comma, groups digits with points, and does not pair i with I.
TEST_F(Locale, FilesAreTheSameWhateverItIs) {
    const Map map = example("harbour-town");
    filesOf(map);
    const std::vector<std::string> usual = filesOf(map);
    shell("localedef -i tr_TR -f ISO-8859-9 ./commas");
    useLocale(folder.path(), "commas");
    ASSERT_STREQ(std::localeconv()->decimal_point, ",");
    EXPECT_TRUE(filesOf(map) == usual);
}

} // namespace
} // namespace waywright
