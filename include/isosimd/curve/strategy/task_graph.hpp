/// \file
/// Forwards to strategy/task_graph.hpp.
#pragma once

#include <isosimd/strategy/task_graph.hpp>
