#include "guard/paths.h"

#include <waywright/formats/files.h>
#include <waywright/formats/refusal.h>
#include <waywright/formats/text_tools.h>
#include <waywright/map/limits.h>

#include <glib.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>

namespace waywright {

namespace {

namespace fs = std::filesystem;
using formats::refuse;
using formats::refuseWithErrno;

std::string readBytes(const fs::path& path) {
    const auto file = formats::openFile(path, "rb");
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

/// Names the line on which `text` ends.
std::string atLastLineOf(std::string_view text) {
    return formats::atLine(std::ranges::count(text, '\n') + 1);
}

/// Converts from the encoding that a byte order mark names. UTF-8, which is the default, passes through unchanged.
std::string toUtf8(std::string bytes) {
    UErrorCode status = U_ZERO_ERROR;
    const auto size = static_cast<std::int32_t>(bytes.size());
    const char* const encoding = ucnv_detectUnicodeSignature(bytes.data(), size, nullptr, &status);
    if (!encoding || std::string_view(encoding) == "UTF-8")
        return bytes;
    const icu::LocalUConverterPointer converter(ucnv_open(encoding, &status));
    ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    std::u16string units(bytes.size(), 0);
    const std::int32_t count = ucnv_toUChars(converter.getAlias(), units.data(), size, bytes.data(), size, &status);
    std::string text;
    icu::UnicodeString(units.data(), std::min(count, size)).toUTF8String(text);
    if (status > U_ZERO_ERROR)
        refuse(atLastLineOf(text), "the " + std::string(encoding) + " text is damaged or cut short");
    return text;
}

void unifyLineEnds(std::string& text) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '\r') {
            text[kept++] = text[at];
            continue;
        }
        // Converting a Windows file a second time leaves "\r\r\n".
        for (const std::string_view rest : {"\r\n", "\n"})
            if (text.compare(at + 1, rest.size(), rest) == 0) {
                at += rest.size();
                break;
            }
        text[kept++] = '\n';
    }
    text.resize(kept);
}

std::string decodeText(std::string bytes) {
    std::string text = toUtf8(std::move(bytes));
    if (text.starts_with("PK\x03\x04") || text.starts_with("\x1f\x8b"))
        refuse({}, "this is a compressed file or a workbook; unpack it, or save it as text");
    for (constexpr std::string_view byteOrderMark = "\ufeff"; text.starts_with(byteOrderMark);)
        text.erase(0, byteOrderMark.size());
    if (text.ends_with('\x1a')) // DOS tools end a file with this mark.
        text.pop_back();
    unifyLineEnds(text);
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos)
        refuse(atLastLineOf(std::string_view(text).substr(0, zero)),
               "this is not a text file: it holds a zero byte. If it is UTF-16, it lacks a byte order mark; save it "
               "as UTF-8");
    if (formats::trimmed(text).empty())
        refuse({}, "the file is empty");
    return text;
}

/// GLib writes a temporary file beside `file`, syncs it, and renames it over `file`.
void replaceFile(const fs::path& file, std::string_view bytes) {
    std::error_code ignored;
    const fs::file_status old = fs::status(file, ignored);
    const int mode = fs::exists(old) ? static_cast<int>(old.permissions()) : 0666;
    GError* error = nullptr;
    if (g_file_set_contents_full(file.string().c_str(), bytes.data(), std::ssize(bytes), G_FILE_SET_CONTENTS_CONSISTENT,
                                 mode, &error) == 0) {
        // The message names the temporary file, and ends with the system's cause.
        const std::string message = error->message;
        g_error_free(error);
        refuse({}, "cannot write it: " + message.substr(message.rfind(": ") + 2));
    }
    // The umask may have cleared some bits. This fails on a file system without permissions, which does no harm.
    if (fs::exists(old))
        fs::permissions(file, old.permissions(), ignored);
}

} // namespace

Result<std::string> readTextFile(const fs::path& path) {
    return formats::catchRefusal<std::string>(path, [&] { return decodeText(readBytes(path)); });
}

Result<std::string> readBinaryFile(const fs::path& path) {
    return formats::catchRefusal<std::string>(path, [&] { return readBytes(path); });
}

Result<> writeFileAtomically(const fs::path& path, std::string_view bytes) {
    return formats::catchRefusal<void>(path, [&] {
        formats::orThrow(formats::checkWritable(path));
        if (formats::isStream(path))
            formats::writeAndFlush(formats::openToAppend(path).get(), bytes);
        else
            replaceFile(formats::realPath(path), bytes);
        return Result<>{};
    });
}

std::string extensionOf(const std::filesystem::path& path) {
    return formats::lowerCase(path.extension().string());
}

} // namespace waywright
