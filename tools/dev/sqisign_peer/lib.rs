//! The C functions `signN` and `verifyN` for each level N. No pointer may be null.

use rand::rngs::OsRng;
use sqisign_rs::{generate, Level1, Level3, Level5, PublicKey, Signature};
use std::slice::from_raw_parts;

macro_rules! level {
    ($level:ty, $sign:ident, $verify:ident) => {
        /// Signs with a fresh key, and writes the public key and the signature.
        #[no_mangle]
        pub unsafe extern "C" fn $sign(
            key: *mut u8,
            message: *const u8,
            message_size: usize,
            signature: *mut u8,
        ) {
            let (public, secret) = generate::<$level>(&mut OsRng);
            let message = from_raw_parts(message, message_size);
            let signed = secret.sign(message, &mut OsRng).unwrap().to_bytes();
            let public = public.to_bytes();
            key.copy_from(public.as_ptr(), public.len());
            signature.copy_from(signed.as_ptr(), signed.len());
        }

        #[no_mangle]
        pub unsafe extern "C" fn $verify(
            key: *const u8,
            key_size: usize,
            message: *const u8,
            message_size: usize,
            signature: *const u8,
            signature_size: usize,
        ) -> bool {
            let key = PublicKey::<$level>::from_bytes(from_raw_parts(key, key_size));
            let signed = Signature::<$level>::from_bytes(from_raw_parts(signature, signature_size));
            let message = from_raw_parts(message, message_size);
            matches!((key, signed), (Ok(key), Ok(signed)) if key.verify(message, &signed).is_ok())
        }
    };
}

level!(Level1, sign1, verify1);
level!(Level3, sign3, verify3);
level!(Level5, sign5, verify5);
