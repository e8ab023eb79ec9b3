// CTIDH behind the table of backend.hpp, compiled once for each target. Nothing here may run before
// the CPU is known to suit it, so every static object is a constant.
#include "backend.hpp"

#include <isosimd/detail/expression/frame.hpp>
#include <isosimd/field/self_test.hpp>
#include <isosimd/protocol/class_group.hpp>
#include <isosimd/protocol/ctidh.hpp>
#include <isosimd/protocol/pem.hpp>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <memory>
#include <vector>

#include "status.hpp"

#ifndef ISOSIMD_ENTRY
#define ISOSIMD_ENTRY capi_portable
#define ISOSIMD_SETS 512
#endif

namespace capi {
namespace {

using namespace isosimd;

template <class Key>
constexpr std::size_t size_of = std::tuple_size_v<typename Key::Bytes>;

/// The key whose bytes were checked before.
template <class Key>
Key trusted(const std::uint8_t* bytes) {
  Key key = detail::KeyAccess::blank<Key>();
  std::copy_n(bytes, size_of<Key>, detail::KeyAccess::bytes(key).begin());
  return key;
}

template <class Key>
int write(const Result<Key>& key, std::uint8_t* output) {
  if (key) std::ranges::copy(key->to_bytes(), output);
  return status_of(key);
}

template <class Nike>
class DirectEngine final : public Engine {
  using SecretKey = typename Nike::SecretKey;
  using PublicKey = typename Nike::PublicKey;

  void validate(std::span<int> statuses, Input keys, unsigned threads) override {
    std::vector<typename PublicKey::Bytes> encoded(statuses.size());
    std::ranges::copy(keys, reinterpret_cast<std::uint8_t*>(encoded.data()));
    const auto verdicts = Nike::validate_batch(encoded, Threads{threads});
    for (std::size_t i = 0; i < statuses.size(); ++i) statuses[i] = status_of(verdicts[i]);
  }

  int act(std::span<const Action> actions, unsigned threads) override {
    std::vector<SecretKey> secrets;
    std::vector<PublicKey> curves;
    secrets.reserve(actions.size());
    curves.reserve(actions.size());
    for (const Action& action : actions) {
      secrets.push_back(trusted<SecretKey>(action.secret));
      curves.push_back(trusted<PublicKey>(action.curve));
    }
    const auto results = Nike::derive_batch(secrets, curves, Threads{threads});
    for (std::size_t i = 0; results && i < actions.size(); ++i)
      std::ranges::copy((*results)[i].to_bytes(), actions[i].result);
    return status_of(results);
  }
};

template <class Nike>
class BatchingEngine final : public Engine {
 public:
  explicit BatchingEngine(unsigned threads) : batcher_(Threads{threads}) {}

 private:
  void validate(std::span<int> statuses, Input keys, unsigned /*threads*/) override {
    statuses[0] = status_of(batcher_.validate(keys));
  }

  int act(std::span<const Action> actions, unsigned /*threads*/) override {
    const auto& [secret, curve, result] = actions[0];
    return write(batcher_.derive(trusted<typename Nike::SecretKey>(secret),
                                 trusted<typename Nike::PublicKey>(curve)),
                 result);
  }

  Batcher<Nike> batcher_;
};

template <class Key, class Pem>
int write_pem(std::span<char> text, Input bytes) {
  const auto key = Key::from_bytes(bytes);
  if (key) std::ranges::copy(Pem::write(*key).reveal(), text.begin());
  return status_of(key);
}

template <class Key, class Pem>
int read_pem(Output bytes, std::string_view text, std::span<char> cause) {
  const auto key = Pem::read(text);
  if (key) return write<Key>(*key, bytes.data());
  const PemError error = key.error();
  static_cast<void>(std::snprintf(cause.data(), cause.size(), "%s", describe(error).c_str()));
  return error.cause == PemError::Cause::bad_key ? status_of(error.key) : ISOSIMD_BAD_PEM;
}

template <class Parameters>
struct Table {
  using Nike = Ctidh<Parameters>;
  using SecretKey = typename Nike::SecretKey;
  using PublicKey = typename Nike::PublicKey;
  using Group = ClassGroup<typename Parameters::Prime>;
  using SecretPem = typename detail::PemOf<Nike>::Secret;
  using PublicPem = typename detail::PemOf<Nike>::Public;
  static_assert(size_of<PublicKey> + 8 <= sizeof(isosimd_curve));

