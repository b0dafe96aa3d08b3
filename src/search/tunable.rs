//! Parameters that are constants, unless the `spsa` feature makes them variables.

#[cfg(feature = "spsa")]
use std::{
    cell::Cell,
    ops::RangeInclusive,
    sync::atomic::{AtomicI32, Ordering::Relaxed},
    thread::LocalKey,
};

/// Its value is the whole process's, unless a thread has its own.
#[cfg(feature = "spsa")]
pub struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub range: RangeInclusive<i32>,
    /// About the least change that games could notice.
    pub step: i32,
    pub(super) value: &'static AtomicI32,
    pub(super) own_value: &'static LocalKey<Cell<Option<i32>>>,
}

#[cfg(feature = "spsa")]
impl Tunable {
    pub fn set(&self, value: i32) {
        self.value.store(value.clamp(*self.range.start(), *self.range.end()), Relaxed);
    }

    /// The value must be in range.
    pub fn set_for_this_thread(&self, value: i32) {
        self.own_value.set(Some(value));
    }
}

/// Makes a function of each `name = default, min..=max, step;`.
macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $default:literal, $min:literal..=$max:literal, $step:literal;)*) => {
        $(
            const _: () = assert!($min <= $default && $default <= $max && $step > 0);

            $(#[$doc])*
            #[inline(always)]
            pub fn $name() -> i32 {
                cfg_select! {
                    feature = "spsa" => own_values::$name
                        .get()
                        .unwrap_or_else(|| values::$name.load(std::sync::atomic::Ordering::Relaxed)),
                    _ => $default,
                }
            }
        )*

        #[cfg(feature = "spsa")]
        #[expect(non_upper_case_globals, reason = "each is named as its function")]
        mod values {
            use std::sync::atomic::AtomicI32;
            $(pub static $name: AtomicI32 = AtomicI32::new($default);)*
        }

        #[cfg(feature = "spsa")]
        #[expect(non_upper_case_globals, reason = "each is named as its function")]
        mod own_values {
            use std::cell::Cell;
            $(thread_local!(pub static $name: Cell<Option<i32>> = const { Cell::new(None) });)*
        }

        #[cfg(feature = "spsa")]
        pub static ALL: &[super::tunable::Tunable] = &[$(super::tunable::Tunable {
            name: stringify!($name),
            default: $default,
            range: $min..=$max,
            step: $step,
            value: &values::$name,
            own_value: &own_values::$name,
        }),*];
    };
}

pub(super) use tunables;
