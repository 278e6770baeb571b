mod disputes;
mod properties;
mod rays;
