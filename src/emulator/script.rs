//! Tells a host a scenario's inputs as a connection would: some in time, some late and some wrongly.

use lux_battle::{Input, Inputs, Source};
use lux_core::Frame;

use crate::network::Peer;
use crate::scenario::TimedInput;

/// The first of a scenario's sources. Its two bots come first.
pub(super) const FIRST_OWN: Source = Source(1 << 31);
/// Each input is a source of its own, so that a late one keeps its place in its frame.
const FIRST_SOURCE: u32 = FIRST_OWN.0 + 2;

/// What the host learns of one input.
#[derive(Debug, Clone, Copy)]
struct News {
    /// The new frame before which it is learned.
    due: Frame,
    frame: Frame,
    source: Source,
    /// `None` takes a wrong prediction back.
    input: Option<Input>,
    /// Whether the scenario leaves it to the connection, if there is one, when it is learned.
    travels: bool,
}

#[derive(Debug)]
pub(super) struct Script {
    /// The soonest is first.
    news: Vec<News>,
    given: usize,
    /// The frame of each input, in order.
    frames: Vec<Frame>,
}

impl Script {
    pub(super) fn new(inputs: &[TimedInput]) -> Self {
        let mut news = Vec::with_capacity(inputs.len());
        for (&TimedInput { frame, late, retracted, input }, source) in inputs.iter().zip(FIRST_SOURCE..) {
            let (source, travels) = (Source(source), late.or(retracted).is_none());
            let after = |delay, input| News { due: frame + delay, frame, source, input, travels };
            let late = late.unwrap_or(0);
            if retracted.is_none_or(|retracted| late < retracted) {
                news.push(after(late, Some(input)));
                news.extend(retracted.map(|retracted| after(retracted, None)));
            }
        }
        news.sort_by_key(|news| news.due);
        let mut frames: Vec<_> = inputs.iter().map(|timed| timed.frame).collect();
        frames.sort_unstable();
        Self { news, given: 0, frames }
    }

    /// The most inputs that lie within `span` frames of each other.
    pub(super) fn most_within(&self, span: u32) -> usize {
        let from =
            |first: usize| self.frames.partition_point(|&frame| frame <= self.frames[first] + span) - first;
        (0..self.frames.len()).map(from).max().unwrap_or(0)
    }

    /// Gives all that is learned before the host's next new frame.
    #[inline]
    pub(super) fn give_due(&mut self, inputs: &mut Inputs, mut peer: Option<&mut Peer>) {
        while let Some(news) = self.news.get(self.given).filter(|news| news.due <= inputs.next_frame()) {
            self.given += 1;
            match (&mut peer, news.input) {
                (Some(peer), Some(input)) if news.travels => peer.send(news.frame, news.source, input),
                // The host was made to fit the script. Only a caller that confirms these frames or fills
                // the host with inputs of its own can have one refused.
                _ => _ = inputs.correct(news.frame, news.source, news.input.as_slice()),
            }
        }
    }

    /// Goes back to the news that is due before this frame.
    pub(super) fn seek(&mut self, frame: Frame) {
        self.given = self.news.partition_point(|news| news.due < frame);
    }
}
