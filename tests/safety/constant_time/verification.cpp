// SQIsign takes no secret, so the driver leaves it out. The check of shared symbols reads it here.
#include <isosimd/protocol/sqisign.hpp>

isosimd::Verdict verdict_of(const isosimd::SignedMessage& item);

isosimd::Verdict verdict_of(const isosimd::SignedMessage& item) {
  return isosimd::Sqisign<isosimd::Sqisign1>::examine_batch({&item, 1})[0];
}
