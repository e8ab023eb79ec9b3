// The CSIDH and CTIDH instantiations that tests and benchmarks share, each compiled once.
#pragma once

#include <isosimd/protocol/csidh.hpp>
#include <isosimd/protocol/ctidh.hpp>

// An explicit instantiation cannot name an alias.
#define NIKE_CLASS(P, ...)                                                          \
  class isosimd::KeyExchange<isosimd::detail::__VA_ARGS__, isosimd::Fp<isosimd::P>, \
                             isosimd::LowLatencyFp<isosimd::P>>
#define CSIDH_CLASS(Style, Batching)                                                              \
  NIKE_CLASS(P511, CsidhAction<isosimd::detail::CsidhKeySpace<isosimd::Csidh512, isosimd::Style>, \
                               isosimd::Batching>)
#define CTIDH_CLASS(P, Set) NIKE_CLASS(P, CtidhAction<isosimd::detail::CtidhKeySpace<isosimd::Set>>)

#define P511_INSTANCES(prefix)                                 \
  prefix template class isosimd::NikePublicKey<isosimd::P511>; \
  prefix template CSIDH_CLASS(Oayt, Combined);                 \
  prefix template CSIDH_CLASS(Oayt, ExtraDummy);               \
  prefix template CSIDH_CLASS(Oayt, ExtraInfinity);            \
  prefix template CSIDH_CLASS(DummyFree, Combined);            \
  prefix template CSIDH_CLASS(Classic, Combined);              \
  prefix template CTIDH_CLASS(P511, Ctidh511);                 \
  prefix template CTIDH_CLASS(P511, Ctidh512)

#define CTIDH_INSTANCES(prefix, P, Set)                     \
  prefix template class isosimd::NikePublicKey<isosimd::P>; \
  prefix template CTIDH_CLASS(P, Set)

P511_INSTANCES(extern);
CTIDH_INSTANCES(extern, P1020, Ctidh1024);
CTIDH_INSTANCES(extern, P2047, Ctidh2048);
