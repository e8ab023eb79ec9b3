// Field elements to and from text.
#include <isosimd/field/text.hpp>

#include <catch2/catch.hpp>
#include <sstream>
#include <string>
#include <string_view>

#include "safety/small_stack.hpp"
#include "support/counting_backend.hpp"
#include "support/seeded_random.hpp"

using namespace isosimd;
using Cause = FormulaError::Cause;

namespace {

using B = Fp<Prime<"419">, Lanes<2>, Radix<64>>;
using F = Fp2<B>;
using Large = Fp2<Fp<Prime<"5*2^248-1">, Lanes<1>>>;

/// The value that was read, or the error's sentence.
template <class G = F>
std::string reread(std::string_view text) {
  const auto x = G::parse(text);
  return x ? to_string(*x, G::lanes - 1) : describe(x.error());
}

template <class G = F>
void check_refused(std::string_view text, Cause cause, std::size_t position) {
  INFO(text.substr(0, 80));
  CHECK(reread<G>(text) == describe({cause, position}));
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

}  // namespace

TEST_CASE("what Sage, PARI and Magma print is read", "[text]") {
  for (const std::string_view text : {
           "3*i + 2",
           "Mod(3, 419)*i + Mod(2, 419)",
           "Mod(3, p)*i + Mod(2, p)",
           "Mod(2, 419) + Mod(3, 419)*I",
           "Mod(Mod(3, 419)*i + Mod(2, 419), i^2 + 1)",
           "Mod(Mod(3, 419)*x + Mod(2, 419), Mod(1, 419)*x^2 + Mod(1, 419))",
           "Mod(3*w, w^2 + 1) + Mod(2, x^2 + 1)",
           "%12 = 3*i + 2\n",
           "3*$.1 + 2;",
           "42\\\r2*$.1 + 2",
           "3*Fq.1 +\n    2\n",
           "4\\\n2\\\r\n    2*$.\\\n1 + 2",
       }) {
    CHECK(reread(text) == "3*i + 2");
  }
  CHECK(to_string(F::parse("3*x + 2", "x").value()) == "3*i + 2");
  CHECK(reread<B>("Mod(418, 419)") == "418");
}

TEST_CASE("a default field's text is read with its modulus, and refused without", "[text]") {
  using G = Fp2<Fp<Prime<"431">, Lanes<1>>>;
  const auto read = [](std::string_view text, std::string_view name, std::string_view modulus) {
    const auto x = G::parse(text, name, modulus);
    return x ? to_string(*x) : describe(x.error());
  };
  // By PARI, these spell one element of Sage's and Magma's GF(431^2). It is a supersingular j.
  const std::string j = read("52*z2 + 92", "z2", "x^2 + 430*x + 7");
  CHECK((j == "209*i + 118" || j == "222*i + 118"));
  CHECK(read("$.1^63165", "", "$.1^2 + 430*$.1 + 7") == j);
  CHECK(read("52*i + 92", "", "2*i^2 - 2*i + 14") == j);
  CHECK(read("Mod(52*w + 92, w^2 - w + 7)", "", "x^2 + Mod(430, 431)*x + Mod(7, 431)") == j);
  CHECK(read("3*z2^5 + 2", "z2", "x^2 + 1") == "3*i + 2");
  CHECK(read("i^2 + i^3 + I^4", "", "") == "430*i");

  for (const std::string_view text : {"$.1^63165", "K.1 ^ 2", "w^63165", "i^63165"}) {
    CHECK(read(text, "w", "") == describe({Cause::unknown_modulus, 0}));
  }
  CHECK(read("52*z2 + 92", "z2", "") == describe({Cause::unknown_modulus, 3}));
  CHECK_THAT(read("52*z2 + 92", "", ""), Catch::Contains("modulus"));
  CHECK(read("Mod(w, w^2 + 1)", "", "x^2 - x + 7") == describe({Cause::wrong_modulus, 7}));
  for (const std::string_view modulus :
       {"x^2 - 1", "x^2", "x + 1", "7", "0", "x^3 + x^2 + 1", "x^2 + y", "x^2 +", "1/x"}) {
    CHECK(read("1", "", modulus) == describe({Cause::bad_modulus, 0}));
  }
}

TEST_CASE("what a page or an editor adds is read too", "[text]") {
  CHECK(reread("\ufeff3\u00b7i\u00a0\u2212\u00a02\u00d72\r\n") == "3*i + 415");
}

TEST_CASE("a list gives each lane its own value", "[text]") {
  const F x = F::parse("[3*i + 2, Mod(-1, 419)]").value();
  CHECK(to_string(x, 0) == "3*i + 2");
  CHECK(to_string(x, 1) == "418");
  CHECK(reread<Large>("[ 7 ];") == "7");
  check_refused(" [1]", Cause::wrong_lane_count, 1);
  check_refused("[1, 2, 3]", Cause::wrong_lane_count, 0);
  check_refused("[1, 2", Cause::open_bracket, 0);
  check_refused("[1, 2] + 1", Cause::bad_character, 7);
}

TEST_CASE("formulas have their usual meaning", "[text]") {
  CHECK(reread("-1") == "418");
  CHECK(reread("2 - 3*4 - -+5") == "414");
  CHECK(reread("-2^2") == "415");
  CHECK(reread("2^3**2") == "93");
  CHECK(reread("12/2/3") == "2");
  CHECK(reread("2^-1") == "210");
  CHECK(reread("1/(1 + i)") == "209*i + 210");
  CHECK(reread("(i + 2)^p") == "418*i + 2");
  CHECK(reread("0x1a4") == "1");
  CHECK(reread(repeated("0", 65'535) + "7") == "7");
}

TEST_CASE("values print as those systems print them", "[text]") {
  for (const std::string_view text : {
           "0",
           "i",
           "i + 1",
           "10*i",
           "10000000000000000000*i + 100000000000000000000000000000000000001",
       }) {
    CHECK(reread<Large>(text) == text);
  }
  CHECK(reread<Large>("-i") ==  // From PARI.
        "2261564242916331941866620800950935700259179388000792266395655937654553313278*i");

  support::SeededRandom source;
  for (int draw = 0; draw < 50; ++draw) {
    const Large x = Large::random(source).value();
    CHECK(Large::parse(to_string(x, 0)).value().to_bytes() == x.to_bytes());
  }
}

TEST_CASE("a stream gets every lane, of any expression", "[text]") {
  F x = F::from_integer(2, 3);
  x.set_lane(1, F::one());
  std::ostringstream stream;
  stream << x << ' ' << 2 * x << ' ' << lazy(x.real() + 1) << ' ' << Large::one();
  CHECK(stream.str() == "[3*i + 2, 1] [6*i + 4, 2] [3, 2] 1");
  CHECK(to_string(x + 1, 1) == "2");
}

TEST_CASE("bad text gives its cause and its offset", "[text]") {
  check_refused("", Cause::too_short, 0);
  check_refused("3*i + ", Cause::too_short, 6);
  check_refused("2*(3", Cause::open_bracket, 2);
  check_refused("Mod(3, 419", Cause::open_bracket, 0);
  check_refused("0x", Cause::too_short, 2);
  check_refused("3i", Cause::missing_operator, 1);
  check_refused("1.5", Cause::decimal_point, 1);
  check_refused("123...789", Cause::decimal_point, 3);
  check_refused("2(3)", Cause::missing_operator, 1);
  check_refused("1,000", Cause::several_values, 1);
  check_refused("(1 : 2 : 1)", Cause::several_values, 3);
  check_refused("1; 2", Cause::several_values, 1);
  check_refused("a = 3", Cause::assignment, 0);
  check_refused("a := 3;", Cause::assignment, 0);
  check_refused("2\u00b2", Cause::not_ascii, 1);
  check_refused("12\n34", Cause::missing_operator, 3);
  check_refused("1\\2", Cause::bad_character, 1);
  check_refused("3)", Cause::bad_character, 1);
  check_refused({"3\0", 2}, Cause::bad_character, 1);
  check_refused("3\xff", Cause::not_ascii, 1);
  check_refused("$.12", Cause::bad_character, 0);
  check_refused("3*z2 + 2", Cause::unknown_name, 2);
  check_refused("ii", Cause::unknown_name, 0);
  check_refused("2^i", Cause::unknown_name, 2);
  check_refused<B>("3*i", Cause::unknown_name, 2);
  check_refused("Mod(3, 421)", Cause::wrong_modulus, 7);
  check_refused("Mod(3, 838)", Cause::wrong_modulus, 7);
  check_refused("Mod(3, 0)", Cause::wrong_modulus, 7);
  check_refused("Mod(i, i^2 + i + 1)", Cause::wrong_modulus, 7);
  check_refused("Mod(z, z^2 + 418*z + 2)", Cause::wrong_modulus, 7);
  check_refused("Mod(3*x, 419)", Cause::unknown_name, 6);
  check_refused("Mod(x + y, x^2 + 1)", Cause::unknown_name, 8);
  check_refused("Mod(x, x^2 + 1) + x", Cause::unknown_name, 18);
  check_refused("1/419", Cause::not_invertible, 1);
  check_refused("0^-1", Cause::not_invertible, 1);
  check_refused("2^(1/0)", Cause::not_invertible, 4);
  check_refused<Fp<Prime<"15">, Lanes<1>>>("1/3", Cause::not_invertible, 1);
  check_refused("2^(p/2)", Cause::not_an_integer, 4);
  check_refused("2^2^-1", Cause::not_an_integer, 3);

  CHECK(reread("3 + ?") == "At offset 4, the text has an unexpected character.");
  const Result<F> plain = F::parse("?");
  CHECK(plain.error() == Error::malformed_text);
  const Result<F> good = F::parse("i");
  CHECK(to_string(good.value()) == "i");
}

TEST_CASE("text is read up to each limit, and refused beyond it", "[text]") {
  check_refused("1 + " + repeated("9", 60'000), Cause::too_large, 4);
  check_refused("9^9^9^9^9", Cause::too_large, 5);
  check_refused("2^2^16384", Cause::too_large, 3);
  check_refused("2^(2^16383 + 2^16383)", Cause::too_large, 11);
  CHECK(reread("1^2^16383") == "1");

  CHECK(reread(repeated("(", 20) + "7" + repeated(")", 20)) == "7");
  check_refused(repeated("(", 60'000), Cause::too_deep, 21);
  check_refused(repeated("Mod(", 1000), Cause::too_deep, 84);
  check_refused(repeated("1^", 1000) + "1", Cause::too_deep, 42);

  CHECK(reread("1" + repeated("/1", 256)) == "1");
  check_refused("1" + repeated("/2", 1000), Cause::too_costly, 513);
  check_refused(repeated("1^2^16000*", 5) + "1", Cause::too_costly, 41);

  CHECK(reread(repeated("-", 65'535) + "1") == "418");
  check_refused(repeated("-", 65'536) + "1", Cause::too_long, 65'536);
}

TEST_CASE("the letter p costs no product", "[text]") {
  using Counting = Fp<Prime<"419">, Lanes<4>, FloatRadix<38>, test::Counted>;
  const auto products = [](const char* text) {
    return test::count_operations([&] { CHECK(Counting::parse(text).has_value()); }).products;
  };
  const auto one = products("p");
  CHECK(products("p+p+p+p") <= one);
}

TEST_CASE("the deepest texts fit 128 KiB of stack", "[text][native]") {
  using Long = Fp2<Fp<P4095, Lanes<1>>>;
  for (const std::string& text : {
           "1" + repeated("^1", 20),
           "1^" + repeated("(0 + 1*", 19) + "1" + repeated(")", 19),
           repeated("Mod(0 + 1*", 20) + "1" + repeated(", p)", 20),
           "1 + " + repeated("Mod(0, x^2 + 1 + 0*", 19) + "0" + repeated(")", 19),
       }) {
    std::string value;
    test::SmallStack().run([&] { value = reread<Long>(text); });
    CHECK(value == "1");
  }
}

TEST_CASE("an exponent may be text at run time", "[text]") {
  const F x = F::from_integer(2, 1);
  CHECK(to_string(pow(x, std::string("-p")).value()) == reread("1/(2 - i)"));
  CHECK(pow(x, std::string_view("(p+1)/8")).error() == FormulaError{Cause::not_an_integer, 5});
}
