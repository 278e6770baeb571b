//! Sound on Linux, through a server that speaks PulseAudio's protocol, as PipeWire also does.
//! Speaking it directly needs no library, either to build or to run.

use std::io::{BufReader, Read};
use std::os::unix::net::UnixStream;
use std::path::Path;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, ChannelVolume, Command, CommandReply,
    CreatePlaybackStreamReply, PlaybackStreamParams, Prop, Props, ProtocolError, SampleFormat,
    SampleSpec, SetClientNameReply,
};

use super::{Failure, LATENCY, PATIENCE};
use crate::app::sound::mixer::Frame;
use crate::app::sound::synthesis::RATE;

/// A server wants a cookie of this length, even one that ignores it.
const COOKIE_LENGTH: usize = 256;
const FRAME_BYTES: usize = size_of::<Frame>();

pub struct Output {
    socket: BufReader<UnixStream>,
    version: u16,
    channel: u32,
    /// The bytes that the server has asked for and not been sent.
    owed: usize,
}

impl Output {
    /// Opens the server of the user's desktop.
    pub fn open() -> Result<Self, Failure> {
        let socket = pulseaudio::socket_path_from_env().ok_or("there is no sound server")?;
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        Self::connect(&socket, cookie.unwrap_or_default())
    }

    pub fn connect(socket: &Path, mut cookie: Vec<u8>) -> Result<Self, Failure> {
        let socket = UnixStream::connect(socket)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let mut output = Self {
            socket: BufReader::new(socket),
            version: protocol::MAX_VERSION,
            channel: 0,
            owed: 0,
        };

        cookie.resize(COOKIE_LENGTH, 0);
        let server: AuthReply = output.ask(Command::Auth(AuthParams {
            version: output.version,
            supports_shm: false,
            supports_memfd: false,
            cookie,
        }))?;
        output.version = output.version.min(server.version);

        let mut client = Props::new();
        client.set(Prop::ApplicationName, c"Sandtable");
        output.ask::<SetClientNameReply>(Command::SetClientName(client))?;

        let stream: CreatePlaybackStreamReply =
            output.ask(Command::CreatePlaybackStream(stream_wanted()))?;
        output.channel = stream.channel;
        output.owed = stream.requested_bytes as usize;
        Ok(output)
    }

    /// The frames that it plays in a second.
    pub fn rate(&self) -> u32 {
        RATE
    }

    /// Waits until the server wants more frames, and says how many.
    pub fn await_room(&mut self) -> Result<usize, Failure> {
        while self.owed < FRAME_BYTES {
            match self.next_message()? {
                Some(Command::Request(request)) => self.owed += request.length as usize,
                Some(Command::PlaybackStreamKilled(_)) => return Err("the device has gone".into()),
                _ => {}
            }
        }
        Ok((self.owed / FRAME_BYTES).min(RATE as usize / 10))
    }

    pub fn write(&mut self, frames: &[Frame]) -> Result<(), Failure> {
        let mut bytes = Vec::with_capacity(size_of_val(frames));
        for sample in frames.as_flattened() {
            bytes.extend_from_slice(&sample.to_le_bytes());
        }
        self.owed = self.owed.saturating_sub(bytes.len());
        protocol::write_memblock(self.socket.get_mut(), self.channel, &bytes, 0)?;
        Ok(())
    }

    fn ask<R: CommandReply>(&mut self, command: Command) -> Result<R, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        let (_, reply) = protocol::read_reply_message(&mut self.socket, self.version)?;
        Ok(reply)
    }

    /// Reads a whole message before making sense of it, so that an unknown one is passed over.
    fn next_message(&mut self) -> Result<Option<Command>, ProtocolError> {
        let length = protocol::read_descriptor(&mut self.socket)?.length;
        let mut body = Vec::new();
        let mut message = self.socket.by_ref().take(length.into());
        message.read_to_end(&mut body)?;
        let command = Command::read_tag_prefixed(&mut body.as_slice(), self.version);
        Ok(command.ok().map(|(_, command)| command))
    }
}

fn stream_wanted() -> PlaybackStreamParams {
    let frames_ahead = RATE * LATENCY.subsec_millis() / 1000;
    let bytes_ahead = frames_ahead * FRAME_BYTES as u32;
    let mut props = Props::new();
    props.set(Prop::MediaName, c"The table");
    props.set(Prop::MediaRole, c"game");
    PlaybackStreamParams {
        sample_spec: SampleSpec {
            format: SampleFormat::Float32Le,
            channels: 2,
            sample_rate: RATE,
        },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr {
            target_length: bytes_ahead,
            minimum_request_length: bytes_ahead / 4,
            ..BufferAttr::default()
        },
        // The server refuses a stereo stream with no volume. It is relative, so that it never turns
        // the device itself up.
        cvolume: Some(ChannelVolume::norm(2)),
        flags: StreamFlags {
            adjust_latency: true,
            relative_volume: true,
            ..StreamFlags::default()
        },
        props,
        ..PlaybackStreamParams::default()
    }
}
