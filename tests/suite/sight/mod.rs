mod disputes;
mod properties;
mod rays;
mod section;
