//! Sound under rollback: the ledger alone, the audit alone, and both on the sound path.

mod allocation;
mod audit;
mod calls;
mod channels;
mod edges;
mod hook;
mod host;
mod lines;
mod policies;
mod properties;
mod reconcile;
mod reports;
