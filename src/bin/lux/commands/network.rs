//! The options that put a match online.

use anyhow::{Result, ensure};
use lux_emu::Scenario;
use lux_emu::network::{Frames, Milliseconds, Network, PerCent};

#[derive(Debug, Clone, Copy, clap::Args)]
#[command(next_help_heading = "Network (in place of the scenario's [network] keys)")]
pub struct NetworkArgs {
    /// Play online, with this time there and back, such as 150 or 150ms
    #[arg(long, value_name = "MS", allow_hyphen_values = true)]
    ping: Option<Milliseconds>,
    /// How much sooner or later a packet may come
    #[arg(long, value_name = "MS", allow_hyphen_values = true)]
    jitter: Option<Milliseconds>,
    /// The share of packets that are lost, such as 2 or 2%
    #[arg(long, value_name = "PERCENT", allow_hyphen_values = true)]
    loss: Option<PerCent>,
    /// The input delay
    #[arg(long, value_name = "FRAMES", allow_hyphen_values = true)]
    delay: Option<Frames>,
}

impl NetworkArgs {
    pub fn apply(self, scenario: &mut Scenario) -> Result<()> {
        let Self { ping, jitter, loss, delay } = self;
        scenario.network = scenario.network.or(ping.map(Network::with_ping));
        let Some(network) = &mut scenario.network else {
            ensure!(
                (jitter, loss, delay) == Default::default(),
                "--jitter, --loss and --delay need a connection; add --ping, or [network] to the scenario"
            );
            return Ok(());
        };
        network.ping = ping.unwrap_or(network.ping);
        network.jitter = jitter.unwrap_or(network.jitter);
        network.loss = loss.unwrap_or(network.loss);
        network.delay = delay.unwrap_or(network.delay);
        Ok(())
    }
}
