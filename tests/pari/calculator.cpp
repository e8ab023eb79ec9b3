// The curve functions as a filter, which compare.gp questions. group.hpp has its usage.
#include "group.hpp"

using namespace isosimd;
using namespace calculator;

namespace {

/// The operations that take an order: a prime L and its exponent, or else no L and an `Order`.
template <unsigned... L, class N, class F>
void run_for_order(const std::string& operation, const N& n, Group<F>& io) {
  const auto chain = [&](auto&&... arguments) {
    if constexpr (sizeof...(L) == 0)
      return smooth_isogeny(arguments...);
    else
      return isogeny_chain<L...>(arguments...);
  };
  const auto dual = [&](auto&&... arguments) {
    if constexpr (sizeof...(L) == 0)
      return dual_smooth_isogeny(arguments...);
    else
      return dual_isogeny_chain<L...>(arguments...);
  };
  if (operation == "power") {
    const auto curve = io.curve();
    const auto p = io.point();
    io.answer(has_order<L...>(p, n, curve), is_singular(curve),
              multiple_by_power<L>(p, n, curve)...);
  } else if (operation == "chain") {
    const auto curve = io.curve();
    const auto kernel = io.point();
    auto points = io.remaining_points();
    io.answer(chain(curve, kernel, n, points), points);
  } else if (operation == "full_chain") {
    const F a = io.element();
    const auto kernel = io.full_point();
    auto basis = io.basis();
    io.answer(chain(a, kernel, n, basis), basis, has_order<L...>(kernel, n, a));
  } else if (operation == "dual") {
    const auto curve = io.curve();
    const auto kernel = io.point();
    const auto complement = io.point();
    auto points = io.remaining_points();
    io.answer(dual(curve, kernel, complement, n, points), points);
  } else if (operation == "pairings") {
    const F a = io.element();
    const auto pair = io.basis();
    io.answer(weil_pairing<L...>(pair, a, n), tate_pairing<L...>(pair, a, n));
  } else if (operation == "full_pairings") {
    const auto curve = io.curve();
    const auto p = io.full_point();
    const auto q = io.full_point();
    io.answer(weil_pairing<L...>(p, q, curve, n), tate_pairing<L...>(p, q, curve, n));
  } else if (operation == "logarithm") {
    const F value = io.element();
    io.answer(discrete_log<L...>(value, io.element(), n));
  } else if (operation == "coordinates") {
    const F a = io.element();
    const auto r = io.point();
    io.answer(coordinates<L...>(r, io.basis(), a, n));
  } else if (operation == "full_coordinates") {
    const F a = io.element();
    const auto [r, p, q] = std::array{io.full_point(), io.full_point(), io.full_point()};
    io.answer(coordinates<L...>(r, p, q, a, n));
  } else if constexpr (!std::is_same_v<F, Base>) {
    if (operation != "basis") throw std::invalid_argument(operation);
    io.answer(torsion_basis_vartime<L...>(io.element(), n));
  }
}

template <class F>
void run(const std::string& operation, const Words& parameters, Group<F>& io) {
  const auto number = [&](std::size_t i) { return std::stoull(parameters.at(i)); };
  if (operation == "multiples") {
    const auto curve = io.curve();
    const auto p = io.point();
    io.answer(multiple(p, io.scalars(), number(0), curve), multiple(p, unhex(parameters[1]), curve),
              multiple(p, std::uint64_t{number(2)}, curve),
              multiple(p, std::stoll(parameters[3]), curve));
  } else if (operation == "full_multiples") {
    const F a = io.element();
    const auto p = io.full_point();
    io.answer(multiple(p, io.scalars(), number(0), a), multiple(p, unhex(parameters[1]), a),
              multiple(p, std::uint64_t{number(2)}, a), multiple(p, std::stoll(parameters[3]), a));
  } else if (operation == "lift") {
    const F a = io.element();
    const auto p = io.point();
    io.answer(lift_x(p, a), lift_x(p.x, a));
  } else if (operation == "sum") {
    const F a = io.element();
    const auto p = io.full_point();
    const auto q = io.full_point();
    io.answer(is_on_curve(p, a), equal(p, q), point_sum(p, q, a), basis_of(p, q, a));
  } else if (operation == "lift_basis") {
    const F a = io.element();
    const auto [p, q, valid] = lift_basis(io.basis(), a);
    io.answer(valid, p, q);
  } else if (operation == "isomorphism") {
    const F a = io.element();
    const auto [map, valid] = isomorphism(a, io.element());
    auto p = io.point();
    map.push(p);
    io.answer(valid, map.scale, map.shift, p);
  } else if (operation == "canonical") {
    io.answer(canonical_coefficient(io.element()));
  } else if (operation == "from_j") {
    io.answer(coefficient_from_j_vartime(io.element()));
  } else if (operation == "graph") {
    const F a = io.element();
    const auto [first, second, valid] = two_isogeny_neighbours(a);
    io.answer(valid, first, second, two_isogeny_step(a, io.element() == 1));
  } else if (number(0) == 0) {
    run_for_order<>(operation, Order(parameters.at(1)), io);
  } else {
    const std::size_t e = number(1);
    switch (number(0)) {
      case 2:
        return run_for_order<2>(operation, e, io);
      case 3:
        return run_for_order<3>(operation, e, io);
      case 5:
        return run_for_order<5>(operation, e, io);
      case 7:
        return run_for_order<7>(operation, e, io);
      case 131:
        return run_for_order<131>(operation, e, io);
      default:
        throw std::invalid_argument(parameters[0]);
    }
  }
}

}  // namespace

int main(int count, char** arguments) {
  answer_input({arguments + 1, arguments + count}, [](auto&&... question) { run(question...); });
  return 0;
}
