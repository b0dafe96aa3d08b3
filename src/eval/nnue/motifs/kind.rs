//! How motifs are numbered.

/// Its number, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motif(pub usize);

/// A motif for each value of `N` measures.
pub struct Kind<const N: usize> {
    pub first: usize,
    /// How many values each measure has. The last stands for all greater ones too.
    pub shape: [usize; N],
}

impl<const N: usize> Kind<N> {
    #[inline(always)]
    pub fn of(&self, measures: [usize; N]) -> Motif {
        let mut index = 0;
        for (measure, values) in measures.into_iter().zip(self.shape) {
            index = index * values + measure.min(values - 1);
        }
        Motif(self.first + index)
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
