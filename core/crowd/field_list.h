#pragma once

#include <cstddef>

namespace waywright::detail {

/// Stands for any field's value, so that the fields of a struct can be counted by initialising it.
struct AnyField {
    template <class T>
    operator T() const;
};

template <class Struct, class... Fields>
constexpr std::size_t countFields() {
    if constexpr (requires { Struct{Fields{}..., AnyField{}}; })
        return countFields<Struct, Fields..., AnyField>();
    else
        return sizeof...(Fields);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are being declared.
#define WAYWRIGHT_FIELDS(count, ...)                                                                                   \
    if constexpr (fields == count) {                                                                                   \
        auto& [__VA_ARGS__] = object;                                                                                  \
        visit(__VA_ARGS__);                                                                                            \
    }
// NOLINTEND(bugprone-macro-parentheses)

/// Calls `visit` with all the fields of a plain struct. A saved game thus cannot forget one that is added later.
template <class Struct, class Visit>
void visitFields(Struct& object, Visit& visit) {
    constexpr std::size_t fields = countFields<Struct>();
    static_assert(fields >= 1 && fields <= 24, "group some of the fields in a struct of their own");
    WAYWRIGHT_FIELDS(1, a)
    WAYWRIGHT_FIELDS(2, a, b)
    WAYWRIGHT_FIELDS(3, a, b, c)
    WAYWRIGHT_FIELDS(4, a, b, c, d)
    WAYWRIGHT_FIELDS(5, a, b, c, d, e)
    WAYWRIGHT_FIELDS(6, a, b, c, d, e, f)
    WAYWRIGHT_FIELDS(7, a, b, c, d, e, f, g)
    WAYWRIGHT_FIELDS(8, a, b, c, d, e, f, g, h)
    WAYWRIGHT_FIELDS(9, a, b, c, d, e, f, g, h, i)
    WAYWRIGHT_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
    WAYWRIGHT_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
    WAYWRIGHT_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
    WAYWRIGHT_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    WAYWRIGHT_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    WAYWRIGHT_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    WAYWRIGHT_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    WAYWRIGHT_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    WAYWRIGHT_FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    WAYWRIGHT_FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
    WAYWRIGHT_FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
    WAYWRIGHT_FIELDS(21, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u)
    WAYWRIGHT_FIELDS(22, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
    WAYWRIGHT_FIELDS(23, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w)
    WAYWRIGHT_FIELDS(24, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x)
}

#undef WAYWRIGHT_FIELDS

} // namespace waywright::detail
