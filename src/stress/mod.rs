//! Audits sound under random late and wrong inputs.

mod report;

pub(crate) use self::report::FirstFault;
pub use self::report::PolicyReport;
