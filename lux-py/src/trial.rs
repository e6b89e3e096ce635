//! A sound gate written in Python, on trial.

use std::collections::VecDeque;

use lux_emu::journal::{self, Delivery, Writer};
use lux_emu::lux_audio_sim::listener::Finding;
use lux_emu::lux_audio_sim::sound_path::EFFECT_CHANNEL;
use lux_emu::lux_core::Side;
use lux_emu::stress::{Requests, Study};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};

use crate::error::At;
use crate::results::{self, Object, from_json, plain, quoted};
use crate::{long_call, scenario};

/// One run of `lux rollback`, for a sound gate of your own.
///
/// Iterate to take each request, which is a journal's line as a dict. `deliver` what the gate lets through, and
/// ask for the `verdict`. `scenario` is a path or a dict. `seed` draws the match and its connection, and `peer`
/// is whose machine the gate is on. Without a network, rollbacks are up to `depth` frames deep. With `exact`
/// the run is just as the scenario writes it.
#[pyclass(module = "lux_emu")]
pub struct Trial {
    name: String,
    seed: u64,
    /// The journal's first lines, until they are taken.
    header: VecDeque<String>,
    writer: Writer,
    running: Option<Box<journal::Trial<Requests>>>,
    verdict: Option<Py<PyAny>>,
}

#[pymethods]
impl Trial {
    #[new]
    #[pyo3(signature = (scenario, *, seed=0, peer=None, depth=7, exact=false))]
    fn new(scenario: &Object<'_>, seed: u64, peer: Option<&str>, depth: u32, exact: bool) -> PyResult<Self> {
        let (py, peer) = (scenario.py(), peer.map(str::parse::<Side>).transpose().at("peer")?);
        let (mut scenario, name) = scenario::read(scenario)?;
        if scenario.ticks == 0 {
            return Err("with no tick to run, any gate would pass; give `ticks`").at(name);
        }
        scenario.network.iter_mut().for_each(|network| network.peer = peer.unwrap_or(network.peer));
        long_call::aside(py, move || {
            if !exact {
                let cases = Study::new(&scenario, depth).and_then(|study| study.cases(seed));
                scenario = cases.at(&name)?.swap_remove(0).scenario;
            }
            scenario.check_scripts().at(&name)?;
            let requests = Requests::new(&scenario).at(&name)?;
            let header =
                Writer::header(&requests.settings(), 0..=EFFECT_CHANNEL).lines().map(Into::into).collect();
            let running = Some(Box::new(requests.trial().at(&name)?));
            Ok(Self { name, seed, header, writer: Writer::default(), running, verdict: None })
        })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let Some(trial) = &mut self.running else { return Ok(None) };
        let mut requests = std::iter::from_fn(|| trial.next_request());
        let next = || requests.find_map(|request| Some(self.writer.line(request)?.to_string()));
        self.header.pop_front().or_else(next).map(|line| from_json(py, &line)).transpose()
    }

    /// Lets a call through to the game, now: a `start`, `stop`, `stop_all` or `set` request, this one or an
    /// earlier one, or a dict of the same form.
    fn deliver(&mut self, request: &Bound<'_, PyMapping>) -> PyResult<()> {
        let trial =
            self.running.as_mut().ok_or("the verdict has been given; begin another trial").at("deliver")?;
        let line = PyDict::new(request.py());
        line.update(request)?;
        line.set_item(
            "do",
            line.get_item("call")?.ok_or("the key `call` is missing; add it").at("request")?,
        )?;
        line.set_item("call", "deliver")?;
        line.set_item("tick", trial.tick())?;
        let text: String = request.py().import("json")?.call_method1("dumps", (line,))?.extract()?;
        trial.deliver(Delivery::parse(&text).at("request")?.1);
        Ok(())
    }

    /// Ends the trial and judges the gate, which delivers nothing for the requests that it has not taken.
    fn verdict<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        if let Some(trial) = &mut self.running {
            long_call::in_steps(py, || trial.next_request().is_some())?;
        }
        if let Some(trial) = self.running.take() {
            let mut findings = Vec::new();
            let counts = trial.verdict(|finding| findings.push(finding)).counts;
            let class = results::class(py, "Finding")?;
            let convert = |Finding { fault, fails, tick, frame, key, .. }| {
                class.call1((fault.name(), fails, tick.0, frame.0, key.channel, key.owner, key.id))
            };
            let findings = findings.into_iter().map(convert).collect::<PyResult<Vec<_>>>()?;
            let fields = (counts.is_clean(), plain(py, &counts)?, findings);
            self.verdict = Some(results::class(py, "Verdict")?.call1(fields)?.unbind());
        }
        Ok(self.verdict.as_ref().map(|verdict| verdict.bind(py).clone()))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let state =
            self.running.as_ref().map_or("judged".into(), |trial| format!("at tick {}", trial.tick()));
        Ok(format!("<Trial {}, seed {}, {state}>", quoted(py, &self.name)?, self.seed))
    }
}
