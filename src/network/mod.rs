//! Two peers and the connection between them. It is seeded, and has no sockets or clocks.
//!
//! A [`Network`] describes a connection. A [`Connection`] says on which tick each input gets across, and
//! when a peer must wait. A [`Peer`] does all that to a [`Host`](lux_battle::Host). A scenario's
//! [`Emulator`](crate::Emulator) is one caller of it, and your own loop can be another:
//!
//! ```
//! use lux_emu::network::{Network, Peer};
//! use lux_emu::{Content, Frame, Host, Input, Options, Side};
//!
//! let mut host = Host::new(Content::builder().build()?, Options::default())?;
//! let mut peer = Peer::new(&Network::with_ping("200ms".parse()?), 0);
//!
//! // P2's input of frame 3 takes 100 ms, or 6 ticks, to reach P1's machine.
//! peer.send(Frame(3), Side::P2, Input::Damage { side: Side::P2, amount: 40.0 });
//! for tick in 0..10 {
//!     peer.tick(&mut host, &mut ());
//!     assert_eq!(host.battle().fighter(Side::P2).life(), if tick < 9 { 240.0 } else { 200.0 });
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod connection;
mod peer;
mod settings;
mod units;

pub use self::connection::Connection;
pub use self::peer::Peer;
pub use self::settings::Network;
pub use self::units::{BadQuantity, Frames, Milliseconds, PerCent};
