// The curve functions as a filter, which compare.gp questions:
//
//     calculator DEGREE OPERATION PARAMETER... < cases
//
// DEGREE is 1 for Fp and 2 for Fp2. Each line is a case, with values between commas, and gets a
// lane of its own. Each answer is a vector in GP's syntax. The build defines PRIME and BASE_FIELD.
#include <isosimd/curve/toolkit.hpp>
#include <isosimd/field/text.hpp>

#include <cstdio>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#ifndef PRIME
#define PRIME "415951199"
#define BASE_FIELD Fp<P>
#endif

using namespace isosimd;

namespace {

struct P : Prime<PRIME> {};
using Base = BASE_FIELD;
using Words = std::vector<std::string>;
using Bytes = std::vector<std::uint8_t>;

/// Integers of any length come in hexadecimal, with the lowest byte first.
Bytes bytes_of(const std::string& hex) {
  Bytes bytes;
  for (std::size_t i = 0; i < hex.size(); i += 2) {
    bytes.push_back(static_cast<std::uint8_t>(std::stoul(hex.substr(i, 2), nullptr, 16)));
  }
  return bytes;
}

/// One case in each lane. Its values are read, and its answers written, from left to right.
template <class F>
class Group {
 public:
  explicit Group(std::span<const Words> cases) : cases_(cases), answers_(cases.size()) {}

  F element() {
    F x;
    for (std::size_t lane = 0; lane < F::lanes; ++lane) x.set_lane(lane, *F::parse(word(lane)));
    ++column_;
    return x;
  }
  Point<F> point() { return {element(), element()}; }
  Curve<F> curve() { return {element(), element()}; }
  FullPoint<F> full_point() { return {element(), element(), element()}; }
  Basis<F> basis() { return {element(), element(), element()}; }

  Scalars<F::lanes> scalars() {
    Scalars<F::lanes> view;
    for (std::size_t lane = 0; lane < F::lanes; ++lane) {
      view[lane] = scalars_[lane] = bytes_of(word(lane));
    }
    ++column_;
    return view;
  }

  std::vector<Point<F>> remaining_points() {
    std::vector<Point<F>> points;
    while (column_ < cases_[0].size()) points.push_back(point());
    return points;
  }

  template <class... Values>
  void answer(const Values&... values) {
    (add(values), ...);
  }

  void print() const {
    for (const std::string& line : answers_) std::printf("[%s]\n", line.c_str() + 1);
  }

 private:
  [[nodiscard]] const std::string& word(std::size_t lane) const {
    return cases_[lane % cases_.size()].at(column_);
  }

  template <class Text>
  void add_lanes(Text text) {
    for (std::size_t lane = 0; lane < answers_.size(); ++lane) answers_[lane] += "," + text(lane);
  }
  void add(const F& x) {
    add_lanes([&](std::size_t lane) { return "one*(" + to_string(x, lane) + ")"; });
  }
  void add(const typename F::Mask& mask) {
    add_lanes([&](std::size_t lane) { return std::string(declassify(mask)[lane] ? "1" : "0"); });
  }
  void add(const Integers<F>& n) {
    add_lanes([&](std::size_t lane) {
      std::string digits;
      for (const std::uint8_t byte : n.bytes[lane]) digits += "," + std::to_string(byte);
      return "fromdigits(Vecrev([" + digits.substr(1) + "]),256)";
    });
  }
  template <class... Values>
  void add_vector(const Values&... values) {
    add_lanes([](std::size_t) { return std::string("[0"); });
    answer(values...);
    for (std::string& line : answers_) line += "][^1]";
  }
  void add(const Point<F>& p) { add_vector(p.x, p.z); }
  void add(const FullPoint<F>& p) { add_vector(p.x, p.y, p.z); }
  void add(const Basis<F>& b) { add_vector(b.p, b.q, b.difference); }
  void add(const ChainImage<F>& image) { answer(image.valid, image.codomain.coefficient()); }
  void add(const Coordinates<F>& c) { add_vector(c.valid, c.of_p, c.of_q); }
  void add(const std::vector<Point<F>>& points) {
    for (const Point<F>& p : points) add(p);
  }
  template <class T>
  void add(const Masked<T>& result) {
    answer(result.valid, result.value);
  }

