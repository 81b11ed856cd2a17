#include "encoding.h"
#include "guard/places.h"

#include <waywright/formats/files.h>
#include <waywright/formats/refusal.h>
#include <waywright/formats/text_tools.h>
#include <waywright/map/limits.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <memory>
#include <random>

namespace waywright {
namespace {

namespace fs = std::filesystem;
using formats::refuse;
using formats::refuseWithErrno;

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

std::string readBytes(const fs::path& path) {
    const OpenFile file(std::fopen(path.c_str(), "rb"));
    if (!file)
        refuseWithErrno("read");
    const auto checkSize = [](std::uintmax_t size) {
        if (size > limits::fileBytes)
            refuse({}, "the file is past the limit of " + std::to_string(limits::fileBytes >> 20U) + " MiB");
    };
    std::string bytes;
    std::error_code sizeUnknown;
    if (const auto size = fs::file_size(path, sizeUnknown); !sizeUnknown) {
        checkSize(size);
        bytes.reserve(size);
    }
    std::array<char, 65536> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        checkSize(bytes.size() + count);
        bytes.append(block.data(), count);
    }
    if (std::ferror(file.get()))
        refuseWithErrno("read");
    return bytes;
}

void writeAll(const OpenFile& file, std::string_view bytes) {
    if (!file || (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) ||
        std::fflush(file.get()) != 0)
        refuseWithErrno("write");
}

/// A file without a name in this folder, which vanishes if the program is killed. Not every file system has them.
std::FILE* openNameless([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
    // It can only be given a name through /proc.
    if (access("/proc/self/fd", X_OK) == 0)
        if (const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666); descriptor >= 0)
            return fdopen(descriptor, "wb");
#endif
    return nullptr;
}

/// A new file beside the target, which is removed unless it has replaced the target.
class DraftFile {
public:
    explicit DraftFile(fs::path target)
        : target_(std::move(target)),
          path_(target_.parent_path() / (".waywright-" + std::to_string(std::random_device{}()) + ".tmp")),
          file_(openNameless(path_.parent_path() / ".")), isNameless_(file_ != nullptr) {
        if (!isNameless_)
            file_.reset(std::fopen(path_.c_str(), "wbx"));
        if (!file_)
            refuseWithErrno("write");
    }
    ~DraftFile() {
        if (file_)
            std::remove(path_.c_str());
    }

    void commit(std::string_view bytes, const fs::file_status& old) {
        const int descriptor = fileno(file_.get());
        // Some file systems have no permissions, so this may fail.
        if (fs::exists(old))
            fchmod(descriptor, static_cast<mode_t>(old.permissions()));
        writeAll(file_, bytes);
        const std::string handle = "/proc/self/fd/" + std::to_string(descriptor);
        if (fsync(descriptor) != 0 ||
            (isNameless_ && linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, path_.c_str(), AT_SYMLINK_FOLLOW) != 0) ||
            std::rename(path_.c_str(), target_.c_str()) != 0)
            refuseWithErrno("write");
        file_.reset();
    }

private:
    fs::path target_;
    fs::path path_;
    OpenFile file_;
    bool isNameless_;
};

} // namespace

Result<std::string> readTextFile(const fs::path& path) {
    return formats::guarded<std::string>(path, [&] {
        std::string text = formats::decodeText(readBytes(path));
        if (formats::trimmed(text).empty())
            refuse({}, "the file is empty");
        return text;
    });
}

Result<std::string> readBinaryFile(const fs::path& path) {
    return formats::guarded<std::string>(path, [&] { return readBytes(path); });
}

Result<> writeFileAtomically(const fs::path& path, std::string_view bytes) {
    return formats::guarded<void>(path, [&] {
        formats::insistOnWritable(path);
        if (std::error_code absent; formats::isStream(path))
            writeAll(OpenFile(formats::openToAppend(path)), bytes);
        else
            DraftFile(formats::realPath(path)).commit(bytes, fs::status(path, absent));
        return Result<>{};
    });
}

std::string extensionOf(const std::filesystem::path& path) {
    return formats::lowerCase(path.extension().string());
}

} // namespace waywright
