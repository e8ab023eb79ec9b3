/// \file
/// The steps of a (2^n, 2^n)-isogeny that have points of order 8, on the chain driver.
#pragma once

#include <isosimd/curve/detail/chain_driver.hpp>
#include <isosimd/curve/detail/theta/descent.hpp>
#include <isosimd/curve/detail/theta/gluing.hpp>
#include <isosimd/field/detail/expression/frame.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace isosimd::inline ISOSIMD_TARGET::detail::theta {

/// The longest chain: no field of the library has points of a greater order.
inline constexpr std::size_t most_steps = 16384;

/// The bytes of stack that a chain may use in an optimised build. The deepest calls hold nine theta
/// points, and the fixed part leaves room for the frames of a protocol that calls it.
template <Field F>
inline constexpr std::size_t chain_stack_size = 32 * 1024 + 10 * sizeof(ThetaPoint<F>);

/// Calls work() in the environment of F, on a stack that is large enough for a chain.
template <Field F, class Work>
void in_chain_frame(Work work) {
  with_stack<chain_stack_size<F>>([&] { in_environment<F>(work); });
}

/// Aligned memory for public values, which is not wiped.
template <class T>
struct PublicAllocator : WipingAllocator<T> {
  void deallocate(T* memory, std::size_t /*count*/) noexcept { free_aligned(memory); }
};

/// One chain of at least two steps: call `glue` and then `take_steps`. The object is large, and
/// belongs on the heap. The strategy must outlive it.
template <Field F, template <class> class Allocator>
class Chain {
  using Theta = ThetaPoint<F>;
  using Generators = std::array<Theta, 2>;  ///< squared

 public:
  explicit Chain(const Strategy& strategy)
      : steps_(strategy.steps()),
        walk_(tree_walk_of(strategy)),
        edwards_room_(strategy.depth() - 1),
        room_(strategy.depth() - 1),
        waiting_(room_.data()) {}

  /// Takes the first step, for generators of order 2^(steps + 2).
  ISOSIMD_NOINLINE void glue(const CurveProduct<F>& domain,
                             const ProductGenerators<F>& generators) {
    doubler_.lift(edwards_, domain, generators);
    PointStack<EdwardsPoints<F>> multiples(edwards_room_.data());
    drive_chain(
        walk_, 1, edwards_, multiples,
        [&](StepRange, StepRange late) {
          for (std::size_t i = 0; i < late.size(); ++i) doubler_.double_points(edwards_);
        },
        [&](std::size_t) {
          to_montgomery(sums_, edwards_.y, edwards_.z);
          valid_ = gluing_.generate(domain, sums_);
          adder_.prepare(edwards_);
          for (EdwardsPoints<F>& multiple : multiples.points()) glue_and_keep(multiple);
        });
    waiting_.pop(generators_);
  }

  /// Takes the other steps, and pushes the passengers, which are in dual coordinates.
  ///
  /// The last step's conditions say that the kernel could be continued, which is false for a chain
  /// that ends there. So they count only if `continues`, and otherwise the splitting is the check.
  ISOSIMD_NOINLINE void take_steps(std::span<Theta> passengers, bool continues) {
    bool can_double = false;
    drive_chain(
        walk_, steps_ - 1, generators_, waiting_,
        [&](StepRange early, StepRange late) {
          if (!std::exchange(can_double, true)) prepare_doubling(early.first);
          for (std::size_t i = 0; i < late.size(); ++i) doubling_.double_squared(generators_);
        },
        [&](std::size_t step) {
          step_.generate(generators_[0], generators_[1]);
          if (continues || step + 1 < steps_) valid_ = valid_ & step_.is_valid();
          for (Generators& pair : waiting_.points()) step_.push_squared(pair);
          push_dual(passengers, step_.weights);
          can_double = false;
        });
  }

  /// The lanes that have met every condition so far.
  [[nodiscard]] const typename F::Mask& valid() const { return valid_; }
  /// The null point of the last surface, after `take_steps`.
  [[nodiscard]] Theta dual_null() const { return step_.dual_null(); }
  [[nodiscard]] Gluing<F>& gluing() { return gluing_; }
  /// The image of T1 under the gluing, in dual coordinates.
  [[nodiscard]] const Theta& glued_generator() const { return glued_generator_; }

  /// The images of T1 and T2 under all the steps, squared. Call it once, after `take_steps`.
  Generators& generator_images() {
    step_.push_squared(generators_);
    return generators_;
  }

 private:
  /// This needs no condition of its own. Where a doubling divides by zero, the dividend is zero
  /// too, so the point becomes (0, 0, 0, 0) and fails the next step. The last step has no doubling.
  ISOSIMD_NOINLINE void prepare_doubling(std::size_t next_step) {
    doubling_.prepare(next_step == 1 ? gluing_.dual_null() : dual_null());
  }

  /// The anchors are the points of order 8, whose images the gluing has found already.
  void glue_and_keep(EdwardsPoints<F>& multiple) {
    adder_.add_and_subtract(sums_, differences_, multiple);
    for (std::size_t i = 0; i < 2; ++i) {
      gluing_.image(generators_[i], sums_[i], differences_[i], gluing_.eighth_divisor(i));
    }
    if (waiting_.points().empty()) glued_generator_ = generators_[0];
    for (Theta& image : generators_) hadamard_square(image);
    waiting_.push(generators_);
  }

  EdwardsPoints<F> edwards_;  ///< the generators for the next steps, before the gluing
  EdwardsDoubler<F> doubler_;
  EdwardsAdder<F> adder_;
  ProductGenerators<F> sums_;
  ProductGenerators<F> differences_;
  Gluing<F> gluing_;
  Theta glued_generator_;

  Generators generators_;  ///< the generators for the next steps, after the gluing
  Doubling<F> doubling_;
  Step<F> step_;
  typename F::Mask valid_;

  std::size_t steps_;
  decltype(tree_walk_of(std::declval<const Strategy&>())) walk_;
  std::vector<EdwardsPoints<F>, Allocator<EdwardsPoints<F>>> edwards_room_;
  std::vector<Generators, Allocator<Generators>> room_;
  PointStack<Generators> waiting_;
};

}  // namespace isosimd::inline ISOSIMD_TARGET::detail::theta
