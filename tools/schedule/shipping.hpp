/// \file
/// Writes the header that holds the schedules of `MultiCore`.
#pragma once

#include <isosimd/protocol/detail/sike/chain_kind.hpp>
#include <isosimd/protocol/sike/parameters.hpp>

#include <cstddef>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "../command/progress.hpp"

namespace schedule_tool {

using isosimd::detail::sike::ChainKind;
using isosimd::detail::sike::HostCosts;

/// Every chain that `MultiCore<2>` to `MultiCore<4>` gives to more than one core.
template <class... Params>
std::vector<ChainKind> chains_of() {
  std::vector<ChainKind> kinds;
  const auto add = [&](std::size_t steps3, std::size_t steps4) {
    for (const bool vector : {false, true}) {
      for (std::size_t cores = 2; cores <= 4; ++cores) {
        kinds.push_back({3, steps3, cores, true, vector});
        kinds.push_back({3, steps3, cores, false, vector});
        kinds.push_back({4, steps4, cores, true, vector});
      }
      kinds.push_back({4, steps4, 2, false, vector});
    }
  };
  (add(Params::e3, (Params::e2 + 1) / 2), ...);
  return kinds;
}

inline std::string evaluation_list(const isosimd::StepCosts& costs) {
  std::string list;
  for (const isosimd::Cost cost : costs.evaluation) list += std::to_string(cost) + ",";
  while (list.ends_with(",0,")) list.resize(list.size() - 2);
  list.pop_back();
  return list;
}

inline void write_costs(std::ostream& out, const HostCosts& host) {
  out << "/// Nanoseconds over SIKEp751: multiplication, evaluation, setup, isogeny, ladder; fixed "
         "ladder.\n"
      << "inline constexpr HostCosts shipped_costs{\n";
  for (const bool vector : {false, true}) {
    out << (vector ? "    .vector = {{\n" : "    .scalar = {{\n");
    for (const auto& [costs, fixed_ladder] : vector ? host.vector : host.scalar) {
      out << "        {{" << costs.multiplication << ", {" << evaluation_list(costs) << "}, "
          << costs.setup << ", " << costs.isogeny << ", " << costs.ladder << "}, " << fixed_ladder
          << "},\n";
    }
    out << "    }},\n";
  }
  out << "    .handover = " << host.handover << "};\n\n";
}

inline void write_strategy(std::ostream& out, const ChainKind& kind,
                           const isosimd::Strategy& strategy) {
  out << std::boolalpha << "    {{" << kind.degree << ", " << kind.steps << ", " << kind.cores
      << ", " << kind.fixed << ", " << kind.vector << "},";
  std::string line;
  for (const std::size_t split : strategy.splits()) {
    if (line.size() > 86) out << "\n     \"" << std::exchange(line, {}) << '"';
    line += std::to_string(split) + " ";
  }
  out << "\n     \"" << line << "\"},\n";
}

inline std::string shipped_header(const HostCosts& costs) {
  using namespace isosimd;
  const std::vector<ChainKind> kinds = chains_of<SikeP434, SikeP503, SikeP610, SikeP751>();
  std::ostringstream out;
  out << "/// \\file\n"
         "/// The schedules of `MultiCore`, written by `schedule ship`: see "
         "docs/guides/strategies.md.\n"
         "#pragma once\n\n"
         "#include <isosimd/protocol/detail/sike/chain_kind.hpp>\n\n"
         "#include <array>\n\n"
         "namespace isosimd::inline ISOSIMD_TARGET::detail::sike {\n\n"
         "// clang-format off\n";
  write_costs(out, costs);
  out << "/// Each follows its degree, steps, cores, whether it is fixed, and whether over "
         "vectors.\n"
      << "inline constexpr std::array<ShippedStrategy, " << kinds.size()
      << "> shipped_strategies{{\n";
  command::ProgressBar progress("searching", kinds.size());
  for (std::size_t done = 0; const ChainKind& kind : kinds) {
    const Plan found = search(kind.workload(costs), detail::sike::shipped_search);
    write_strategy(out, kind, found.schedule.strategy());
    progress(++done, found.cost);
  }
  out << "}};\n// clang-format on\n\n}  // namespace isosimd::inline "
         "ISOSIMD_TARGET::detail::sike\n";
  return out.str();
}

}  // namespace schedule_tool
