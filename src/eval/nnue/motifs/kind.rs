//! How motifs are numbered.

use fearless_simd::Simd;

use super::sets::Sets;

/// A motif for each value of `N` measures.
pub struct Kind<const N: usize> {
    pub first: usize,
    /// How many values each measure has. The last stands for all greater ones too.
    pub shape: [usize; N],
}

impl<const N: usize> Kind<N> {
    #[cfg(test)]
    pub fn number(&self, measures: [usize; N]) -> usize {
        let digits = measures.into_iter().zip(self.shape);
        self.first + digits.fold(0, |index, (measure, values)| index * values + measure)
    }

    /// The motif's number in each lane.
    #[inline(always)]
    pub fn of<S: Simd, V: Sets<S>>(&self, measures: [V; N]) -> V {
        let mut index = measures[0].all(0);
        for (at, measure) in measures.iter().enumerate() {
            let values = self.shape[at] as u64;
            index = index * values + measure.at_most(measure.all(values - 1));
        }
        index + self.first as u64
    }
}

/// Numbers the kinds on from `$first`, and names the number after them `END`.
macro_rules! kinds {
    ($first:expr;) => { pub const END: usize = $first; };
    ($first:expr; $(#[$about:meta])* $name:ident [$($values:literal),*], $($rest:tt)*) => {
        $(#[$about])*
        const $name: $crate::eval::nnue::motifs::kind::Kind<{ [$($values),*].len() }> =
            $crate::eval::nnue::motifs::kind::Kind { first: $first, shape: [$($values),*] };
        kinds!($name.first + 1 $(* $values)*; $($rest)*);
    };
}

pub(super) use kinds;
