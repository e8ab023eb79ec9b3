/// \file
/// The primes of SIKE, CSIDH, CTIDH and SQIsign.
#pragma once

#include <isosimd/field/detail/primality.hpp>
#include <isosimd/field/prime.hpp>

namespace isosimd::inline ISOSIMD_TARGET {

/// 2^216 * 3^137 - 1, of SIKEp434.
struct P434 : detail::ProvenPrime,
              Prime<
                  "0x2341f271773446cfc5fd681c520567bc65c783158aea3fdc1767ae2fffffffffffffff"
                  "fffffffffffffffffffffffffffffffffffffff"> {};

/// 2^250 * 3^159 - 1, of SIKEp503.
struct P503 : detail::ProvenPrime,
              Prime<
                  "0x4066f541811e1e6045c6bdda77a4d01b9bf6c87b7e7daf13085bda2211e7a0abffffff"
                  "ffffffffffffffffffffffffffffffffffffffffffffffffffffffff"> {};

/// 2^305 * 3^192 - 1, of SIKEp610.
struct P610 : detail::ProvenPrime,
              Prime<
                  "0x27bf6a768819010c251e7d88cb255b2fa10c4252a9ae7bf45048ff9abb1784de8aa5ab"
                  "02e6e01fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                  "fffffffffff"> {};

/// 2^372 * 3^239 - 1, of SIKEp751.
struct P751 : detail::ProvenPrime,
              Prime<
                  "0x6fe5d541f71c0e12909f97badc668562b5045cb25748084e9867d6ebe876da959b1a13"
                  "f7cc76e3ec968549f878a8eeafffffffffffffffffffffffffffffffffffffffffffffff"
                  "ffffffffffffffffffffffffffffffffffffffffffffff"> {};

/// 4 * (3 * 5 * ... * 373) * 587 - 1, of CSIDH-512, CTIDH-511 and CTIDH-512.
struct P511 : detail::ProvenPrime,
              Prime<
                  "0x65b48e8f740f89bffc8ab0d15e3e4c4ab42d083aedc88c425afbfcc69322c9cda7aac6"
                  "c567f35507516730cc1f0b4f25c2721bf457aca8351b81b90533c6c87b"> {};

/// 4 * (3 * 5 * ... * 733) * 983 - 1, of CTIDH-1024.
struct P1020 : detail::ProvenPrime,
               Prime<
                   "0xece55ed427012a9d89dec879007ebd7216c22bc86f21a080683cf25db31ad5bf06de24"
                   "71cf9386e4d6c594a8ad82d2df811d9c419ec83297611ad4f90441c800978dbeed90a2b5"
                   "8b97c56d1de81ede56b317c5431541f40642aca4d5a313709c2cab6a0e287f1bd514ba72"
                   "cb8d89fd3a1d81eebbc3d344ddbe34c5460e36453"> {};

/// 4 * (3 * 7 * 11 * ... * 1459) * 3413 - 1, of CTIDH-2048.
struct P2047 : detail::ProvenPrime,
               Prime<
                   "0x438efcab10254c6497fefc90e8196ed94d8854e8b3e19c53ddffdcf1aee53f12dbd1fc"
                   "2133770253584eb12932f72abb33a8779a1ec8b8c2b8523d6a302abf284dd6024bf2f8fe"
                   "ab6557ebe96d91aeddc68049793337525393e73abd17e3aa46095ac8a9f3ce2b0c30d2ed"
                   "fe50198c647d84f102b5fde2eae33586d1208a10179844e5c09baf59ec0da1783672767a"
                   "bb88c691b2d452a8ac7c4cb419996f45e75377d53e856cc9a39796620b3ad8a5d458e894"
                   "97ef35bbb92842bbe4dbacc65e44084e1a73c76cb244454e851cf305aba7bec86fabaf78"
                   "7f6478407d7a9a56eee111b0d22ab8ecaa95a98036c813c788dc703f0cd8c4d9187790d6"
                   "15ea034943"> {};

/// 2^1728 * (3 * 5 * ... * 1669) / 347 * 1699 - 1, of CTIDH-4096.
struct P4095 : detail::ProvenPrime,
               Prime<
                   "0x411889a889dbbaf20f17f154657942728ede5a2ef574f91faf95a6d3da6a40ff16c0eb"
                   "2aaf99d121e0ca5cb997eafb95f83956a2f7a46669324b4917cb3c3bfa5d499ca3173c69"
                   "a1896199c58c6cdee28e37aac3fd7145b5a999042bbabba2934d83b4d248cd8dc8b30009"
                   "8dddd2a53dd34d57e179dbaa874898ddcc4c6451b1f6389d60a659dbf9184398d9ce7b8e"
                   "d06c8a637162557e06b32a5b550f65f8e8055b21ef174813bb10aabac0e83f00e067a79c"
                   "055011cd6c5da43f39ba465f9d050845534c66381990f3d594e0bb1b1abe1ba97a296df4"
                   "746fe6de6b60b8dd73a68ac2faa6576bd0b853c0b81a59a32025fab108318489ef75d9c9"
                   "3d2f88118f7598bc71b003be609825fe450b3306f0ca367ee9dca136b3a0fa17c9f017aa"
                   "a4babb857f53b45f38ffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                   "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                   "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                   "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                   "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                   "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff"
                   "ffffffffffffffffff"> {};

/// 3 * 2^324 - 1, of SQIsign's level 1.
struct P326 : detail::ProvenPrime, Prime<"3*2^324-1"> {};

/// 27 * 2^500 - 1, of SQIsign's level 3.
struct P505 : detail::ProvenPrime, Prime<"27*2^500-1"> {};

/// 17 * 2^664 - 1, of SQIsign's level 5.
struct P669 : detail::ProvenPrime, Prime<"17*2^664-1"> {};

}  // namespace isosimd::inline ISOSIMD_TARGET
