#pragma once

#include <bit>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

namespace waywright::detail {

/// Thrown by ByteReader on malformed data. The decoder that owns the reader must catch it and return an Error.
struct DecodeError : std::exception {
    DecodeError(std::size_t position, const char* problem) : offset(position), cause(problem) {}

    std::size_t offset;
    const char* cause;
};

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

/// Reads what ByteWriter wrote. It throws DecodeError instead of reading past the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : start_(bytes.data()), next_(start_), end_(start_ + bytes.size()) {}

    std::uint32_t version = 0; ///< The file's format version, which the caller sets after reading the header.

    std::size_t left() const { return end_ - next_; }

    void require(bool condition, const char* cause) const {
        if (!condition) [[unlikely]]
            fail(cause);
    }

    std::uint8_t byte() {
        require(next_ != end_, "the data ends too soon");
        return static_cast<std::uint8_t>(*next_++);
    }

    template <class Word>
    Word word() {
        const std::string_view bytes = raw(sizeof(Word));
        Word value = 0;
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
            require(shift < 56, "a number is too long");
            value |= (part & 127U) << shift;
            if (part < 128)
                return value;
        }
    }

    /// Reads a list's length, and rejects one too long for the remaining bytes, so a small file cannot exhaust memory.
    std::uint32_t length(std::size_t bytesEach = 1) {
        const std::uint64_t value = count();
        require(value <= left() / bytesEach, "a list is longer than the file");
        return static_cast<std::uint32_t>(value);
    }

    std::int64_t difference() {
        const std::uint64_t bits = count();
        return static_cast<std::int64_t>(bits >> 1U ^ (0 - (bits & 1U)));
    }

    /// Reads an index below `size` that was written as its difference from `base`.
    std::uint32_t indexNear(std::uint32_t base, std::uint64_t size) {
        const auto index = static_cast<std::uint64_t>(base + difference());
        require(index < size, "an index is out of range");
        return static_cast<std::uint32_t>(index);
    }

    double real() { return std::bit_cast<double>(word<std::uint64_t>()); }
    float single() { return std::bit_cast<float>(word<std::uint32_t>()); }

    std::string_view raw(std::size_t size) {
        require(size <= left(), "the data ends too soon");
        next_ += size;
        return {next_ - size, size};
    }

private:
    [[noreturn]] void fail(const char* cause) const { throw DecodeError(next_ - start_, cause); }

    const char* start_;
    const char* next_;
    const char* end_;
};

} // namespace waywright::detail
