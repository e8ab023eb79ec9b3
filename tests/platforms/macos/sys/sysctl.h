// Stands in for the header of macOS. ../avx512.cpp defines the function.
#pragma once

#include <cstddef>

int sysctlbyname(const char* name, void* value, std::size_t* size, void* change, std::size_t);
