/// \file
/// CSIDH, batched across lanes and for single calls.
#pragma once

#include <isosimd/field/field.hpp>
#include <isosimd/protocol/csidh/parameters.hpp>
#include <isosimd/protocol/detail/nike/csidh_action.hpp>
#include <isosimd/protocol/nike/batcher.hpp>
#include <isosimd/protocol/nike/nike.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// CSIDH key exchange, with the calls of `KeyExchange`. `Style` is `Oayt`, `DummyFree` or
/// `Classic`; `Batching` is `ExtraDummy`, `ExtraInfinity` or `Combined`. The fields change only the
/// speed.
template <class Parameters, class Style = Oayt, class Batching = Combined,
          Field BatchField = Fp<typename Parameters::Prime>,
          Field SingleField = LowLatencyFp<typename Parameters::Prime>>
using Csidh = KeyExchange<detail::CsidhAction<detail::CsidhKeySpace<Parameters, Style>, Batching>,
                          BatchField, SingleField>;

}  // namespace isosimd::inline ISOSIMD_TARGET
