mod frames;
mod samples;
mod shapes;
