use std::fmt;

use lux_core::Side;
use serde::{Deserialize, Serialize};

use super::units::{Frames, Milliseconds, PerCent};

/// The connection between two peers, and whose machine is listened to.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Network {
    /// The time there and back, in ms.
    pub ping: Milliseconds,
    /// How much sooner or later a packet may come, in ms.
    #[serde(default)]
    pub jitter: Milliseconds,
    /// The share of packets that are lost, in per cent. Each repeats the inputs not yet acknowledged.
    #[serde(default)]
    pub loss: PerCent,
    /// How many frames before it acts an input is sent.
    #[serde(default)]
    pub delay: Frames,
    /// The deepest rollback, in frames. Past it, a peer waits.
    #[serde(default = "default_max_rollback")]
    pub max_rollback: Frames,
    /// Whose machine is listened to.
    #[serde(default = "default_peer")]
    pub peer: Side,
    /// Seeds jitter and loss. By default the run's own `seed` does.
    pub seed: Option<u64>,
}

const fn default_max_rollback() -> Frames {
    Frames(7)
}

const fn default_peer() -> Side {
    Side::P1
}

impl Network {
    /// A steady connection with no input delay and rollbacks of up to 7 frames, on P1's machine.
    pub fn with_ping(ping: Milliseconds) -> Self {
        Self {
            ping,
            jitter: Milliseconds::default(),
            loss: PerCent::default(),
            delay: Frames::default(),
            max_rollback: default_max_rollback(),
            peer: default_peer(),
            seed: None,
        }
    }
}

impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [ping, jitter, loss] = [self.ping.0, self.jitter.0, self.loss.0];
        write!(f, "ping {ping} ms, jitter {jitter} ms, loss {loss}%, delay {}", self.delay.0)
    }
}
