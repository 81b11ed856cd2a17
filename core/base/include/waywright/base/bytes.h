#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace waywright::detail {

/// Appends little-endian numbers to a buffer. count() writes a LEB128 varint, so small values take one byte.
class ByteWriter {
public:
    void byte(unsigned value) { bytes_ += static_cast<char>(value); }

    template <class Word>
    void word(Word value) {
        for (unsigned shift = 0; shift < 8 * sizeof(Word); shift += 8)
            byte(static_cast<unsigned>(value >> shift) & 255U);
    }

    void count(std::uint64_t value) {
        for (; value >= 128; value >>= 7U)
            byte((value & 127U) | 128U);
        byte(static_cast<unsigned>(value));
    }

    /// Writes a signed varint in zigzag encoding, with the sign in the lowest bit.
    void difference(std::int64_t value) { count(value < 0 ? ~(static_cast<std::uint64_t>(value) << 1U) : 2 * value); }
    void real(double value) { word(std::bit_cast<std::uint64_t>(value)); }
    void single(float value) { word(std::bit_cast<std::uint32_t>(value)); }
    void raw(std::string_view bytes) { bytes_ += bytes; }

    const std::string& bytes() const { return bytes_; }

private:
    std::string bytes_;
};

/// Reads what ByteWriter wrote. It keeps the first failure, after which it has no bytes left and every read gives 0. A
/// decoder must therefore check ok() before it uses what it has read as an index, and again at its end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : start_(bytes.data()), next_(start_), end_(start_ + bytes.size()) {}

    std::uint32_t version = 0; ///< The file's format version, which the caller sets after reading the header.

    std::size_t left() const { return end_ - next_; }

    bool ok() const { return cause_ == nullptr; }
    /// What failed first, and at which byte.
    const char* cause() const { return cause_; }
    std::size_t failedAt() const { return failedAt_; }

    /// Fails unless the condition holds. Returns ok().
    bool require(bool condition, const char* cause) {
        if (!condition) [[unlikely]]
            fail(cause);
        return ok();
    }

    std::uint8_t byte() {
        if (next_ != end_) [[likely]]
            return static_cast<std::uint8_t>(*next_++);
        fail("the data ends too soon");
        return 0;
    }

    template <class Word>
    Word word() {
        const std::string_view bytes = raw(sizeof(Word));
        Word value = 0;
        if (!ok())
            return value;
        for (unsigned index = 0; index < sizeof(Word); ++index)
            value |= Word{static_cast<std::uint8_t>(bytes[index])} << 8 * index;
        return value;
    }

    std::uint64_t count() {
        std::uint64_t value = byte();
        if (value < 128) [[likely]]
            return value;
        value -= 128;
        for (unsigned shift = 7;; shift += 7) {
            const std::uint64_t part = byte();
            if (!require(shift < 56, "a number is too long"))
                return 0;
            value |= (part & 127U) << shift;
            if (part < 128)
                return value;
        }
    }

    /// Reads a list's length, and rejects one too long for the remaining bytes, so a small file cannot exhaust memory.
    std::uint32_t length(std::size_t bytesEach = 1) {
        const std::uint64_t value = count();
        return require(value <= left() / bytesEach, "a list is longer than the file")
                   ? static_cast<std::uint32_t>(value)
                   : 0;
    }

    std::int64_t difference() {
        const std::uint64_t bits = count();
        return static_cast<std::int64_t>(bits >> 1U ^ (0 - (bits & 1U)));
    }

    /// Reads an index below `size` that was written as its difference from `base`.
    std::uint32_t indexNear(std::uint32_t base, std::uint64_t size) {
        const auto index = static_cast<std::uint64_t>(base + difference());
        return require(index < size, "an index is out of range") ? static_cast<std::uint32_t>(index) : 0;
    }

    double real() { return std::bit_cast<double>(word<std::uint64_t>()); }
    float single() { return std::bit_cast<float>(word<std::uint32_t>()); }

    std::string_view raw(std::size_t size) {
        if (!require(size <= left(), "the data ends too soon"))
            return {};
        next_ += size;
        return {next_ - size, size};
    }

private:
    void fail(const char* cause) {
        if (ok()) {
            cause_ = cause;
            failedAt_ = next_ - start_;
        }
        next_ = end_;
    }

    const char* start_;
    const char* next_;
    const char* end_;
    const char* cause_ = nullptr;
    std::size_t failedAt_ = 0;
};

} // namespace waywright::detail
