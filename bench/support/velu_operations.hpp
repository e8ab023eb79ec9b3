// The operations whose times make a row of detail/odd/velu_costs.hpp, to measure or to model.
#pragma once

#include <isosimd/curve/montgomery/point.hpp>
#include <isosimd/detail/odd/forms.hpp>
#include <isosimd/detail/odd/velu_costs.hpp>

#include <array>
#include <cstddef>
#include <string>

namespace support {

/// The kernels are constant-time, so any operands serve.
template <class F>
class VeluOperations {
 public:
  static constexpr std::size_t terms = 8;

  static std::string start_of_row() {
    return "{\"" + std::string(isosimd::detail::family_of<F>) + "\", " + std::to_string(F::ways) +
           ", ";
  }

  /// One in each of the field's ways.
  static void product() { sums(1); }
  static void sum() { sums(terms); }

  static void step() {
    const auto result = differential_sum(points[0], points[1], points[2]);
    asm volatile("" : : "r"(&result) : "memory");
  }

 private:
  [[gnu::noinline]] static void sums(std::size_t length) {
    isosimd::detail::sums_of_products<F>(
        F::ways, [](std::size_t i) -> F& { return results[i]; },
        [=](std::size_t) { return length; },
        [](std::size_t i, std::size_t k) -> const F& { return points[(i + k) % 4].x; },
        [](std::size_t i, std::size_t k) -> const F& { return points[(i + k) % 4].z; });
    asm volatile("" : : "r"(&results) : "memory");
  }

  static inline std::array<F, F::ways> results;
  static inline std::array<isosimd::Point<F>, 4> points;
};

}  // namespace support
