//! Expressions: their syntax, their compiled form and their values.
