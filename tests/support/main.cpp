// Catch2's runner and the support code, compiled once for all test programs.
#define CATCH_CONFIG_MAIN
#include <algorithm>
#include <catch2/catch.hpp>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>

#include "vectors.hpp"

namespace support {

std::vector<int> Record::numbers(const std::string& name) const {
  std::string list = text(name);
  std::replace(list.begin(), list.end(), ',', ' ');
  std::istringstream stream(list);
  return {std::istream_iterator<int>(stream), std::istream_iterator<int>()};
}

void skip(const std::string& reason) { std::cout << "SKIPPED: " << reason << '\n'; }

std::vector<Record> read_vectors(const std::string& file) {
  const char* chosen = std::getenv("ISOSIMD_VECTORS");
  const std::filesystem::path folder = chosen != nullptr ? chosen : "../shared/vectors";
  if (std::error_code error; chosen == nullptr && !std::filesystem::is_directory(folder, error)) {
    skip(file + " is not at hand (set ISOSIMD_VECTORS)");
    return {};
  }

  std::vector<Record> records;
  std::ifstream stream(folder / file);
  bool inside_record = false;
  for (std::string line; std::getline(stream, line);) {
    line = Catch::trim(line);
    if (line.starts_with('#')) continue;
    if (!line.empty()) {
      const auto equals = line.find('=');
      if (equals == std::string::npos) FAIL(file << " has a line without '=': " << line);
      if (!inside_record) records.emplace_back();
      records.back().fields[Catch::trim(line.substr(0, equals))] =
          Catch::trim(line.substr(equals + 1));
    }
    inside_record = !line.empty();
  }
  if (records.empty()) FAIL("no records in " << folder / file);
  return records;
}

}  // namespace support
