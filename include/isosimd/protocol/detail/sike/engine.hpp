/// \file
/// SIKE's three operations, on one item in each lane of the field.
#pragma once

#include <isosimd/curve/invariants.hpp>
#include <isosimd/protocol/detail/sike/one_core.hpp>
#include <isosimd/protocol/detail/sike/points.hpp>
#include <isosimd/simd/shake.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace isosimd::inline ISOSIMD_TARGET::detail::sike {

/// Holds the scratch of one group, which is large and secret, so it lives in a `Workspace`. Every
/// input and output has one span for each lane. Several lanes may have the same item.
template <class Params, class Variant, Field F>
class Engine {
  static constexpr std::size_t lanes = F::lanes;
  using Size = Sizes<Params>;
  using In = Inputs<lanes>;
  using Out = Outputs<lanes>;
  template <std::size_t N>
  using Strings = std::array<std::array<std::uint8_t, N>, lanes>;

 public:
  void generate(const In& scalars, const Out& public_keys);
  void encapsulate(const In& messages, const In& public_keys, const Out& ciphertexts,
                   const Out& secrets);
  void decapsulate(const In& secret_keys, const In& ciphertexts, const Out& secrets);

 private:
  /// Bytes [first, first + size) of each lane's string, as `In` or `Out`.
  template <class Spans, class Lanes>
  static Spans slices(Lanes& strings, std::size_t first = 0,
                      std::size_t size = std::dynamic_extent) {
    Spans spans;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      spans[lane] = typename Spans::value_type(strings[lane]).subspan(first, size);
    }
    return spans;
  }

  template <class... Parts>
  static void hash(const Out& digests, const Parts&... parts) {
    Shake256Lanes<lanes> shake;
    (shake.absorb(slices<In>(parts)), ...);
    shake.squeeze(digests);
  }

  template <unsigned L, std::size_t N>
  static void compute(std::span<SecretIsogeny<F>, N> isogenies, const In& scalars) {
    VariantTraits<Variant>::template compute<Params, L>(isogenies, scalars);
  }

  /// Sets up the isogeny of degree L^e from the starting curve. It also maps the basis of the other
  /// torsion subgroup, whose image is what is sent.
  template <unsigned L>
  ISOSIMD_NOINLINE void start_public_isogeny() {
    SecretIsogeny<F>& isogeny = isogenies_[0];
    load_basis<Params, L == 2 ? 3 : 2>(isogeny.basis);
    const F* const x[] = {&isogeny.basis.p, &isogeny.basis.q, &isogeny.basis.difference};
    for (std::size_t i = 0; i < 3; ++i) fractions_[i] = {*x[i], F::one()};
    load_basis<Params, L>(isogeny.basis);
    isogeny.a = F::from_integer(starting_coefficient);
    isogeny.fixed = true;
    isogeny.passengers = std::span(fractions_).first(3);
  }

  ISOSIMD_NOINLINE void start_shared_isogeny(const In& public_keys) {
    decode(isogenies_[1].basis, public_keys);
    isogenies_[1].a = isogenies_[1].basis.coefficient();
  }

  /// Takes the shared j-invariant. An invalid public key can give a kernel point of the wrong
  /// order, and then the final curve depends on the strategy. The kernel point replaces the
  /// invariant in that case, so that every variant gives the same answer.
  ISOSIMD_NOINLINE void take_shared_invariant() {
    fractions_[3] = projective_j_invariant(isogenies_[1].codomain);
    conditional_assign(~isogenies_[1].valid, fractions_[3], isogenies_[1].kernel);
  }

  /// Divides out the fractions [first, last) with one inversion, and writes them to `encoded_`.
  ISOSIMD_NOINLINE void encode(std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) denominators_[i] = fractions_[i].z;
    invert_all(std::span(denominators_).subspan(first, last - first));
    for (std::size_t i = first; i < last; ++i) {
      const auto bytes = (fractions_[i].x *= denominators_[i]).to_bytes();
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        std::ranges::copy(bytes[lane], &encoded_[lane][i * Size::element]);
      }
    }
  }

  void publish_points(const Out& outputs) const {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      std::copy_n(encoded_[lane].begin(), Size::public_key, outputs[lane].begin());
    }
  }

  /// The lanes in which the first three fractions equal this basis. No denominator is zero, since
  /// they are images of the parameter set's own points.
  [[nodiscard]] ISOSIMD_NOINLINE typename F::Mask images_are(const Basis<F>& basis) const {
    auto same = F::Mask::all();
    for (std::size_t i = 0; const F* const x : {&basis.p, &basis.q, &basis.difference}) {
      const Point<F>& image = fractions_[i++];
      same = same & equal(image.x, *x * image.z);
    }
    return same;
  }

  /// `pad_` becomes `text` XOR the hash of the shared invariant.
  void apply_pad(const In& text) {
    hash(slices<Out>(pad_), slices<In>(encoded_, Size::public_key));
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      for (std::size_t i = 0; i < Size::secret; ++i) pad_[lane][i] ^= text[lane][i];
    }
  }

  /// The isogeny from the starting curve, and the one from the other party's.
  std::array<SecretIsogeny<F>, 2> isogenies_;
  /// The three points that are sent, and the shared j-invariant.
  std::array<Point<F>, 4> fractions_;
  std::array<F, 4> denominators_;
  Strings<4 * Size::element> encoded_;
  Strings<Size::scalar2> scalars_;  ///< The ladder reads only their first e2 bits.
  Strings<Size::secret> pad_;
};

