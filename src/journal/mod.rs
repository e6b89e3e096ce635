//! Journals of a hook's ledger calls.
