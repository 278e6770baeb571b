//! Sound on Windows and macOS, through cpal.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::{Failure, LATENCY, PATIENCE};
use crate::app::sound::mixer::Frame;

type Queue = Mutex<VecDeque<Frame>>;

pub struct Output {
    /// The device plays for as long as this is kept.
    _stream: cpal::Stream,
    queue: Arc<Queue>,
    rate: u32,
}

fn lock(queue: &Queue) -> MutexGuard<'_, VecDeque<Frame>> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Output {
    /// Opens the system's default device.
    pub fn open() -> Result<Self, Failure> {
        let device = cpal::default_host().default_output_device();
        let device = device.ok_or("there is no sound device")?;
        let config: cpal::StreamConfig = device.default_output_config()?.into();
        let rate = config.sample_rate;
        let channels = usize::from(config.channels).max(1);
        let queue = Arc::new(Queue::default());
        let source = queue.clone();
        let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
            let mut source = lock(&source);
            for speakers in samples.chunks_mut(channels) {
                let frame = source.pop_front().unwrap_or_default();
                for (speaker, sample) in speakers.iter_mut().enumerate() {
                    *sample = frame.get(speaker).copied().unwrap_or(0.0);
                }
            }
        };
        // A device that fails stops emptying the queue, which `await_room` notices.
        let stream = device.build_output_stream(config, fill, |_| {}, None)?;
        stream.play()?;
        Ok(Self {
            _stream: stream,
            queue,
            rate,
        })
    }

    /// The frames that it plays in a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Waits until the device wants more frames, and says how many.
    pub fn await_room(&mut self) -> Result<usize, Failure> {
        let full = (f64::from(self.rate) * LATENCY.as_secs_f64()) as usize;
        let since = Instant::now();
        while since.elapsed() < PATIENCE {
            std::thread::sleep(LATENCY / 4);
            let room = full.saturating_sub(lock(&self.queue).len());
            if room > 0 {
                return Ok(room);
            }
        }
        Err("the device has gone".into())
    }

    pub fn write(&mut self, frames: &[Frame]) -> Result<(), Failure> {
        lock(&self.queue).extend(frames);
        Ok(())
    }
}