template <class Params, class Variant, Field F>
ISOSIMD_NOINLINE void Engine<Params, Variant, F>::generate(const In& scalars,
                                                           const Out& public_keys) {
  start_public_isogeny<3>();
  compute<3>(std::span(isogenies_).template first<1>(), scalars);
  encode(0, 3);
  publish_points(public_keys);
}

template <class Params, class Variant, Field F>
ISOSIMD_NOINLINE void Engine<Params, Variant, F>::encapsulate(const In& messages,
                                                              const In& public_keys,
                                                              const Out& ciphertexts,
                                                              const Out& secrets) {
  hash(slices<Out>(scalars_), messages, public_keys);
  start_public_isogeny<2>();
  start_shared_isogeny(public_keys);
  compute<2>(std::span(isogenies_), slices<In>(scalars_));
  take_shared_invariant();
  encode(0, 4);
  apply_pad(messages);

  publish_points(ciphertexts);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    std::ranges::copy(pad_[lane], &ciphertexts[lane][Size::public_key]);
  }
  hash(secrets, messages, ciphertexts);
}

template <class Params, class Variant, Field F>
ISOSIMD_NOINLINE void Engine<Params, Variant, F>::decapsulate(const In& secret_keys,
                                                              const In& ciphertexts,
                                                              const Out& secrets) {
  const auto valid =
      checked_basis<Params, Variant>(isogenies_[1].basis, isogenies_[1].a, ciphertexts);
  compute<3>(std::span(isogenies_).template last<1>(),
             slices<In>(secret_keys, Size::secret, Size::scalar3));
  take_shared_invariant();
  encode(3, 4);
  apply_pad(slices<In>(ciphertexts, Size::public_key));

  // `pad_` is now the decrypted message. Accept it if encrypting it again gives the same points.
  hash(slices<Out>(scalars_), pad_, slices<In>(secret_keys, Size::secret + Size::scalar3));
  start_public_isogeny<2>();
  compute<2>(std::span(isogenies_).template first<1>(), slices<In>(scalars_));
  const auto accepted = valid & images_are(isogenies_[1].basis);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    for (std::size_t i = 0; i < Size::secret; ++i) {
      pad_[lane][i] = static_cast<std::uint8_t>(
          choose(accepted.words()[lane], pad_[lane][i], secret_keys[lane][i]));
    }
  }
  hash(secrets, pad_, ciphertexts);
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::sike