  /// Also makes the tables, for which a child that was forked halfway would wait for ever.
  ///
  /// The thread that loads the library may have a small stack, so a large set is tested on another.
  /// If the system refuses that, the target does not pass, and a narrower one gets its turn.
  static bool passes_self_test() {
    using P = typename Parameters::Prime;
    detail::SmallPrimes<P>::all();
    constexpr std::size_t needed =
        std::max(detail::stack_size<Fp<P>>, detail::stack_size<LowLatencyFp<P>>);
    if constexpr (needed <= detail::most_borrowed_stack) {
      return self_test<P>();
    } else {
      bool passes = false;
      const auto test = [&](std::size_t) { passes = self_test<P>(); };
      return detail::finds_memory([&] { detail::run_on_larger_stack(needed, test); }) && passes;
    }
  }

  static std::unique_ptr<Engine> direct_engine() { return std::make_unique<DirectEngine<Nike>>(); }

  static std::unique_ptr<Engine> batching_engine(unsigned threads) {
    return std::make_unique<BatchingEngine<Nike>>(threads);
  }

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
    std::ranges::copy(trusted<PublicKey>(key).twist().to_bytes(), twisted);
  }

  static void act_vartime(Output keys, std::span<const std::int32_t> exponents, unsigned threads) {
    std::vector<typename Group::Exponents> vectors(keys.size() / size_of<PublicKey>);
    if (vectors.empty()) return;
    std::memcpy(vectors.data(), exponents.data(), exponents.size_bytes());
    std::vector<PublicKey> starts;
    for (std::size_t at = 0; at < keys.size(); at += size_of<PublicKey>)
      starts.push_back(trusted<PublicKey>(&keys[at]));
    auto out = keys.begin();
    for (const PublicKey& key : Group::act_batch_vartime(vectors, starts, Threads{threads}).value())
      out = std::ranges::copy(key.to_bytes(), out).out;
  }

  static constexpr Backend backend{
      .public_key_size = size_of<PublicKey>,
      .secret_key_size = size_of<SecretKey>,
      .lanes = Nike::lanes,
      .smallest_group = Nike::smallest_group,
      .pem_size = {PublicPem::size, SecretPem::size},
      .primes = Group::primes,
      .twos = detail::low_ones<typename Parameters::Prime>,
      .self_test = passes_self_test,
      .direct_engine = direct_engine,
      .batching_engine = batching_engine,
      .from_seed = from_seed,
      .from_source = from_source,
      .check_secret_key = check_secret_key,
      .to_pem = {write_pem<PublicKey, PublicPem>, write_pem<SecretKey, SecretPem>},
      .from_pem = {read_pem<PublicKey, PublicPem>, read_pem<SecretKey, SecretPem>},
      .twist = twist,
      .act_vartime = act_vartime,
  };
};

/// ISOSIMD_SETS lists the sets to build, since each takes a while to compile.
template <int Set, class Parameters>
const Backend* if_built() {
  if constexpr (std::ranges::count(std::array{ISOSIMD_SETS}, Set) > 0) {
    return &Table<Parameters>::backend;
  }
  return nullptr;
}

}  // namespace
}  // namespace capi

const capi::Backend* ISOSIMD_ENTRY(int set) {
  switch (set) {
    case 511:
      return capi::if_built<511, isosimd::Ctidh511>();
    case 512:
      return capi::if_built<512, isosimd::Ctidh512>();
    case 1024:
      return capi::if_built<1024, isosimd::Ctidh1024>();
    case 2048:
      return capi::if_built<2048, isosimd::Ctidh2048>();
    case 4096:
      return capi::if_built<4096, isosimd::Ctidh4096>();
    default:
      return nullptr;
  }
}
