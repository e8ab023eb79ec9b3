/// \file
/// Primes 2^k * (distinct odd primes) - 1: checking one, and finding one.
#pragma once

#include <isosimd/core/detail/integer/factorisation.hpp>

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <boost/multiprecision/miller_rabin.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "../command/arguments.hpp"
#include "../command/progress.hpp"

namespace key_space {

using command::Refusal;
using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

inline constexpr std::size_t fewest_bits = 9;
inline constexpr std::size_t most_bits = 8192;

struct Modulus {
  Integer p;
  std::size_t twos = 0;
  std::vector<std::uint32_t> primes;  ///< ascending
};

inline std::size_t bits_of(const Integer& x) { return x <= 0 ? 0 : msb(x) + 1; }

inline bool is_prime(const Integer& x) { return miller_rabin_test(x, 25); }

/// Those that the library can take as factors.
inline std::vector<std::uint32_t> odd_primes() {
  std::vector<std::uint32_t> primes;
  std::vector<bool> composite(isosimd::detail::factor_limit);
  for (std::uint32_t n = 3; n < composite.size(); n += 2) {
    if (composite[n]) continue;
    primes.push_back(n);
    for (std::size_t multiple = n; multiple < composite.size(); multiple += n)
      composite[multiple] = true;
  }
  return primes;
}

inline Modulus checked_modulus(const Integer& p) {
  if (bits_of(p) < fewest_bits || bits_of(p) > most_bits)
    throw Refusal("p must be above 256, and have at most " + std::to_string(most_bits) + " bits");
  Modulus modulus{p, lsb(p + 1), {}};
  if (modulus.twos < 2) throw Refusal("4 must divide p + 1");
  Integer rest = (p + 1) >> modulus.twos;
  for (const std::uint32_t prime : odd_primes()) {
    if (rest % prime != 0) continue;
    rest /= prime;
    if (rest % prime == 0) throw Refusal(std::to_string(prime) + " divides p + 1 more than once");
    modulus.primes.push_back(prime);
  }
  if (rest != 1) throw Refusal("p + 1 has a prime factor above 65536");
  if (modulus.primes.empty()) throw Refusal("p + 1 has no odd prime factor");
  if (!is_prime(p)) throw Refusal("p is not prime");
  return modulus;
}

/// A prime of exactly so many bits, whose p + 1 has the first odd primes, with one of them traded
/// for a larger one. Without `twos`, there are up to `most_primes` of them, and 2^k fills the rest,
/// with k at least `fewest_twos`.
inline Modulus found_modulus(std::size_t bits, std::optional<std::size_t> twos,
                             std::size_t fewest_twos, std::size_t most_primes) {
  const auto primes = odd_primes();
  Integer product = 1;
  std::size_t count = 0;
  for (; (twos || count < most_primes) &&
         bits_of(product * primes[count]) + twos.value_or(fewest_twos) <= bits;
       ++count) {
    product *= primes[count];
  }

  // About one candidate in bits / 20 is prime, since no small prime divides any.
  command::ProgressLine progress("Finding a prime");
  std::size_t tried = 0;
  // If the primes fill the size almost exactly, few trades fit. One prime fewer then makes room.
  for (int attempt = 0; attempt < 2 && count > 0; ++attempt, product /= primes[--count]) {
    for (std::size_t added = count; added < primes.size(); ++added) {
      for (std::size_t dropped = count; dropped-- > 0;) {
        const Integer odd = product / primes[dropped] * primes[added];
        if (bits_of(odd) + fewest_twos > bits || (twos && bits_of(odd) + *twos != bits)) continue;
        progress(std::to_string(++tried) + " tried");
        if (const Integer p = (odd << (bits - bits_of(odd))) - 1; is_prime(p))
          return checked_modulus(p);
      }
    }
  }
  throw Refusal("no prime of that size and shape was found; try other --bits or --twos");
}

}  // namespace key_space
