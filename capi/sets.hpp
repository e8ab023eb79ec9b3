// The parameter sets that isosimd.h numbers, and the library's keys as bytes.
#pragma once

#include <isosimd/protocol/ctidh.hpp>

#include <cstddef>
#include <cstdint>

#include "implementation.hpp"
#include "status.hpp"

// The sets of this unit, as the build lists them. A tuned set comes with its original.
#ifndef ISOSIMD_SETS
#define ISOSIMD_SETS 512
#endif

namespace capi {

/// The address of `Table<Set, Parameters>::code` for the set with this number. It is null unless
/// `Built` lists the set. No other set is instantiated, since each takes a while to compile.
template <class Code, template <int, class> class Table, int... Built>
const Code* find_set([[maybe_unused]] int number) {
  const Code* found = nullptr;
  const auto offer = [&]<int Set, class Parameters, int Original = Set>() {
    if constexpr (((Original == Built) || ...)) {
      if (number == Set) found = &Table<Set, Parameters>::code;
    }
  };
  offer.template operator()<511, isosimd::Ctidh511>();
  offer.template operator()<512, isosimd::Ctidh512>();
  offer.template operator()<1024, isosimd::Ctidh1024>();
  offer.template operator()<2048, isosimd::Ctidh2048>();
  offer.template operator()<4096, isosimd::Ctidh4096>();
  offer.template operator()<ISOSIMD_CTIDH512_TUNED, isosimd::Ctidh512Tuned, 512>();
  offer.template operator()<ISOSIMD_CTIDH1024_TUNED, isosimd::Ctidh1024Tuned, 1024>();
  offer.template operator()<ISOSIMD_CTIDH2048_TUNED, isosimd::Ctidh2048Tuned, 2048>();
  return found;
}

template <class Key>
constexpr std::size_t size_of = std::tuple_size_v<typename Key::Bytes>;

/// Makes a key from bytes that have already been validated.
template <class Key>
Key trusted(const std::uint8_t* bytes) {
  using isosimd::detail::KeyAccess;
  Key key = KeyAccess::blank<Key>();
  isosimd::detail::copy_secret(KeyAccess::bytes(key).data(), bytes, size_of<Key>);
  return key;
}

template <class Key>
void write_bytes(const Key& key, std::uint8_t* output) {
  isosimd::detail::copy_secret(output, isosimd::detail::KeyAccess::bytes(key).data(), size_of<Key>);
}

template <class Key>
int write(const isosimd::Result<Key>& key, std::uint8_t* output) {
  if (key) write_bytes(*key, output);
  return status_of(key);
}

}  // namespace capi
