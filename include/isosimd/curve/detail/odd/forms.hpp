/// \file
/// Products and values of binary forms: homogeneous polynomials in two variables.
#pragma once

#include <isosimd/curve/detail/formula/montgomery.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

namespace isosimd::inline ISOSIMD_TARGET::detail {

/// Sets `result` to the sum of left(k) * right(k) over k < length, which is at least one. The
/// factors are reduced values of G. If its backend can add unreduced products, they share
/// reductions (lazy reduction).
template <class G, class Left, class Right>
void sum_of_products(ElementOf<G>& result, std::size_t length, Left left, Right right) {
  using K = BackendOf<G>;
  if constexpr (FieldBackend<K>) {
    ProductSum<K> sum(result, length);
    for (std::size_t k = 0; k < length; ++k) {
      const auto& x = left(k);
      const auto& y = right(k);
      sum.add(Access::limbs(x), Access::limbs(y));
    }
  } else {
    const auto term = [&](std::size_t k) -> G {
      const auto& x = left(k);
      const auto& y = right(k);
      return x * y;
    };
    G sum = term(0);
    for (std::size_t k = 1; k < length; k += 2) {
      const G next = term(k);
      if (k + 1 == length) sum = sum + next;
      if (k + 1 < length) sum = sum + next + term(k + 1);
    }
    result = Access::limbs(sum);
  }
}

/// Way i is the element source(i).
template <class G, class Source>
G packed_ways(Source source) {
  G value(Unset{});
  pack_ways(value, source);
  return value;
}

/// Computes independent dot products of elements, as many at once as one product has room for.
template <Field F>
class DotProducts {
  static constexpr std::size_t width = F::ways == 1 ? 1 : 2 * pairs_at_once<F>;

 public:
  /// The sum of left[k] * right[k * step] over k < length, which is at least one.
  struct Task {
    F* result;
    std::size_t length;
    const F* left;
    const F* right;
    std::ptrdiff_t step = 1;
  };

  /// Queues a task. Its result may not be written until `finish` is called.
  void add(const Task& task) {
    tasks_[count_++] = task;
    if (count_ == width) finish();
  }

  ISOSIMD_NOINLINE void finish() {
    const std::size_t count = std::exchange(count_, 0);
    if (count == 0) return;
    const auto left = [](const Task& task, std::size_t k) -> const F& { return task.left[k]; };
    const auto right = [](const Task& task, std::size_t k) -> const F& {
      return task.right[static_cast<std::ptrdiff_t>(k) * task.step];
    };
    if constexpr (width == 1) {
      const Task task = tasks_[0];
      sum_of_products<F>(
          Access::limbs(*task.result), task.length,
          [&](std::size_t k) -> const F& { return left(task, k); },
          [&](std::size_t k) -> const F& { return right(task, k); });
    } else {
      std::size_t longest = 0;
      for (std::size_t i = 0; i < count; ++i) longest = std::max(longest, tasks_[i].length);
      const auto of_all = [&](auto factor) {
        return [&, factor](std::size_t k) {
          return packed_ways<Pairs<F>>([&](std::size_t i) -> const F& {
            return i < count && k < tasks_[i].length ? factor(tasks_[i], k) : F::zero();
          });
        };
      };
      Pairs<F> sums(Unset{});
      sum_of_products<Pairs<F>>(Access::limbs(sums), longest, of_all(left), of_all(right));
      unpack_ways(sums, count, [&](std::size_t i) -> F& { return *tasks_[i].result; });
    }
  }

