/// \file
/// CTIDH, batched across lanes and for single calls, with highctidh's bytes.
#pragma once

#include <isosimd/field/field.hpp>
#include <isosimd/protocol/ctidh/parameters.hpp>
#include <isosimd/protocol/ctidh/tuned.hpp>
#include <isosimd/protocol/detail/nike/ctidh_action.hpp>
#include <isosimd/protocol/nike/batcher.hpp>
#include <isosimd/protocol/nike/nike.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// CTIDH key exchange, with the calls of `KeyExchange`. The fields change only the speed.
template <class Parameters, Field BatchField = Fp<typename Parameters::Prime>,
          Field SingleField = LowLatencyFp<typename Parameters::Prime>>
using Ctidh =
    KeyExchange<detail::CtidhAction<detail::CtidhKeySpace<Parameters>>, BatchField, SingleField>;

}  // namespace isosimd::inline ISOSIMD_TARGET
