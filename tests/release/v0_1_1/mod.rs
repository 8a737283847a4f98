//! The files and the command lines of release 0.1.1.

#[cfg(feature = "cli")]
mod command_line;
mod stored;
#[cfg(feature = "serde")]
mod streams;
mod take;
