//! Random streams: one seed, and a named stream for each unit of work.

use rand::SeedableRng;

/// A generator whose output is the same on every platform.
pub type Stream = rand::rngs::ChaCha8Rng;

/// The stream called `name` under `seed`.
///
/// Work that draws from its own stream gives the same result in any order and on any thread.
pub fn stream(seed: u64, name: &str) -> Stream {
    // FNV-1a, because the standard library's hashes may change between releases.
    let key = name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    let mut stream = Stream::seed_from_u64(seed);
    stream.set_stream(key);
    stream
}
