//! The two precisions in which the lattice is summed, so that its loops are written once.

use fearless_simd::prelude::*;
use fearless_simd::{SimdFloatElement, f32x16, f64x8};

/// A floating-point type with its vector of 64 bytes.
pub trait Real: SimdFloatElement + Into<f64> {
    type Vector<S: Simd>: SimdFloat<S, Element = Self>;
    const LANES: usize = 64 / size_of::<Self>();

    fn of(value: f64) -> Self;

    /// `values` in runs of one vector's length.
    fn rows(values: &[Self]) -> &[impl AsRef<[Self]>];

    #[inline(always)]
    fn splat<S: Simd>(simd: S, value: Self) -> Self::Vector<S> {
        Self::Vector::splat(simd, value)
    }

    /// The vector that starts at `index`.
    #[inline(always)]
    fn load<S: Simd>(simd: S, values: &[Self], index: usize) -> Self::Vector<S> {
        Self::Vector::from_slice(simd, &values[index..index + Self::LANES])
    }
}

/// A buffer of vectors, each of which fills one cache line. A load that straddles two is slower.
#[derive(Default)]
pub struct Rows<T>(Vec<T>);

impl<T: Real> Rows<T> {
    #[inline(always)]
    fn start(&self) -> usize {
        self.0.as_ptr().addr().wrapping_neg() % 64 / size_of::<T>()
    }

    /// Room for so many vectors, whose contents are left over from before.
    #[inline(always)]
    pub fn reserve(&mut self, rows: usize) -> &mut [T] {
        if self.0.len() < (rows + 1) * T::LANES {
            self.0.resize((rows + 1) * T::LANES, T::default());
        }
        let start = self.start();
        &mut self.0[start..][..rows * T::LANES]
    }

    #[inline(always)]
    pub fn values(&self) -> &[T] {
        self.0.get(self.start()..).unwrap_or_default()
    }
}

impl Real for f32 {
    type Vector<S: Simd> = f32x16<S>;

    #[inline(always)]
    fn of(value: f64) -> Self {
        value as Self
    }

    #[inline(always)]
    fn rows(values: &[Self]) -> &[impl AsRef<[Self]>] {
        values.as_chunks::<{ Self::LANES }>().0
    }
}

impl Real for f64 {
    type Vector<S: Simd> = f64x8<S>;

    #[inline(always)]
    fn of(value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn rows(values: &[Self]) -> &[impl AsRef<[Self]>] {
        values.as_chunks::<{ Self::LANES }>().0
    }
}
