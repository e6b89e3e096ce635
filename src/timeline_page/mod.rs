//! The timeline as a web page.
