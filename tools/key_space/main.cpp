// Makes a CTIDH parameter set: `./dev key_space --help`.
#include <isosimd/core/detail/integer/formula.hpp>
#include <isosimd/field/named_primes.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <iomanip>
#include <iostream>
#include <string>
#include <string_view>

#include "search.hpp"

namespace {

using namespace key_space;
using command::Arguments;

constexpr std::string_view usage = R"(usage: key_space (--prime P | --bits N) [OPTION VALUE]...

Prints a CTIDH parameter set to paste into a program, with batches for this library's costs.

  --prime P      use this prime, 2^k * (distinct odd primes) - 1: a number, a formula such as
                 2^5*3*5*7-1, or P511, P1020, P2047 or P4095
  --bits N       find a prime of N bits, from 9 to 8192
  --twos K       with --bits: k is K, and odd primes fill the rest. Otherwise p + 1 has as many odd
                 primes as fit, but no more than --key-bits, and 2^k fills the rest.
  --family F     the curves that are keys: floor, the default, or surface or surface-twists, whose
                 base_coefficient is 6 or -6. These two need k >= 3.
  --key-bits N   at least 2^N keys, where N may have a fraction; 256 by default
  --lanes N      the lanes of a batch; 8 by default
  --steps N      the length of the search; 200000 by default
  --seed N       of the search; 1 by default
  --name NAME    of the struct; MyCtidh by default
)";

/// The base_coefficient of the family that is asked for.
int chosen_base(Arguments& arguments) {
  constexpr std::array bases{0, 6, -6};
  return bases.at(arguments.choice("--family", {"floor", "surface", "surface-twists"}, 0));
}

Integer value_of(std::span<const std::uint64_t> words) {
  Integer value;
  import_bits(value, words.begin(), words.end(), 64, false);
  return value;
}

Integer read_prime(const std::string& text) {
  if (text == "P511") return value_of(isosimd::P511::value);
  if (text == "P1020") return value_of(isosimd::P1020::value);
  if (text == "P2047") return value_of(isosimd::P2047::value);
  if (text == "P4095") return value_of(isosimd::P4095::value);
  const detail::IntegerFormula formula(text);
  if (formula.failed) throw Refusal("--prime: " + describe(formula.error));
  return formula.value.is_negative() ? 0 : value_of(formula.value.magnitude());
}

Modulus chosen_modulus(Arguments& arguments, std::size_t wanted, int base) {
  const std::size_t fewest_twos = base == 0 ? 2 : 3;
  const auto prime = arguments.text("--prime");
  const std::size_t bits = prime ? 0 : arguments.number("--bits", 0, fewest_bits, most_bits);
  if (!prime && bits == 0) throw Refusal("missing --prime or --bits; try --help");
  const std::size_t twos = prime ? 0 : arguments.number("--twos", 0, fewest_twos, bits - 2);
  arguments.finish();
  const Integer p = prime ? read_prime(*prime) : 0;

  // The class group has about sqrt(p) elements.
  const std::size_t size = prime ? bits_of(p) : bits;
  if (size >= fewest_bits && wanted > size / 2 + 1) {
    throw Refusal("a prime of " + std::to_string(size) + " bits has only about 2^" +
                  std::to_string(size / 2 + 1) + " curves; lower --key-bits");
  }
  if (!prime)
    return found_modulus(bits, twos != 0 ? std::optional(twos) : std::nullopt, fewest_twos, wanted);
  Modulus modulus = checked_modulus(p);
  if (modulus.twos < fewest_twos)
    throw Refusal("only the floor exists unless 8 divides p + 1; drop --family, or take another p");
  return modulus;
}

void print_list(const char* name, const Batches& batches, std::size_t Batch::* member) {
  std::cout << "  static constexpr std::array " << name << '{';
  for (std::size_t i = 0; i < batches.size(); ++i)
    std::cout << (i == 0 ? "" : ",") << (i % 20 == 0 ? "\n      " : " ") << batches[i].*member;
  std::cout << "};\n";
}

void print_set(const std::string& name, const Modulus& modulus, int base, const Batches& batches,
               double cost) {
  std::cout << std::fixed << std::setprecision(2) << "// 2^" << key_bits(batches).value_or(0)
            << " keys over a " << bits_of(modulus.p) << "-bit prime, 2^" << modulus.twos << " * ("
            << modulus.primes.size() << " odd primes up to " << modulus.primes.back() << ") - 1.\n"
            << "// Modelled: an action in a batch costs " << std::setprecision(0) << cost
            << " multiplications.\n"
            << "struct " << name << " {\n  struct Prime : isosimd::Prime<";
  const std::string digits = "0x" + modulus.p.str(0, std::ios::hex);
  for (std::size_t at = 0; at < digits.size(); at += 90)
    std::cout << "\n      \"" << digits.substr(at, 90) << '"';
  std::cout << "> {};\n  static constexpr std::string_view name = \"" << name << "\";\n";
  if (base != 0) std::cout << "  static constexpr int base_coefficient = " << base << ";\n";
  print_list("batch_sizes", batches, &Batch::size);
  print_list("batch_bounds", batches, &Batch::bound);
  std::cout << "};\n";
}

void run(Arguments arguments) {
  const double wanted = arguments.decimal("--key-bits", 256, 1, 1024);
  const std::size_t lanes = arguments.number("--lanes", 8, 1, 64);
  const std::size_t steps = arguments.number("--steps", 200'000, 1, 1'000'000'000);
  const std::uint64_t seed = arguments.number("--seed", 1, 0, ~std::uint64_t{0});
  const std::string name = arguments.text("--name").value_or("MyCtidh");
  const auto is_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (name.empty() || name[0] < 'A' || name[0] > 'Z' || name == "Prime" ||
      !std::ranges::all_of(name, is_word)) {
    throw Refusal("--name must be a capital letter, then letters, digits or _, and not Prime");
  }

  const int base = chosen_base(arguments);
  const Modulus modulus = chosen_modulus(arguments, static_cast<std::size_t>(wanted), base);
  ActionCost cost(modulus, lanes);
  const Batches batches = Search(cost, wanted, seed, steps).run(modulus.primes.size());
  print_set(name, modulus, base, batches, cost(batches));
  if (!std::cout.flush()) throw Refusal("cannot write the output");
}

}  // namespace

int main(int argc, char** argv) { return command::run_tool("key_space", usage, argc, argv, run); }
