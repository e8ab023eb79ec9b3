/// \file
/// Lets a key type find a `Compiled` that holds its code.
///
/// Several protocols share one key type, so it cannot name theirs. Instead each `Compiled` that is
/// instantiated, as `extern template` does, defines a friend function whose return type names it.
/// Whichever is found, or none, the code is the same; it only lies in another object.
#pragma once

#include <isosimd/detail/core/config.hpp>

#include <type_traits>

namespace isosimd::inline ISOSIMD_TARGET::detail {

#pragma GCC diagnostic push
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wnon-template-friend"
#endif
template <class Key>
struct HolderQuery {
  friend auto holder_of(HolderQuery);
};
#pragma GCC diagnostic pop

/// Compilers remember an answer, so each `Asker` asks for itself.
template <class Key, class Asker>
concept HasHolder = requires(Asker*) { holder_of(HolderQuery<Key>{}); };

/// A base of `Holder`, which makes it the one that is found unless there is one already.
template <class Key, class Holder, bool Taken = HasHolder<Key, Holder>>
struct Holds {
  friend auto holder_of(HolderQuery<Key>) { return std::type_identity<Holder>{}; }
};

template <class Key, class Holder>
struct Holds<Key, Holder, true> {};

template <class Key>
using HolderOf = typename decltype(holder_of(HolderQuery<Key>{}))::type;

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
