//! What the tuned interpreter needs of the world outside a script.

use super::code::{Bits, Code};
use super::value::{Test, Write};
use crate::machine;

/// What a call with constant arguments comes to.
#[derive(Debug, Clone, Copy)]
pub enum Plan {
    /// This result and nothing else, for as long as [`Host::setting`] stays the same.
    Fixed(i16),
    /// A test of [`Host::words`].
    Test(Test),
    /// A test of [`Host::other_words`].
    TestOther(Test),
    /// A change of [`Host::words`], and the result 0.
    Write(Write),
}

/// During a run the shared variables are in registers, so only scripts may read or write them.
pub trait Host<'a>: machine::Host {
    /// The running fighter's state.
    fn words(&mut self) -> &mut [i16];
    /// Its opponent's.
    fn other_words(&self) -> &[i16];
    /// All that fixed results depend on. It does not change during a run.
    fn setting(&self) -> u64;
    /// Whether runs in this setting are too rare to be worth a translation for each list of arguments.
    fn is_rare(&self) -> bool;
    /// The four bits that a result follows from, if it does. Its plan is then fixed, for the bits as
    /// they are now.
    fn follows_from(&self, function: u8, arguments: &[i16]) -> Option<Bits>;
    fn plan(&self, function: u8, arguments: &[i16]) -> Option<Plan>;
    /// A quicker way to make a call with this many arguments, of which it takes at most the last two.
    fn find_shortcut(function: u8, first: Option<i16>, count: usize) -> Option<u8>;
    /// It gets the last two arguments, with a 0 in front for any that is missing.
    fn take_shortcut(&mut self, shortcut: u8, a: i16, b: i16) -> i16;
    /// Whether a function may run scripts itself.
    fn runs_scripts(function: u8) -> bool;
    /// Where the code is kept between runs. Without any, scripts run in the plain interpreter.
    fn code(&mut self) -> &mut Option<&'a mut Code>;
}
