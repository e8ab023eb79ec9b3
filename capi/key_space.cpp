#include "key_space.hpp"

#include <isosimd/protocol/class_group.hpp>
#include <isosimd/protocol/pem.hpp>

#include <algorithm>
#include <array>
#include <cstdio>

#include "sets.hpp"

namespace capi {
namespace {

using namespace isosimd;

/// Takes a public key's place in PEM. Validation needs a field, so it is left to the target.
template <std::size_t Size>
struct Unvalidated {
  using Bytes = std::array<std::uint8_t, Size>;

  static Result<Unvalidated> from_bytes(Input bytes) {
    if (bytes.size() != Size) return Error::wrong_length;
    Unvalidated key{};
    std::ranges::copy(bytes, key.bytes_.begin());
    return key;
  }

  [[nodiscard]] Bytes to_bytes() const { return bytes_; }

 private:
  friend detail::KeyAccess;
  Bytes bytes_;
};

template <class Key, class Pem>
int write_pem(std::span<char> text, Input bytes) {
  const auto key = Key::from_bytes(bytes);
  if (key) std::ranges::copy(Pem::write(*key).reveal(), text.begin());
  return status_of(key);
}

int explain(const PemError& error, std::span<char> cause) {
  static_cast<void>(std::snprintf(cause.data(), cause.size(), "%s", describe(error).c_str()));
  return error.cause == PemError::Cause::bad_key ? status_of(error.key) : ISOSIMD_BAD_PEM;
}

template <class Key, class Pem>
int read_pem(Output bytes, std::string_view text, std::span<char> cause) {
  const auto key = Pem::read(text);
  return key ? write<Key>(*key, bytes.data()) : explain(key.error(), cause);
}

template <int Set, class Parameters>
struct Table {
  using Prime = typename Parameters::Prime;
  using SecretKey = NikeSecretKey<detail::CtidhKeySpace<Parameters>>;
  using PublicKey = NikePublicKey<Prime>;
  using PublicBytes = Unvalidated<size_of<PublicKey>>;
  using SecretPem = detail::Pem<Parameters, SecretKey, true>;
  using PublicPem = detail::Pem<Parameters, PublicBytes, false>;
  static_assert(size_of<PublicKey> + 8 <= sizeof(isosimd_curve));
  static_assert(std::ranges::max(Parameters::batch_bounds) <= 64 &&
                    Prime::bits < 8 * size_of<PublicKey>,
                "what spoil.hpp writes must be no key");

  static int from_seed(Output key, std::span<const std::uint8_t, 32> seed) {
    return write<SecretKey>(SecretKey::from_seed(seed), key.data());
  }

  static int from_source(Output key, isosimd_random_source source, void* context) {
    const auto fill = [&](Output bytes) {
      return source(bytes.data(), bytes.size(), context) == 0;
    };
    return write(SecretKey::generate_like_highctidh(fill), key.data());
  }

  static int check_secret_key(Input key) { return status_of(SecretKey::from_bytes(key)); }

  static void twist(std::uint8_t* twisted, const std::uint8_t* key) {
    write_bytes(trusted<PublicKey>(key).twist(), twisted);
  }

  static constexpr KeySpace code{
      .pem_size = {PublicPem::size, SecretPem::size},
      .primes = ClassGroup<Prime>::primes,
      .twos = detail::low_ones<Prime>,
      .from_seed = from_seed,
      .from_source = from_source,
      .check_secret_key = check_secret_key,
      .to_pem = {write_pem<PublicBytes, PublicPem>, write_pem<SecretKey, SecretPem>},
      .from_pem = {read_pem<PublicBytes, PublicPem>, read_pem<SecretKey, SecretPem>},
      .twist = twist,
  };
};

}  // namespace

const KeySpace& key_space(const Implementation& code) {
  return *find_set<KeySpace, Table, ISOSIMD_SETS>(code.set);
}

}  // namespace capi
