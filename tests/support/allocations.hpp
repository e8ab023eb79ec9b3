// Counting the program's allocations, and making one fail. Link allocations.cpp.
#pragma once

#include <cstddef>

namespace support {

extern thread_local std::size_t allocations;
/// Those of them that came from the aligned `operator new`.
extern thread_local std::size_t aligned_allocations;
/// The value of `allocations` at which one throws, or 0.
extern thread_local std::size_t failing_allocation;

}  // namespace support
