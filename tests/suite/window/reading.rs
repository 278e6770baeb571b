//! Reading the table.
