//! The thread that feeds the sound device. A frame only leaves orders for it, and never waits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel};
use std::time::{Duration, Instant};

use bevy::prelude::Resource;

use super::catalogue::PlacedSound;
use super::mixer::{Levels, Mixer};
use super::output::{Failure, Output};
use super::synthesis::Bank;

/// How often a missing device is looked for, while there is something to hear.
const RETRY: Duration = Duration::from_secs(2);
/// The device is let go after so long a silence, so that it can sleep.
const LINGER: Duration = Duration::from_secs(3);

pub(super) enum Order {
    Play(PlacedSound),
    CancelWaiting,
    Set(Levels),
}

/// The way to the sound device. Its thread ends when this is dropped.
#[derive(Resource)]
pub struct Speaker {
    orders: Sender<Order>,
    has_device: Arc<AtomicBool>,
}

impl Speaker {
    /// Plays through the machine's own device.
    pub(super) fn of_the_system() -> Self {
        Self::start(Output::open)
    }

    /// Plays through the PulseAudio server at this socket, and no other.
    #[cfg(all(target_os = "linux", feature = "internals"))]
    pub fn through(socket: std::path::PathBuf) -> Self {
        Self::start(move || Output::connect(&socket, Vec::new()))
    }

    fn start(open: impl Fn() -> Result<Output, Failure> + Send + 'static) -> Self {
        let (orders, inbox) = channel();
        let has_device = Arc::new(AtomicBool::new(false));
        let feeder = Feeder {
            inbox,
            has_device: has_device.clone(),
            levels: Levels::default(),
            mixer: None,
        };
        // A machine that cannot start a thread plays on in silence, like one with no device.
        let thread = std::thread::Builder::new().name("sound".into());
        thread.spawn(move || feeder.run(open)).ok();
        Self { orders, has_device }
    }

    /// Whether a device answered when one was last needed.
    pub fn has_device(&self) -> bool {
        self.has_device.load(Ordering::Relaxed)
    }

    pub(super) fn send(&self, order: Order) {
        self.orders.send(order).ok();
    }
}

struct Feeder {
    inbox: Receiver<Order>,
    has_device: Arc<AtomicBool>,
    levels: Levels,
    /// The sounds are not made until there is a device to play them.
    mixer: Option<Mixer>,
}

/// What the thread does next.
#[derive(PartialEq)]
enum Next {
    GoOn,
    End,
}

impl Feeder {
    fn run(mut self, open: impl Fn() -> Result<Output, Failure>) {
        loop {
            let played = open().and_then(|output| self.feed(output));
            if let Some(mixer) = &mut self.mixer {
                mixer.stop();
            }
            let pause = match played {
                Ok(Next::End) => return,
                Ok(Next::GoOn) => Duration::ZERO,
                Err(_) => {
                    self.has_device.store(false, Ordering::Relaxed);
                    RETRY
                }
            };
            if self.await_need(pause) == Next::End {
                return;
            }
        }
    }

    /// Plays until there has been nothing to hear for a while, or the program ends.
    fn feed(&mut self, mut output: Output) -> Result<Next, Failure> {
        self.has_device.store(true, Ordering::Relaxed);
        let mixer = self
            .mixer
            .get_or_insert_with(|| Mixer::new(Bank::synthesise()));
        mixer.levels = self.levels;
        let mut last_heard = Instant::now();
        while last_heard.elapsed() < LINGER {
            let room = output.await_room()?;
            loop {
                match self.inbox.try_recv() {
                    Ok(order) => obey(order, &mut self.levels, Some(mixer)),
                    Err(TryRecvError::Empty) => break,
                    Err(TryRecvError::Disconnected) => return Ok(Next::End),
                }
            }
            if !mixer.is_silent() {
                last_heard = Instant::now();
            }
            output.write(&mixer.mix(room, output.rate()))?;
        }
        Ok(Next::GoOn)
    }

    /// Sleeps through a pause, and then until there is something to hear. The sounds of the pause
    /// are dropped, so that they do not all come out late.
    fn await_need(&mut self, pause: Duration) -> Next {
        let retry_at = Instant::now() + pause;
        while let Some(left) = retry_at.checked_duration_since(Instant::now()) {
            match self.inbox.recv_timeout(left) {
                Ok(order) => obey(order, &mut self.levels, None),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Next::End,
            }
        }
        let mut has_sound = false;
        while self.levels.gain == 0.0 || !(has_sound || self.levels.has_room_tone) {
            let Ok(order) = self.inbox.recv() else {
                return Next::End;
            };
            has_sound = matches!(order, Order::Play(_));
            obey(order, &mut self.levels, self.mixer.as_mut());
        }
        Next::GoOn
    }
}

fn obey(order: Order, levels: &mut Levels, mixer: Option<&mut Mixer>) {
    if let Order::Set(set) = order {
        *levels = set;
    }
    let Some(mixer) = mixer else { return };
    mixer.levels = *levels;
    match order {
        Order::Play(placed) => mixer.play(placed),
        Order::CancelWaiting => mixer.cancel_waiting(),
        Order::Set(_) => {}
    }
}
