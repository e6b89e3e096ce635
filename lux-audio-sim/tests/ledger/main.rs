//! Sound under rollback: the ledger alone, the audit alone, and both on the sound path.

mod allocation;
mod calls;
mod channels;
mod edges;
mod hook;
mod host;
mod lines;
mod listener;
mod policies;
mod random_run;
mod reconcile;
mod reports;
