//! The guided battles and the tours.
