// The CSIDH and CTIDH instantiations that tests and benchmarks share, each compiled once.
#pragma once

#include <isosimd/field/self_test.hpp>
#include <isosimd/protocol/csidh.hpp>
#include <isosimd/protocol/ctidh.hpp>

#define NIKE_INSTANCE(...) template struct isosimd::Compiled<isosimd::__VA_ARGS__>
#define CSIDH_INSTANCE(Style, Batching) \
  NIKE_INSTANCE(Csidh<isosimd::Csidh512, isosimd::Style, isosimd::Batching>)
#define CTIDH_INSTANCE(Set) NIKE_INSTANCE(Ctidh<isosimd::Set>)
#define KEY_INSTANCE(P) NIKE_INSTANCE(NikePublicKey<isosimd::P>)

/// `prefix` is `extern` or nothing.
#define P511_INSTANCES(prefix)                \
  prefix CSIDH_INSTANCE(Oayt, Combined);      \
  prefix CSIDH_INSTANCE(Oayt, ExtraDummy);    \
  prefix CSIDH_INSTANCE(Oayt, ExtraInfinity); \
  prefix CSIDH_INSTANCE(DummyFree, Combined); \
  prefix CSIDH_INSTANCE(Classic, Combined);   \
  prefix KEY_INSTANCE(P511);                  \
  prefix CTIDH_INSTANCE(Ctidh511);            \
  prefix CTIDH_INSTANCE(Ctidh512)

P511_INSTANCES(extern);
extern CTIDH_INSTANCE(Ctidh1024);
extern CTIDH_INSTANCE(Ctidh2048);
extern CTIDH_INSTANCE(Ctidh4096);
extern KEY_INSTANCE(P1020);
extern KEY_INSTANCE(P2047);
extern KEY_INSTANCE(P4095);
extern template bool isosimd::self_test<isosimd::P4095>();

/// Each shares its backends and rounds with the set over the same prime.
extern CTIDH_INSTANCE(Ctidh512Tuned);
extern CTIDH_INSTANCE(Ctidh1024Tuned);
extern CTIDH_INSTANCE(Ctidh2048Tuned);
