//! The five policies. [`Reconcile`] is large enough for a module of its own.

mod confirmed;
mod dedupe;
mod stateless;

pub use self::confirmed::Confirmed;
pub use self::dedupe::Dedupe;
pub use self::stateless::{MuteHidden, Stock};
use super::answer::{Action, Deferred, Request, Sound, StopVerdict, Verdict};
use super::desk::Desk;
use super::gate::Gate;
use super::reconcile::Reconcile;
use super::settings::{Policy, Settings, SettingsError};
use crate::call::{Key, Playback, Target, Value};
use crate::steps::Misuse;

/// The policy that a ledger's settings name.
#[derive(Debug, Clone)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each holds the type of its name")]
pub enum AnyPolicy<P> {
    Stock(Stock),
    MuteHidden(MuteHidden),
    Dedupe(Box<Dedupe>),
    Confirmed(Box<Confirmed<P>>),
    Reconcile(Box<Reconcile<P>>),
}

impl<P: Copy> AnyPolicy<P> {
    /// The gate of `settings.policy`.
    pub fn new(settings: &Settings) -> Result<Self, SettingsError> {
        Ok(match settings.policy {
            Policy::Stock => Self::Stock(Stock),
            Policy::MuteHidden => Self::MuteHidden(MuteHidden),
            Policy::Dedupe => Self::Dedupe(Dedupe::new(settings)?.into()),
            Policy::Confirmed => Self::Confirmed(Confirmed::new(settings)?.into()),
            Policy::Reconcile => Self::Reconcile(Reconcile::new(settings)?.into()),
        })
    }
}

/// Hands each method to the policy. A `match` lets an idle step inline to almost nothing.
macro_rules! delegate {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline(always)]
        fn $name(&mut self, desk: &mut Desk, $($argument: $type),*) $(-> $result)? {
            match self {
                Self::Stock(gate) => Gate::<P>::$name(gate, desk, $($argument),*),
                Self::MuteHidden(gate) => Gate::<P>::$name(gate, desk, $($argument),*),
                Self::Dedupe(gate) => Gate::<P>::$name(&mut **gate, desk, $($argument),*),
                Self::Confirmed(gate) => gate.$name(desk, $($argument),*),
                Self::Reconcile(gate) => gate.$name(desk, $($argument),*),
            }
        }
    )*};
}

impl<P: Copy> Gate<P> for AnyPolicy<P> {
    delegate! {
        fn begin_step() -> Result<(), Misuse>;
        fn end_step();
        fn start(request: Request<P>) -> Verdict;
        fn stop(target: Target) -> StopVerdict;
        fn set(key: Key, value: Value) -> StopVerdict;
        fn poll() -> Option<Action<P>>;
        fn finished(sound: Sound, playback: Playback);
        fn reset(deferred: Deferred);
    }
}
