use std::fmt::{self, Display};

use crate::call::{EVERY_ID, Key, Length, Playback, StopBy, Target};
use crate::driver::Message;
use crate::ledger::{Deferred, Settings};

/// Writes a run's messages as the lines of a journal, each with its `tick`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Writer {
    tick: u64,
}

impl Writer {
    /// The first lines: the settings, and these channels.
    pub fn header(settings: &Settings, channels: impl IntoIterator<Item = u8>) -> String {
        let Settings { window, rewind, calls_per_frame, stop_by, .. } = settings;
        let first = format!(
            r#"{{"call":"settings","tick":0,"window":{window},"rewind":{rewind},"calls_per_frame":{calls_per_frame}}}"#
        );
        let declare = |channel: u8| {
            let way: StopBy = stop_by[usize::from(channel)];
            format!(r#"{{"call":"channel","tick":0,"channel":{channel},"stop_by":"{way}"}}"#)
        };
        std::iter::once(first).chain(channels.into_iter().map(declare)).map(|line| line + "\n").collect()
    }

    /// The line of a message, without its end. A tick has none, nor has a cue that no sheet has.
    pub fn line(&mut self, message: Message) -> Option<impl Display + use<>> {
        match message {
            Message::Tick(tick) => self.tick = self.tick.max(tick),
            Message::Start(_, source) if source.is_missing => {}
            Message::Finished(_) => {}
            _ => {
                let tick = self.tick;
                return Some(fmt::from_fn(move |f| write_line(f, tick, message)));
            }
        }
        None
    }
}

fn write_line(f: &mut fmt::Formatter<'_>, tick: u64, message: Message) -> fmt::Result {
    let mut call =
        |name: &str, fields: fmt::Arguments<'_>| write!(f, r#"{{"call":"{name}","tick":{tick}{fields}}}"#);
    match message {
        Message::BeginStep(frame, kind) => {
            call("begin_step", format_args!(r#","frame":{frame},"kind":"{kind}""#))
        }
        Message::EndStep => call("end_step", format_args!("")),
        Message::Start(key, source) => {
            let length = fmt::from_fn(|f| match (source.playback, source.length) {
                (Playback::Unknown, _) => Ok(()),
                (_, Length::Ticks(frames)) => write!(f, r#","loops":false,"frames":{frames}"#),
                (playback, _) => write!(f, r#","loops":{}"#, playback == Playback::Loop),
            });
            call("start", format_args!("{}{length}", fields(key)))
        }
        Message::Stop(target) => match Target::key(target) {
            Ok(key) => call("stop", format_args!("{}", fields(key))),
            Err(owner) => call("stop_all", format_args!(r#","owner":{owner}"#)),
        },
        Message::Set(key, value) => call("set", format_args!(r#"{},"value":{}"#, fields(key), value.0)),
        Message::Confirm(frame) => call("confirm", format_args!(r#","frame":{frame}"#)),
        Message::Reset(Deferred::Flush) => call("reset", format_args!("")),
        Message::Reset(Deferred::Drop) => call("reset", format_args!(r#","deferred":"drop""#)),
        Message::Mute(owner, on) => call("mute", format_args!(r#","owner":{owner},"on":{on}"#)),
        Message::Tick(_) | Message::Finished(_) => Ok(()),
    }
}

fn fields(Key { channel, owner, id, sub_id }: Key) -> impl Display {
    let id = if id == EVERY_ID { -1 } else { i64::from(id) };
    fmt::from_fn(move |f| {
        write!(f, r#","channel":{channel},"owner":{owner},"id":{id}"#)?;
        if sub_id == 0 { Ok(()) } else { write!(f, r#","sub_id":{sub_id}"#) }
    })
}
