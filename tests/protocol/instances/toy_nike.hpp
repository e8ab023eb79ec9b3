// CSIDH and CTIDH on the toy sets. A program that includes this lists toy_nike.cpp as a source.
#pragma once

#include <isosimd/protocol/csidh.hpp>
#include <isosimd/protocol/ctidh.hpp>

#include <type_traits>

#include "protocol/toy_sets.hpp"

namespace test {

/// The target's default field, or four lanes where that has only one.
using ToyBatch = std::conditional_t<(isosimd::Fp<ToyPrime>::lanes > 1), isosimd::Fp<ToyPrime>,
                                    isosimd::Fp<ToyPrime, isosimd::Lanes<4>>>;

template <class Style = isosimd::Oayt, class Batching = isosimd::Combined>
using CsidhOnToy = isosimd::Csidh<ToyCsidh, Style, Batching, ToyBatch>;
using CtidhOnToy = isosimd::Ctidh<ToyCtidh, ToyBatch>;

}  // namespace test

#define TOY_CSIDH_INSTANCE(Style, Batching) \
  template struct isosimd::Compiled<test::CsidhOnToy<isosimd::Style, isosimd::Batching>>

/// `prefix` is `extern` or nothing.
#define TOY_NIKE_INSTANCES(prefix)                            \
  prefix TOY_CSIDH_INSTANCE(Oayt, Combined);                  \
  prefix TOY_CSIDH_INSTANCE(Oayt, ExtraDummy);                \
  prefix TOY_CSIDH_INSTANCE(Classic, ExtraInfinity);          \
  prefix TOY_CSIDH_INSTANCE(DummyFree, Combined);             \
  prefix TOY_CSIDH_INSTANCE(DummyFree, ExtraDummy);           \
  prefix TOY_CSIDH_INSTANCE(DummyFree, ExtraInfinity);        \
  prefix template struct isosimd::Compiled<test::CtidhOnToy>; \
  prefix template struct isosimd::Compiled<test::CtidhOnToy::PublicKey>

TOY_NIKE_INSTANCES(extern);
