#include "file_test.h"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

namespace waywright {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using Files = FileTest;

TEST_F(Files, ReadsEachEncodingAndLineEnd) {
    for (const std::string& bytes : {"aé€\nb"s, "\ufeffaé€\r\nb"s, "aé€\rb"s, "aé€\r\r\nb\x1a"s, "a\xe9\x80\nb"s,
                                     "\xff\xfe"
                                     "a\0\xe9\0\xac\x20\n\0b\0"s,
                                     "\xfe\xff\0a\0\xe9\x20\xac\0\n\0b"s, "a\0\xe9\0\xac\x20\n\0b\0"s})
        EXPECT_EQ(valueOf(readTextFile(folder.write("a", bytes))), "aé€\nb");
    EXPECT_EQ(valueOf(readTextFile(folder.write("a", "\xff\xfe\x3d\xd8\xaa\xde"))), "🚪");
}

TEST_F(Files, SaysWhyItCannotRead) {
    EXPECT_THAT(refusalOf(readTextFile(folder.write("a", "\ufeff \r\n"))), HasSubstr("empty"));
    EXPECT_THAT(refusalOf(readTextFile(folder.write("a", "ab\nc\0"s))), HasSubstr("line 2: this is not a text file"));
    EXPECT_THAT(refusalOf(readTextFile(folder.write("a", "\xff\xfe"
                                                         "a"))),
                HasSubstr("cut short"));
    EXPECT_THAT(refusalOf(readTextFile(folder / "none")), HasSubstr("none: cannot read it"));
    EXPECT_THAT(refusalOf(readTextFile(folder.path())), HasSubstr("cannot read it"));
    EXPECT_THAT(refusalOf(load("a.xyz", "1")), HasSubstr(".wwmap, .txt"));
    fs::resize_file(folder / "a", std::uintmax_t{1} << 30U);
    EXPECT_THAT(refusalOf(readTextFile(folder / "a")), HasSubstr("limit"));
}

TEST_F(Files, WritesThroughALinkAndKeepsPermissions) {
    const auto mode = fs::perms::owner_all | fs::perms::group_read;
    fs::permissions(folder.write("real", "old"), mode);
    fs::create_symlink("real", folder / "link");
    ASSERT_TRUE(writeFileAtomically(folder / "link", "new"));
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(folder.read("real"), "new");
    EXPECT_EQ(fs::status(folder / "real").permissions(), mode);
}

TEST_F(Files, RefusesAReadOnlyFile) {
    fs::permissions(folder.write("a", "old"), fs::perms::owner_read);
    EXPECT_THAT(refusalOf(writeFileAtomically(folder / "a", "new")), HasSubstr("read-only"));
    EXPECT_EQ(folder.read("a"), "old");
}

TEST_F(Files, RefusesAReadOnlyFolder) {
    constexpr auto anyWrite = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    fs::permissions(folder.write("a", "old"), fs::perms::all);
    fs::permissions(folder.path(), fs::perms::all & ~anyWrite);
    // Root may write anywhere, so it acts as "nobody" meanwhile.
    const uid_t user = geteuid();
    ASSERT_EQ(seteuid(user == 0 ? 65534 : user), 0);
    const auto written = writeFileAtomically(folder / "a", "new");
    ASSERT_EQ(seteuid(user), 0);
    fs::permissions(folder.path(), fs::perms::owner_all);
    EXPECT_THAT(refusalOf(written), HasSubstr("a: cannot write it: its folder is read-only"));
    EXPECT_EQ(folder.read("a"), "old");
}

TEST_F(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
    folder.write("a", "old");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{100, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const auto written = writeFileAtomically(folder / "a", std::string(1000, 'x'));
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    EXPECT_THAT(refusalOf(written), HasSubstr("cannot write it"));
    EXPECT_EQ(folder.read("a"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

} // namespace
} // namespace waywright
