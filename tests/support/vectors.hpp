// Known answers from `name = value` files that live outside the repository.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "hex.hpp"

namespace support {

/// The lines between two blank lines. Asking for a name that is absent throws.
struct Record {
  std::map<std::string, std::string> fields;

  [[nodiscard]] bool has(const std::string& name) const { return fields.contains(name); }
  [[nodiscard]] std::string text(const std::string& name) const { return fields.at(name); }
  [[nodiscard]] Bytes bytes(const std::string& name) const { return unhex(text(name)); }
  [[nodiscard]] int number(const std::string& name) const { return std::stoi(text(name)); }
  /// A list of decimals, separated by spaces or commas.
  [[nodiscard]] std::vector<int> numbers(const std::string& name) const;
};

/// Makes the current case count as skipped, unless it fails.
void skip(const std::string& reason);

/// The records of `file` in $ISOSIMD_VECTORS, or else in ../shared/vectors. If that folder is
/// absent, it reports a skip and gives no records; a missing or empty file in it is a failure.
std::vector<Record> read_vectors(const std::string& file);

}  // namespace support