 private:
  std::array<Task, width> tasks_{};
  std::size_t count_ = 0;
};

/// Lists of forms of one degree. The coefficients of a list lie one after another, and the lists
/// lie `stride` elements apart.
template <Field F>
struct FormLists {
  F* coefficients;
  std::size_t lists;
  std::size_t stride;
  std::size_t degree;
};

/// Multiplies the first `count` forms of each list, by a product tree, and leaves the product at
/// the start of the list. Each coefficient is one sum of products. At these sizes that beats
/// Karatsuba's method, which would reduce more often. `scratch` has room for one product for each
/// list.
template <Field F>
ISOSIMD_NOINLINE void multiply_forms(FormLists<F> forms, std::size_t count, F* scratch) {
  if (count == 1) return;
  const auto [first, lists, stride, degree] = forms;
  const std::size_t half = count / 2;
  F* const second = first + half * (degree + 1);
  multiply_forms(forms, half, scratch);
  multiply_forms<F>({second, lists, stride, degree}, count - half, scratch);

  const std::size_t first_degree = half * degree;
  const std::size_t second_degree = (count - half) * degree;
  const std::size_t size = count * degree + 1;
  DotProducts<F> sums;
  // The lists alternate, so that the sums that run at once have similar lengths.
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t lowest = i - std::min(i, second_degree);
    for (std::size_t list = 0; list < lists; ++list) {
      sums.add({scratch + list * size + i, std::min(i, first_degree) - lowest + 1,
                first + list * stride + lowest, second + list * stride + i - lowest, -1});
    }
  }
  sums.finish();
  for (std::size_t list = 0; list < lists; ++list)
    std::copy_n(scratch + list * size, size, first + list * stride);
}

/// Sets monomials[m] to (u^(degree - m) v^m, u^m v^(degree - m)) for m up to `degree`, from
/// `linear`, which is (u, v). It reaches the degree by double-and-add.
template <class G>
ISOSIMD_NOINLINE void raise_monomials(G* monomials, std::size_t degree, const G& linear) {
  using formula::u, formula::v;
  monomials[0] = linear;
  monomials[1] = mix<v, u>(linear);
  std::size_t reached = 1;
  // Go from the middle index down, so that each result replaces a monomial that no later product
  // needs.
  const auto grow = [&](std::size_t added, auto product) {
    reached += added;
    for (std::size_t m = reached / 2 + 1; m-- > 0;) monomials[m] = product(m);
    for (std::size_t m = 0; 2 * m < reached; ++m) monomials[reached - m] = mix<v, u>(monomials[m]);
  };
  for (int bit = bit_length_vartime(degree) - 2; bit >= 0; --bit) {
    grow(reached, [&](std::size_t m) { return monomials[m - m / 2] * monomials[m / 2]; });
    if ((degree >> bit & 1) != 0) {
      grow(1, [&](std::size_t m) { return monomials[m] * linear; });
    }
  }
}

/// Evaluates two forms of one degree at each pair of `monomials`. coefficient(form, m) is the
/// coefficient of u^(degree - m) v^m. The second form has only the first `second_length` of them.
template <class G, class Coefficient>
void evaluate_forms(G& values, const G* monomials, std::size_t degree, std::size_t second_length,
                    Coefficient coefficient) {
  using F = typename G::Way;
  if constexpr (F::ways == 1) {
    for (std::size_t form = 0; form < 2; ++form) {
      sum_of_products<F>(
          Access::limbs(values).part[form], form == 0 ? degree + 1 : second_length,
          [&](std::size_t m) -> const F& { return coefficient(form, m); },
          [&](std::size_t m) {
            return borrowed<F, bound_of<F>()>(Access::limbs(monomials[m]).part[0]);
          });
    }
  } else {
    // The second way of a pair holds the monomials in reverse order.
    const auto coefficients = [&](std::size_t m) {
      const F& second = degree - m < second_length ? coefficient(1, degree - m) : F::zero();
      return packed_ways<G>(
          [&](std::size_t way) -> const F& { return way % 2 == 0 ? coefficient(0, m) : second; });
    };
    sum_of_products<G>(Access::limbs(values), degree + 1, coefficients,
                       [&](std::size_t m) -> const G& { return monomials[m]; });
  }
}

}  // namespace isosimd::inline ISOSIMD_TARGET::detail
