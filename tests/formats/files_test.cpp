#include "file_test.h"

#include <waywright/formats/json_writer.h>

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

namespace waywright {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using Files = FileTest;

TEST_F(Files, ReadsEachEncodingAndLineEnd) {
    for (const std::string& bytes : {"aé€\nb"s, "\ufeffaé€\r\nb"s, "aé€\rb"s, "aé€\r\r\nb\x1a"s,
                                     "\xff\xfe"
                                     "a\0\xe9\0\xac\x20\n\0b\0"s,
                                     "\xfe\xff\0a\0\xe9\x20\xac\0\n\0b"s})
        EXPECT_EQ(valueOf(readTextFile(folder.write("a", bytes))), "aé€\nb");
    EXPECT_EQ(valueOf(readTextFile(folder.write("a", "\xff\xfe\x3d\xd8\xaa\xde"))), "🚪");
}

TEST_F(Files, SaysWhyItCannotRead) {
    EXPECT_THAT(refusalOf(readTextFile(folder.write("a", "\ufeff \r\n"))), HasSubstr("empty"));
    EXPECT_THAT(refusalOf(readTextFile(folder.write("a", "ab\nc\0"s))), HasSubstr("line 2: this is not a text file"));
    EXPECT_THAT(refusalOf(readTextFile(folder.write("a", "\xff\xfe"
                                                         "a"))),
                HasSubstr("cut short"));
    EXPECT_THAT(refusalOf(readTextFile(folder.write("a", "a\0b\0"s))), HasSubstr("UTF-16, it lacks a byte order mark"));
    EXPECT_THAT(refusalOf(readTextFile(folder / "none")), HasSubstr("none: cannot read it"));
    EXPECT_THAT(refusalOf(readTextFile(folder.path())), HasSubstr("cannot read it"));
    EXPECT_THAT(refusalOf(load("a.xyz", "1")), HasSubstr(".wwmap, .txt"));
    fs::resize_file(folder / "a", std::uintmax_t{1} << 30U);
    EXPECT_THAT(refusalOf(readTextFile(folder / "a")), HasSubstr("limit"));
}

TEST_F(Files, IgnoresStrayBytesInHeadingsAndComments) {
    for (const auto& [name, bytes] : {std::pair{"a.txt", "Caf\xe9\n10\n// 20\xb0\n"},
                                      {"a.csv", "H\xf6he,L\xe4nge\n1,0\n"},
                                      {"a.map", "\xa9 me\ntype octile\nheight 1\nwidth 2\nmap\n.@\n"}})
        EXPECT_EQ(saved(valueOf(load(name, bytes)).map, "out.txt"), "10\n") << name;
    EXPECT_TRUE(load("a.tmx", "<!-- \xe9 --><map width='1' height='1' tilewidth='8' tileheight='8'/>"));
}

TEST_F(Files, NamesStrayBytesAnywhereElse) {
    for (const auto& [name, bytes, place] : {std::tuple{"a.txt", "101\n1\xb0z\n", "line 2, column 2"},
                                             {"a.csv", "1\xa0,1\xa0\n1,0\n", "line 1, column 2"},
                                             {"a.map", "height 1\nwidth 2\nmap\n.\xe9\n", "line 4, column 2"},
                                             {"a.scen", "version 1\n0 \xe9.map 2 1 0 0 1 0 1\n", "line 2, column 3"},
                                             {"a.wwmap", "{\n\"é\xe9\": 1}", "line 2, column 3"},
                                             {"a.tmx", "<map>\n<layer name='\xe9'/></map>", "line 2"}})
        EXPECT_THAT(refusalOf(load(name, bytes)),
                    AllOf(HasSubstr(name), HasSubstr(place + ": the text is not UTF-8"s)));
}

TEST(JsonWriting, EscapesAsSavedFilesDo) {
    EXPECT_EQ(JsonWriter().value("é\"\\n\b\t\n\f\r\x01").text(), R"("é\"\\n\u0008\u0009\u000a\u000c\u000d\u0001")");
    EXPECT_EQ(JsonWriter().value("caf\xe9").text(), "\"caf\ufffd\"");
}

TEST_F(Files, WritesThroughALinkAndKeepsPermissions) {
    const auto mode = fs::perms::owner_all | fs::perms::group_write; // The usual umask would clear the last.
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
    const uid_t other = user == 0 ? 65534 : user;
    ASSERT_EQ(setresuid(other, other, user), 0);
    const auto written = writeFileAtomically(folder / "a", "new");
    ASSERT_EQ(setresuid(user, user, user), 0);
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
    EXPECT_THAT(refusalOf(written), HasSubstr("a: cannot write it: File too large"));
    EXPECT_EQ(folder.read("a"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

} // namespace
} // namespace waywright
