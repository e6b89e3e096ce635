//! The Rust side of `against_rust.py`. For each line of its input it plays a scenario once, and prints the
//! seconds that the ticks took. It keeps the events, as Python does.

use std::error::Error;
use std::hint::black_box;
use std::io;
use std::time::Instant;

use lux_emu::{Emulator, Event, Scenario};

fn main() -> Result<(), Box<dyn Error>> {
    for path in io::stdin().lines() {
        let (mut emulator, mut events) = (Emulator::new(&Scenario::open(path?.as_ref())?)?, Vec::new());
        let start = Instant::now();
        emulator.run(&mut |event: &Event| events.push(*event));
        let seconds = start.elapsed().as_secs_f64();
        black_box(events);
        println!("{seconds}");
    }
    Ok(())
}
