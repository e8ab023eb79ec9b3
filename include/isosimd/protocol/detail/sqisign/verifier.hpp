/// \file
/// SQIsign's verification, on one well-formed item in each lane. Read this file first.
///
/// The challenge chooses an isogeny from the key's curve to the *challenge curve*. The signature's
/// matrix then gives a kernel in the product of that curve and the signature's *auxiliary curve*.
/// The quotient must be a product again. Its first factor, the *commitment curve*, must hash to the
/// challenge.
#pragma once

#include <isosimd/curve/basis.hpp>
#include <isosimd/curve/detail/binary_chain.hpp>
#include <isosimd/curve/theta.hpp>
#include <isosimd/protocol/detail/sqisign/basis.hpp>
#include <isosimd/protocol/detail/sqisign/challenge.hpp>
#include <isosimd/protocol/detail/sqisign/encoding.hpp>
#include <isosimd/protocol/detail/sqisign/hash.hpp>
#include <isosimd/protocol/detail/sqisign/key_cache.hpp>

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign {

/// Holds the scratch of one group, which is too large for the stack. A lane that fails a condition
/// keeps its verdict, and goes on with meaningless values. No value passes from lane to lane.
template <class Params, Field F>
class Verifier {
  static constexpr std::size_t lanes = F::lanes;
  using Encoded = Encoding<Params>;
  using Mask = typename F::Mask;
  using Hints = typename HintedBasis<Params, F>::Hints;

 public:
  using Items = std::array<SignedMessage, lanes>;

  /// What every verification shares.
  struct Strategies {
    Strategy challenge = challenge_strategy<F>(Params::challenge_bits);
    Strategy response = theta_strategy(Params::chain_length);
  };

  /// Computed on first use, and never destroyed, since a thread may outlive `main`.
  static const Strategies& strategies() {
    static const Strategies& derived = *new Strategies;
    return derived;
  }

  /// Computes every table and constant that is otherwise computed on first use.
  static void prepare() {
    strategies();
    F::one();
    F::template power_of_two<-2>();
  }

  /// Only the first `count` lanes get a verdict. The others must be well formed too.
  Verifier(const Items& items, std::size_t count) : items_(items) {
    pending_ = lanes_where<lanes>([&](std::size_t lane) { return lane < count; });
    verdicts_.fill(Verdict::hash_mismatch);
    // Keys and signatures are copied. If the caller's bytes changed during the call, the cache
    // could otherwise keep one key's basis for another, or the hash be compared with another
    // challenge.
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      std::ranges::copy(items[lane].key, keys_[lane].begin());
      std::ranges::copy(items[lane].signature, signatures_[lane].begin());
    }
  }

  /// Each stage returns whether any lane is left.
  std::array<Verdict, lanes> run() {
    if (find_key_basis() && find_challenge_curve() && find_kernel() && find_commitment()) {
      compare_hashes();
    }
    return verdicts_;
  }

 private:
  /// Rejects the lanes in which the condition fails. Returns whether any lane is left.
  bool require(const Mask& condition, Verdict otherwise) {
    const auto holds = lanes_of(condition);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      if (has_lane(pending_, lane) && !has_lane(holds, lane)) verdicts_[lane] = otherwise;
    }
    pending_ &= holds;
    return pending_.any();
  }

  /// The element with the bytes bytes_of(lane), which are canonical.
  template <class BytesOf>
  void decode(F& x, BytesOf bytes_of) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      std::ranges::copy(bytes_of(lane), bytes_[lane].begin());
    }
    decode(x);
  }

  ISOSIMD_NOINLINE void decode(F& x) const { x = F::from_bytes_masked(bytes_).value; }

  [[nodiscard]] ByteSpan signature(std::size_t lane) const { return signatures_[lane]; }

  /// `basis_` becomes that of the 2^e-torsion, for the hint bytes hint_of(lane).
  template <class HintOf>
  bool find_basis(const F& a, std::size_t e, HintOf hint_of) {
    Hints hints;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      hints[lane] = Hint::from_byte(hint_of(lane));
    }
    const Mask wanted =
        mask_where<lanes>([&](std::size_t lane) { return has_lane(pending_, lane); });
    return require(basis_.find(a, hints, e, wanted), Verdict::no_basis);
  }

  /// The lanes compute together, so the cache serves a group only if it has all of the keys.
  ISOSIMD_NOINLINE bool find_key_basis() {
    decode(key_curve_, [&](std::size_t lane) { return Encoded::coefficient(keys_[lane]); });
    std::size_t known = 0;
    while (known < lanes && key_cache<Params>.find(keys_[known], cached_[known])) ++known;
    if (known == lanes) {
      for (std::size_t i = 0; i < 3; ++i) {
        decode(affine_[i], [&](std::size_t lane) { return ByteSpan(cached_[lane][i]); });
      }
      return true;
    }

    const auto hint = [&](std::size_t lane) { return Encoded::key_hint(keys_[lane]); };
    if (!find_basis(key_curve_, Params::challenge_bits + 2, hint)) return false;
    basis_.make_affine(std::span(affine_).first(3));
    for (std::size_t i = 0; i < 3; ++i) {
      bytes_ = affine_[i].to_bytes();
      for (std::size_t lane = 0; lane < lanes; ++lane) cached_[lane][i] = bytes_[lane];
    }
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      if (has_lane(pending_, lane)) key_cache<Params>.store(keys_[lane], cached_[lane]);
    }
    return true;
  }

  /// The kernel comes from P + [k]Q, for the challenge k.
  ISOSIMD_NOINLINE void find_challenge_kernel() {
    Scalars<lanes> challenges;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      challenges[lane] = Encoded::challenge(signature(lane));
    }
    ThreePointLadder<F> ladder(affine_[0], affine_[1], affine_[2], key_curve_);
    ladder.run(challenges, Params::challenge_bits);
    point_ = ladder.sum();
  }

  ISOSIMD_NOINLINE bool find_challenge_curve() {
    find_challenge_kernel();
    const Mask has_kernel = walk_to_challenge_curve(point_, key_curve_, strategies().challenge);
    // With such a kernel, the image has order 4 and does not lie above (0, 0). So it always gives a
    // coefficient.
    domain_.first = greatest_coefficient(point_).value;
    return require(has_kernel, Verdict::bad_challenge_kernel);
  }

  /// The generators are ([m0]P + [m2]Q, P') and ([m1]P + [m3]Q, Q'), for the bases (P, Q) of the
  /// challenge curve and (P', Q') of the auxiliary curve.
  ISOSIMD_NOINLINE bool find_kernel() {
    constexpr std::size_t e = Encoded::entry_bits;
    const auto auxiliary_hint = [&](std::size_t i) {
      return Encoded::auxiliary_hint(signature(i));
    };
    const auto challenge_hint = [&](std::size_t i) {
      return Encoded::challenge_hint(signature(i));
    };
    decode(domain_.second, [&](std::size_t lane) { return Encoded::coefficient(signature(lane)); });
    if (!find_basis(domain_.second, e, auxiliary_hint)) return false;
    for (std::size_t i = 0; i < 2; ++i) generators_[i].second = basis_.points[i];

    if (!find_basis(domain_.first, e, challenge_hint)) return false;
    basis_.add_sum();
    basis_.make_affine(affine_);
    combinations_.set_basis(domain_.first, affine_);
    for (std::size_t first = 0; first < 2; first += points_at_once<F>) {
      for (std::size_t column = first; auto& chains : combinations_.chains) {
        for (std::size_t lane = 0; lane < lanes; ++lane) {
          const ByteSpan bytes = signature(lane);
          chains[lane].plan(Encoded::entry(bytes, column), Encoded::entry(bytes, column + 2));
        }
        ++column;
      }
      unpack_points(combinations_.run(), points_at_once<F>,
                    [&](std::size_t i) -> Point<F>& { return generators_[first + i].first; });
    }
    return true;
  }

  /// The chain's conditions are what stops forgery. A lane that fails one ends on a curve that
  /// anyone can predict, and so hash.
  ISOSIMD_NOINLINE bool find_commitment() {
    const Masked<F> commitment = first_factor(domain_, generators_, strategies().response);
    bytes_ = commitment.value.to_bytes();
    return require(commitment.valid, Verdict::bad_response);
  }

  /// The only place that accepts: the challenge must be the start of SHAKE256("SQI" || key ||
  /// commitment || message). The messages of rejected lanes are not read.
  ISOSIMD_NOINLINE void compare_hashes() {
    std::array<std::array<std::uint8_t, 3 + Encoded::key_size + Encoded::coefficient_size>, lanes>
        prefixes;
    std::array<std::array<std::uint8_t, Encoded::challenge_size>, lanes> digests{};
    std::array<HashJob, lanes> jobs;
    std::size_t count = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      if (!has_lane(pending_, lane)) continue;
      prefixes[lane] = {'S', 'Q', 'I'};
      std::ranges::copy(keys_[lane], &prefixes[lane][3]);
      std::ranges::copy(bytes_[lane], &prefixes[lane][3 + Encoded::key_size]);
      jobs[count++] = {prefixes[lane], items_[lane].message, digests[lane]};
    }
    hash_all(std::span(jobs).first(count));
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const ByteSpan challenge = Encoded::challenge(signature(lane));
      if (has_lane(pending_, lane) && std::ranges::equal(digests[lane], challenge)) {
        verdicts_[lane] = Verdict::valid;
      }
    }
  }

  Items items_;
  std::array<std::array<std::uint8_t, Encoded::key_size>, lanes> keys_;
  std::array<std::array<std::uint8_t, Encoded::signature_size>, lanes> signatures_;
  std::bitset<lanes> pending_;  ///< the lanes that no condition has rejected
  std::array<Verdict, lanes> verdicts_;
  std::array<typename F::Bytes, lanes> bytes_;
  std::array<typename KeyCache<Params>::Value, lanes> cached_;

  F key_curve_;
  HintedBasis<Params, F> basis_;
  std::array<F, 4> affine_;  ///< the x-coordinates of `basis_`
  Point<F> point_;           ///< P + [k]Q, and then its image
  Combinations<F, points_at_once<F>, std::array<BinaryStep, Encoded::entry_bits>> combinations_;
  CurveProduct<F> domain_;  ///< the challenge curve and the auxiliary curve
  ProductGenerators<F> generators_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sqisign
