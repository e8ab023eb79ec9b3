/// \file
/// The command line: a command, its operands, and options that each take a value.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <iostream>
#include <map>
#include <new>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace command {

/// Bad input; `main` prints it.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Arguments {
 public:
  explicit Arguments(std::span<char*> words) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::string word = words[i];
      const std::size_t equals = word.find('=');
      const std::string name = word.substr(0, equals);
      if (!word.starts_with("--")) {
        operands_.push_back(word);
      } else if (equals == std::string::npos && i + 1 == words.size()) {
        throw Refusal(word + " needs a value");
      } else if (options_.contains(name)) {
        throw Refusal(name + " is given twice");
      } else {
        options_[name] = equals == std::string::npos ? words[++i] : word.substr(equals + 1);
      }
    }
  }

  std::string operand(const std::string& what) {
    if (operands_.empty()) throw Refusal("missing " + what + "; try --help");
    std::string word = operands_.front();
    operands_.erase(operands_.begin());
    return word;
  }

  std::optional<std::string> text(const std::string& name) {
    auto node = options_.extract(name);
    return node ? std::optional(node.mapped()) : std::nullopt;
  }

  /// The position in `choices` of the option's value.
  std::size_t choice(const std::string& name, const std::vector<std::string>& choices,
                     std::size_t fallback) {
    const auto value = text(name);
    if (!value) return fallback;
    const auto found = std::ranges::find(choices, *value);
    if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
    std::string list;
    for (const std::string& one : choices) list += (list.empty() ? "" : ", ") + one;
    throw Refusal(name + " is '" + *value + "' but must be one of " + list);
  }

  std::uint64_t number(const std::string& name, std::uint64_t fallback, std::uint64_t least,
                       std::uint64_t most) {
    const auto value = text(name);
    return value ? parse(name, *value, least, most) : fallback;
  }

  /// One that may have a decimal point.
  double decimal(const std::string& name, double fallback, double least, double most) {
    const auto value = text(name);
    return value ? parse(name, *value, least, most) : fallback;
  }

  /// Numbers between commas; none if the option is absent.
  std::vector<std::uint64_t> numbers(const std::string& name, std::uint64_t most) {
    std::vector<std::uint64_t> list;
    const auto value = text(name);
    for (std::size_t at = 0; value && at <= value->size();) {
      const std::size_t comma = std::min(value->find(',', at), value->size());
      list.push_back(parse<std::uint64_t>(name, value->substr(at, comma - at), 0, most));
      at = comma + 1;
    }
    return list;
  }

  /// Refuses whatever the command did not ask for.
  void finish() const {
    if (!operands_.empty()) throw Refusal("unexpected '" + operands_.front() + "'; try --help");
    if (!options_.empty())
      throw Refusal(options_.begin()->first + " does not apply here; try --help");
  }

 private:
  template <class Number>
  static Number parse(const std::string& name, const std::string& word, Number least, Number most) {
    Number value = 0;
    const char* last = word.data() + word.size();
    const auto [end, status] = std::from_chars(word.data(), last, value);
    if (status == std::errc{} && end == last && value >= least && value <= most) return value;
    throw Refusal(name + " has '" + word + "' but needs a " +
                  (std::is_integral_v<Number> ? "whole " : "") + "number from " +
                  std::to_string(static_cast<std::uint64_t>(least)) + " to " +
                  std::to_string(static_cast<std::uint64_t>(most)));
  }

  std::vector<std::string> operands_;
  std::map<std::string, std::string> options_;
};

/// A tool's `main`: prints the usage if it is asked for, and otherwise calls run(arguments).
template <class Run>
int run_tool(std::string_view tool, std::string_view usage, int argc, char** argv, Run run) {
  const std::span<char*> words = std::span(argv, static_cast<std::size_t>(argc)).subspan(1);
  if (std::ranges::any_of(words, [](std::string_view w) { return w == "--help" || w == "-h"; })) {
    std::cout << usage;
    return 0;
  }
  try {
    run(Arguments(words));
    return 0;
  } catch (const Refusal& refusal) {
    std::cerr << tool << ": " << refusal.what() << '\n';
  } catch (const std::bad_alloc&) {
    std::cerr << tool << ": memory ran out\n";
  }
  return 1;
}

}  // namespace command
