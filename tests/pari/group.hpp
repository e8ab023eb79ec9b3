// What the calculators share. Each is a filter that a script of GP questions:
//
//     calculator DEGREE OPERATION PARAMETER... < cases
//
// DEGREE is 1 for Fp and 2 for Fp2. Each line is a case, with values between commas, and gets a
// lane of its own. Each answer is a vector in GP's syntax. The build defines the three macros
// below.
#pragma once

#include <isosimd/curve/toolkit.hpp>
#include <isosimd/field/text.hpp>

#include <cstdio>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "../support/hex.hpp"

#ifndef PRIME
#define PRIME "415951199"
#define DEGREES "1,2"
#define BASE_FIELD Fp<P>
#endif

namespace calculator {

using namespace isosimd;

struct P : Prime<PRIME> {};
using Base = BASE_FIELD;
using Words = std::vector<std::string>;
using support::Bytes;
using support::unhex;  // Integers of any length come with the lowest byte first.

/// An answer that is the library's own text of a value, as a string of GP.
template <class T>
struct Printed {
  T value;
};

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
      view[lane] = scalars_[lane] = unhex(word(lane));
    }
    ++column_;
    return view;
  }

  Integers<F> integers() {
    std::string list;
    for (std::size_t lane = 0; lane < F::lanes; ++lane)
      list += (lane == 0 ? "[" : ",") + word(lane);
    ++column_;
    return Integers<F>::parse(list + "]").value();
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
    add_lanes([&](std::size_t lane) { return to_string(n, lane); });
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
  void add(const Printed<T>& printed) {
    add_lanes([&](std::size_t lane) { return '"' + to_string(printed.value, lane) + '"'; });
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

/// Calls run(operation, parameters, group) for each group of the cases on the standard input.
template <class Run, class B = Base>
void answer_input(const Words& arguments, Run run) {
  std::vector<Words> cases;
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream stream(line);
    cases.emplace_back();
    for (std::string word; std::getline(stream, word, ',');) cases.back().push_back(word);
  }
  const auto over = [&]<class F>() {
    for (std::size_t first = 0; first < cases.size(); first += F::lanes) {
      Group<F> group({&cases[first], std::min(F::lanes, cases.size() - first)});
      run(arguments.at(1), Words(arguments.begin() + 2, arguments.end()), group);
      group.print();
    }
  };
  // A field that is not asked for is not compiled.
  if constexpr (std::string_view(DEGREES).starts_with("1")) {
    if (arguments.at(0) == "1") over.template operator()<B>();
  }
  if constexpr (std::string_view(DEGREES).ends_with("2")) {
    if (arguments.at(0) == "2") over.template operator()<Fp2<B>>();
  }
}

}  // namespace calculator