  std::span<const Words> cases_;
  Words answers_;
  std::size_t column_ = 0;
  std::array<Bytes, F::lanes> scalars_;
};

/// The operations whose parameters are a prime and an exponent.
template <unsigned L, class F>
void run_for_power(const std::string& operation, std::size_t e, Group<F>& io) {
  if (operation == "power") {
    const auto curve = io.curve();
    const auto p = io.point();
    io.answer(multiple_by_power<L>(p, e, curve), has_order<L>(p, e, curve), is_singular(curve));
  } else if (operation == "chain") {
    const auto curve = io.curve();
    const auto kernel = io.point();
    auto points = io.remaining_points();
    io.answer(isogeny_chain<L>(curve, kernel, e, points), points);
  } else if (operation == "dual") {
    const auto curve = io.curve();
    const auto kernel = io.point();
    const auto complement = io.point();
    auto points = io.remaining_points();
    io.answer(dual_isogeny_chain<L>(curve, kernel, complement, e, points), points);
  } else if (operation == "pairings") {
    const F a = io.element();
    const auto pair = io.basis();
    io.answer(weil_pairing<L>(pair, a, e), tate_pairing<L>(pair, a, e));
  } else if (operation == "logarithm") {
    const F value = io.element();
    io.answer(discrete_log<L>(value, io.element(), e));
  } else if (operation == "coordinates") {
    const F a = io.element();
    const std::array r_p_q{io.full_point(), io.full_point(), io.full_point()};
    const auto& [r, p, q] = r_p_q;
    io.answer(coordinates<L>(r, p, q, a, e), coordinates<L>(r.x_only(), io.basis(), a, e));
  } else if constexpr (!std::is_same_v<F, Base>) {
    if (operation != "basis") throw std::invalid_argument(operation);
    const F a = io.element();
    io.answer(torsion_basis_vartime<L>(a, e), torsion_basis<L>(a, e));
  }
}

template <class F>
void run(const std::string& operation, const Words& parameters, Group<F>& io) {
  const auto number = [&](std::size_t i) { return std::stoull(parameters.at(i)); };
  if (operation == "multiples") {
    const auto curve = io.curve();
    const auto p = io.point();
    io.answer(multiple(p, io.scalars(), number(0), curve),
              multiple(p, bytes_of(parameters[1]), curve),
              multiple(p, std::uint64_t{number(2)}, curve),
              multiple(p, std::stoll(parameters[3]), curve));
  } else if (operation == "full_multiples") {
    const F a = io.element();
    const auto p = io.full_point();
    io.answer(multiple(p, io.scalars(), number(0), a), multiple(p, bytes_of(parameters[1]), a),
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
  } else if (operation == "smooth") {
    const auto curve = io.curve();
    const auto kernel = io.point();
    auto points = io.remaining_points();
    std::vector<PrimePower> factors;
    for (std::size_t i = 0; i + 1 < parameters.size(); i += 2) {
      factors.push_back({static_cast<std::uint32_t>(number(i)), number(i + 1)});
    }
    io.answer(factors.empty() ? smooth_isogeny(curve, kernel, number(0), points)
                              : smooth_isogeny(curve, kernel, factors, points),
              points);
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
  } else {
    const std::size_t e = number(1);
    switch (number(0)) {
      case 2:
        return run_for_power<2>(operation, e, io);
      case 3:
        return run_for_power<3>(operation, e, io);
      case 5:
        return run_for_power<5>(operation, e, io);
      case 7:
        return run_for_power<7>(operation, e, io);
      case 131:
        return run_for_power<131>(operation, e, io);
      default:
        throw std::invalid_argument(parameters[0]);
    }
  }
}

template <class B>
void answer_all(const Words& arguments, std::span<const Words> cases) {
  const auto over = [&]<class F>() {
    for (std::size_t first = 0; first < cases.size(); first += F::lanes) {
      Group<F> group(cases.subspan(first, std::min(F::lanes, cases.size() - first)));
      run(arguments.at(1), {arguments.begin() + 2, arguments.end()}, group);
      group.print();
    }
  };
  if (arguments.at(0) == "1") return over.template operator()<B>();
  if constexpr (B::Prime::value[0] % 4 == 3) over.template operator()<Fp2<B>>();
}

}  // namespace

int main(int count, char** arguments) {
  std::vector<Words> cases;
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream stream(line);
    cases.emplace_back();
    for (std::string word; std::getline(stream, word, ',');) cases.back().push_back(word);
  }
  answer_all<Base>({arguments + 1, arguments + count}, cases);
  return 0;
}
