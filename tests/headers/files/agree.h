// agree.h: whether Kiln's declaration of a foreign function, number or record is one that a library's header allows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

template <class T, class = void> constexpr size_t size_if_known = 0;
template <class T> constexpr size_t size_if_known<T, std::void_t<char[sizeof(T)]>> = sizeof(T);
template <> inline constexpr size_t size_if_known<void> = 0;

// The two travel alike. Where both say what they point to, those agree too.
template <class Theirs, class Ours> constexpr bool same_passing()
{
    if constexpr (std::is_pointer_v<Theirs> && std::is_pointer_v<Ours>) {
        using T = std::remove_cv_t<std::remove_pointer_t<Theirs>>;
        using O = std::remove_cv_t<std::remove_pointer_t<Ours>>;
        return !size_if_known<T> || !size_if_known<O> || size_if_known<T> == size_if_known<O>;
    }
    return size_if_known<Theirs> == size_if_known<Ours> && !std::is_class_v<Theirs> &&
           std::is_floating_point_v<Theirs> == std::is_floating_point_v<Ours>;
}

template <class R, class... Theirs, class S, class... Ours> constexpr bool same_call(R (*)(Theirs...), S (*)(Ours...))
{
    return same_passing<R, S>() && (same_passing<Theirs, Ours>() && ...);
}

// An argument that points to elements of this size.
template <size_t size> using PointerTo = char (*)[size];

#define CALLED_AS(name, ...) static_assert(same_call(name, static_cast<std::add_pointer_t<__VA_ARGS__>>(nullptr)));
#define EQUAL(theirs, ours) static_assert((long long)(theirs) == (long long)(ours));
#define SAME_FIELD(Theirs, their_field, Ours, our_field)                                                               \
    EQUAL(offsetof(Theirs, their_field), offsetof(Ours, our_field))                                                    \
    EQUAL(sizeof(((Theirs *)0)->their_field), sizeof(((Ours *)0)->our_field))
