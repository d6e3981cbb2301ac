//! The two precisions in which the lattice is summed, so that its loops are written once.

use fearless_simd::prelude::*;
use fearless_simd::{SimdFloatElement, f32x16, f64x8};

/// A floating-point type with its vector of 64 bytes.
pub trait Real: SimdFloatElement + Into<f64> {
    type Vector<S: Simd>: SimdFloat<S, Element = Self>;
    const LANES: usize = 64 / size_of::<Self>();

    fn of(value: f64) -> Self;

    #[inline(always)]
    fn splat<S: Simd>(simd: S, value: Self) -> Self::Vector<S> {
        Self::Vector::splat(simd, value)
    }

    /// The vector that starts at `index`.
    #[inline(always)]
    fn load<S: Simd>(simd: S, values: &[Self], index: usize) -> Self::Vector<S> {
        Self::Vector::from_slice(simd, &values[index..index + Self::LANES])
    }

    /// Stores `vector` as row `row` of a buffer of vectors.
    #[inline(always)]
    fn store<S: Simd>(vector: Self::Vector<S>, rows: &mut [Self], row: usize) {
        vector.store_slice(&mut rows[row * Self::LANES..][..Self::LANES]);
    }

    /// Makes a buffer long enough for `rows` vectors.
    #[inline(always)]
    fn reserve(buffer: &mut Vec<Self>, rows: usize) {
        if buffer.len() < rows * Self::LANES {
            buffer.resize(rows * Self::LANES, Self::default());
        }
    }
}

impl Real for f32 {
    type Vector<S: Simd> = f32x16<S>;

    #[inline(always)]
    fn of(value: f64) -> Self {
        value as Self
    }
}

impl Real for f64 {
    type Vector<S: Simd> = f64x8<S>;

    #[inline(always)]
    fn of(value: f64) -> Self {
        value
    }
}
