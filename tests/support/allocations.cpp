#include "allocations.hpp"

#include <cstdlib>
#include <new>

thread_local std::size_t support::allocations = 0;
thread_local std::size_t support::aligned_allocations = 0;
thread_local std::size_t support::failing_allocation = 0;

namespace {

void* allocate(std::size_t size, std::size_t alignment) {
  void* block = nullptr;
  if (++support::allocations == support::failing_allocation ||
      posix_memalign(&block, alignment, size) != 0) {
    throw std::bad_alloc();
  }
  return block;
}

}  // namespace

void* operator new(std::size_t size, std::align_val_t alignment) {
  ++support::aligned_allocations;
  return allocate(size, static_cast<std::size_t>(alignment));
}
void* operator new(std::size_t size) { return allocate(size, 16); }
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }
