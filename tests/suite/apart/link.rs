//! A bad link between a guest and a host on loopback. The guest's side is IPv6 and the host's IPv4,
//! so they cannot find a way round it.

use std::collections::HashMap;
use std::net::{SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex, Weak, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use sandtable::engine::SeededRng;
use sandtable::net::Invitation;

struct Weather {
    /// One way.
    delay: Duration,
    loss: f64,
    rng: SeededRng,
    cut_until: Instant,
}

/// Its threads end soon after it is dropped.
pub struct BadLink {
    /// The host's invitation, with the link's address in place of the host's.
    pub invitation: Invitation,
    weather: Arc<Mutex<Weather>>,
}

type Packet = (Instant, Arc<UdpSocket>, SocketAddr, Vec<u8>);

fn socket(address: &str) -> Arc<UdpSocket> {
    let socket = UdpSocket::bind(address).unwrap();
    socket
        .set_read_timeout(Some(Duration::from_secs(1)))
        .unwrap();
    Arc::new(socket)
}

/// Passes each packet that survives to the socket and the address that `onward` gives for its sender.
fn carry(
    from: Arc<UdpSocket>,
    weather: Weak<Mutex<Weather>>,
    queue: mpsc::Sender<Packet>,
    mut onward: impl FnMut(SocketAddr) -> (Arc<UdpSocket>, SocketAddr) + Send + 'static,
) {
    thread::spawn(move || {
        let mut bytes = [0; 2048];
        while let Some(weather) = weather.upgrade() {
            let Ok((length, sender)) = from.recv_from(&mut bytes) else {
                continue;
            };
            let mut weather = weather.lock().unwrap();
            if weather.rng.share() >= weather.loss && Instant::now() >= weather.cut_until {
                let (socket, to) = onward(sender);
                let due = Instant::now() + weather.delay;
                queue
                    .send((due, socket, to, bytes[..length].into()))
                    .unwrap();
            }
        }
    });
}

impl BadLink {
    pub fn new(invitation: &Invitation, delay: Duration, loss: f64) -> Self {
        let weather = Arc::new(Mutex::new(Weather {
            delay,
            loss,
            rng: SeededRng::for_bot(1, 0),
            cut_until: Instant::now(),
        }));
        let (queue, packets) = mpsc::channel::<Packet>();
        thread::spawn(move || {
            for (due, socket, to, bytes) in packets {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                socket.send_to(&bytes, to).ok();
            }
        });

        let host = invitation.addresses[0];
        let front = socket("[::1]:0");
        let addresses = vec![front.local_addr().unwrap()];
        let mut backs = HashMap::new();
        let weak = Arc::downgrade(&weather);
        carry(front.clone(), weak.clone(), queue.clone(), move |guest| {
            let back = backs.entry(guest).or_insert_with(|| {
                let back = socket("127.0.0.1:0");
                let front = front.clone();
                carry(back.clone(), weak.clone(), queue.clone(), move |_| {
                    (front.clone(), guest)
                });
                back
            });
            (back.clone(), host)
        });
        Self {
            invitation: Invitation {
                addresses,
                ..invitation.clone()
            },
            weather,
        }
    }

    pub fn cut_for(&self, time: Duration) {
        self.weather.lock().unwrap().cut_until = Instant::now() + time;
    }
}
