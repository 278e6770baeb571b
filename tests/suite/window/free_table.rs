//! The free table.
