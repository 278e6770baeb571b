//! The guided battles, played without a window.
